"""Finding the boards: they are where a letter comes and goes at the bot's bidding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from autosolver.bot.actions import Aim, Click, Transition
from autosolver.bot.game import Attempt, Fate, FollowedRow, Game, Layout, Trail
from autosolver.bot.gate import is_form, is_games_box
from autosolver.bot.state import Draft, Probe, Site, State, Way, spot_of
from autosolver.game.marks import UNKNOWN
from autosolver.game.words.builtin.arithmetic import OPERATORS
from autosolver.game.words.lexicon import MAX_LENGTH
from autosolver.vision.boards.tiles import TileRow, page_style
from autosolver.vision.boards.typed import lines_of, new_letters, spaced_rows
from autosolver.vision.changes import changed_area, changed_text
from autosolver.vision.geometry import Box, Grid, bounds, in_reading_order
from autosolver.vision.reader import read_page
from autosolver.vision.text.letters import Floats, read_glyphs

_FEWEST_FIXED_ROWS = 3
"""A board that starts with fewer rows is one that grows."""
_NARROWEST_PX = 3
"""Anything narrower is a caret."""
_SIGNS, _SURE_SIGN = OPERATORS + "=", 0.5
_CLOCK_PX = 800
_FADE_S = 0.35
"""A prompt may take this long to come back once its box is empty."""
_MISREAD = 0.001
_PLACEHOLDER = 0.9
"""The likeness to the board's last tile from which a mark, such as a dot, is no given letter."""
_MOST_ECHOES = 24
"""More new letters than this came with a new page, and not with a key."""


def track_probe(state: State, transition: Transition) -> State:
    action, probe = transition.action, state.probe
    if probe and action.recovery:  # it was given up, so what did not go was the page's own doing
        change_px = changed_area(probe.empty.frame, transition.before.frame)
        is_small = change_px <= _CLOCK_PX and not any(hits(probe))
        own = [echo.grown(echo.height) for echo in probe.echoes if is_small]
        state, probe = replace(state, clocks=(*state.clocks, *own), echoes=()), None
    if probe and action.aim == Aim.MEASURE:
        probe = replace(probe, sent=probe.sent + 1, keyed=transition.before)
    elif action.aim in (Aim.FIND, Aim.MEASURE):
        probe = Probe(transition.before, transition.before, action)
    elif probe and action.aim == Aim.ERASE:
        probe = replace(probe, erasures=probe.erasures + 1)
    if not probe or (probe.erasures and not probe.shown):
        return _without_unproven_game(replace(state, probe=None, echoes=()))
    if state.page.veil(probe.empty):
        return replace(state, probe=probe)
    if not probe.erasures:
        return replace(state, probe=_with_echo(state, probe) if probe.shown < probe.sent else probe)
    left = _letters(state, probe)
    gone = tuple(
        echo for echo in probe.echoes if all(2 * echo.overlap(b) < echo.area for b in left)
    )
    if not gone or _has_letters_left(probe, state):
        return replace(state, probe=probe)
    if state.page.boards and not (probe.empty.grids or probe.empty.controls.text_boxes):
        return replace(state, probe=None, echoes=(), tried=())  # a spinner has gone, not a letter
    probe = replace(probe, echoes=gone)
    state = replace(state, probe=None, site=_with_way(state, probe))
    if probe.first.aim == Aim.FIND and not any(hits(probe)):
        return replace(state, echoes=gone)
    return _found(state, probe)


def _without_unproven_game(state: State) -> State:
    """A board that has taken no word, and now takes no letter, was none. That is believed once."""
    if not state.game or state.game.attempts or state.was_misled:
        return state
    return replace(state, game=None, was_misled=True)


def track_clocks(state: State, transition: Transition) -> State:
    """What seemed a letter was a clock or a spinner, if its place goes on changing with no key."""
    area, before = Box.around(state.echoes).grown(state.echoes[0].height), transition.before
    is_late = transition.has_changed and transition.changed_s > state.acted_s + _FADE_S
    if state.page.veil(before):
        return replace(state, echoes=())
    if is_late and changed_text(area.crop(before.frame), area.crop(state.page.frame)):
        return replace(state, echoes=(), clocks=(*state.clocks, area))
    return state


def _with_way(state: State, probe: Probe) -> Site:
    site, by_clicks = state.site, isinstance(probe.first, Click)
    way = site.way if by_clicks == site.way.by_clicks else Way()
    way = replace(
        way,
        page=state.page,
        by_clicks=by_clicks,
        text_box=spot_of(state.last(Aim.FOCUS), state.page) or way.text_box,
        eraser=spot_of(state.last(Aim.ERASE), state.page),
    )
    return replace(site, way=way, pace=site.pace.echoed(probe.echo_s))


def _has_letters_left(probe: Probe, state: State) -> bool:
    """Whether the row starts with a letter, and it is too soon to call that the site's own."""
    page, last, spare_keys = state.page, state.last(Aim.ERASE), (probe.erasures - 1) * MAX_LENGTH
    if isinstance(last, Click):
        erasures = (each.action for each in state.tried[-probe.erasures :])
        clicks = (action for action in erasures if isinstance(action, Click))
        spare_keys = sum(click.box == last.box for click in clicks) - probe.shown
    starts = ((grid.rows[places[0][0]], places[0][1]) for grid, places in hits(probe))
    return any(page.tiles(row)[0].lettered and spare_keys <= column for row, column in starts)


def _letters(state: State, probe: Probe) -> list[Box]:
    """Apart from those of clocks, and of keys, which change under the pointer."""
    new, is_clicked = (
        new_letters(probe.empty.frame, state.page.frame),
        isinstance(probe.first, Click),
    )
    keyboard = probe.empty.keyboard(state.site.source.alphabet) if is_clicked else None
    others = (*state.clocks, keyboard.box) if keyboard else state.clocks
    return [b for b in new if b.width >= _NARROWEST_PX and not any(map(b.overlap, others))]


def _with_echo(state: State, probe: Probe) -> Probe:
    """Outside any tile, a second probe has to show its letter on the line where the first did."""
    letters = _letters(state, probe)
    if probe.shown:
        level = tuple(box for box in letters if any(_is_level(box, echo) for echo in probe.echoes))
        if not _has_grown(probe, level, state):
            return probe
        return replace(probe, shown=probe.shown + 1, sent=probe.shown + 1, letters=level)
    echoes = tuple(
        b for b in letters if not state.echoes or any(_is_level(b, e) for e in state.echoes)
    )
    if not 0 < len(echoes) <= _MOST_ECHOES:
        return probe
    return replace(
        probe, shown=1, echoes=echoes, letters=echoes, echo_s=state.now_s - state.acted_s
    )


def _is_level(box: Box, other: Box) -> bool:
    return abs(box.middle_y - other.middle_y) < other.height / 2


def _has_grown(probe: Probe, letters: Sequence[Box], state: State) -> bool:
    """Letters in tiles can be counted. Those of a text may touch, so any change will do."""
    echo = probe.echoes[0]
    gaps = [b.x - a.right for line in lines_of(probe.letters) for a, b in pairwise(line)]
    is_spaced = len(probe.letters) % probe.shown == 0 and min(gaps, default=0) > 0.55 * echo.height
    if len(letters) > len(probe.letters) or is_spaced:
        return len(letters) > len(probe.letters)
    line = echo.grown(echo.height * MAX_LENGTH)._replace(y=echo.y, height=echo.height)
    line = (state.site.way.text_box and state.site.way.text_box.on(probe.empty)) or line
    return bool(changed_text(line.crop(probe.keyed.frame), line.crop(state.page.frame)))


def hits(probe: Probe) -> Iterator[tuple[Grid, list[tuple[int, int]]]]:
    """Each lattice that took the first letter, with the row and the column of each copy."""
    return ((grid, places) for grid in probe.empty.grids if (places := _places(grid, probe)))


def _places(grid: Grid, probe: Probe) -> list[tuple[int, int]]:
    tiles = ((r, c, box) for r, row in enumerate(grid.rows) for c, box in enumerate(row))
    return [(r, c) for r, c, box in tiles if any(map(box.bears, probe.echoes))]


def _found(state: State, probe: Probe) -> State:
    """A game that is measured again keeps its words, unless they were typed to the wrong layout."""
    old, site = state.game, state.site
    doubts = old.doubts + 1 if old else 0
    game = _in_lattice(state, probe) or _by_measure(state, probe, doubts)
    if not _is_games(state, probe, game.layout):
        ignored = (
            *state.clocks,
            Box.around([*probe.echoes, *probe.letters]).grown(probe.echoes[0].height),
        )
        return replace(state, site=replace(site, way=Way()), echoes=(), clocks=ignored)
    if game.layout.length not in site.source.lengths():
        return replace(state, echoes=(), game=None, odd_length=game.layout.length)
    if old and (old.layout.length, old.layout.given) == (game.layout.length, game.layout.given):
        game = replace(game, attempts=old.attempts, doubted_at=len(old.attempts))
    return replace(
        state,
        echoes=(),
        game=replace(game, doubts=doubts, start_s=old.start_s if old else None),
        draft=Draft(),
        clear=state.page,
        home=state.page.title,
    )


def _is_games(state: State, probe: Probe, layout: Layout) -> bool:
    """Letters show in search boxes and forms too, and a box may have the focus from the start."""
    page, way = state.page, state.site.way
    if not layout.text:
        is_plain = way.is_proven or layout.rows or len(page.grids) > 2
        return bool(is_plain) or not is_form(page, layout.boards[0].box)
    if way.is_proven:
        return True
    box = next((box for box in page.controls.text_boxes if box.overlap(layout.text)), layout.text)
    return is_games_box(page, box, is_measured=probe.shown == layout.length)


def _in_lattice(state: State, probe: Probe) -> Game | None:
    """The lattice gives the length, unless the letters were counted."""
    boards = in_reading_order(
        board for grid, places in hits(probe) for board in _split(grid, places)
    )
    if not boards or (probe.shown > 1 and _counted_rows(state, probe, unless=boards[0].columns)):
        return None
    length = boards[0].columns
    boards = [board for board in boards if board.columns == length]
    row, column = next(iter(_places(boards[0], probe)), (0, 0))
    if column == length - 1 and not probe.empty.tiles(boards[0].rows[row])[0].lettered:
        boards, column = [Grid(tuple(r[::-1] for r in board.rows)) for board in boards], 0
    return game_in_tiles(state, boards, row, column > 0)


def game_in_tiles(state: State, boards: Sequence[Grid], row: int, is_indented: bool) -> Game:
    """The game on boards whose next word goes into this row, perhaps not from its first tile."""
    page, first, alphabet = state.page, boards[0], state.site.source.alphabet
    start, blank = page.tiles(first.rows[row])[0], page.tiles(first.rows[-1])[-1]
    glyphs = [start.glyph] if start.lettered and start.likeness(blank) < _PLACEHOLDER else []
    given = "".join(_given(state, chances) for chances in read_glyphs(glyphs, alphabet))
    given += _signs(page.tiles(first.rows[row]))[len(given) :]
    played = [r for r in first.rows[:row] if all(tile.lettered for tile in page.tiles(r))]
    inherited = tuple(_inherited(state, boards, len(played)))
    rows = max(len(board.rows) for board in boards)
    is_fixed = rows >= _FEWEST_FIXED_ROWS and len(played) == row < rows - 1
    layout = Layout(
        tuple(boards),
        first.columns,
        blank.style,
        given=given,
        skips_given=bool(glyphs) and is_indented,
        rows=rows - len(played) + len(inherited) if is_fixed else None,
    )
    return Game(layout, inherited, goes_on=True)


def _given(state: State, chances: Floats) -> str:
    """The letter that a tile most likely gives. After refusals, one that looks like it."""
    alphabet, doubted = state.site.source.alphabet, state.game.layout.lead if state.game else ""
    weights = [
        c * (_MISREAD if letter == doubted else 1)
        for letter, c in zip(alphabet, chances, strict=True)
    ]
    return alphabet[weights.index(max(weights))]


def _signs(tiles: TileRow) -> str:
    """The pattern of the signs that are printed between the tiles of the row to be typed."""
    places = [at for at, tile in enumerate(tiles[1:-1], 1) if tile.lettered and tile.whole]
    chances = read_glyphs([tiles[at].glyph for at in places], _SIGNS)
    signs = {
        at: _SIGNS[row.argmax()]
        for at, row in zip(places, chances, strict=True)
        if row.max() > _SURE_SIGN
    }
    pattern = "".join(signs.get(at, UNKNOWN) for at in range(len(tiles))).rstrip(UNKNOWN)
    return pattern if "=" in pattern and not tiles[-1].lettered else ""


def _split(grid: Grid, places: Sequence[tuple[int, int]]) -> Iterator[Grid]:
    """Boards set close together pass for one lattice, but each takes the letter."""
    rows, across = sorted({row for row, _ in places}), len({column for _, column in places})
    width = grid.columns // across if grid.columns % across == 0 else grid.columns
    tops = [row - rows[0] for row in rows]
    for top, bottom in zip(tops, [*tops[1:], len(grid.rows)], strict=True):
        for left in range(0, grid.columns, width):
            yield Grid(tuple(row[left : left + width] for row in grid.rows[top:bottom]))


def _inherited(state: State, boards: Sequence[Grid], count: int) -> Iterator[Attempt]:
    """The rows that were played before the bot came, if their words can be read."""
    page, site = state.page, state.site
    read = read_page(page, site.source, site.profile).boards if count else ()
    for index, word in enumerate(max((board.words for board in read), key=len, default=())[:count]):
        shown = {at: b.rows[index] for at, b in enumerate(boards) if index < len(b.rows)}
        rows = {
            at: FollowedRow(row, tuple(Trail(None, tile, 0, kept=tile) for tile in page.tiles(row)))
            for at, row in shown.items()
            if all(tile.lettered for tile in page.tiles(row))
        }
        if word and len(word) == boards[0].columns:
            yield Attempt(word, "played already", 0, None, rows, Fate.SCORED, is_inherited=True)


def _counted_rows(state: State, probe: Probe, unless: int = 0) -> list[Grid]:
    """A board of one row wherever the letters stood as they do in tiles."""
    if probe.shown == unless or probe.shown not in state.site.source.lengths():
        return []
    rows = spaced_rows(probe.letters, probe.shown, probe.empty.frame)
    grids = in_reading_order(Grid((row,)) for row in rows)
    if any(grid.rows[0][-1].holds(echo) for grid in grids for echo in probe.echoes):
        return [Grid((grid.rows[0][::-1],)) for grid in grids]
    return grids


def _by_measure(state: State, probe: Probe, doubts: int) -> Game:
    """Tiles that cannot be made out, or text. With no limit to go by, each doubt tries a length."""
    page, site = state.page, state.site
    if boards := _counted_rows(state, probe):
        return game_in_tiles(state, boards, 0, is_indented=False)
    boards = [b for b in page.boards if not any(tile.lettered for tile in page.tiles(b.rows[-1]))]
    lengths = sorted(site.source.lengths(), key=lambda length: abs(length - site.length - 0.4))
    shown = (
        n
        for n in (state.most_letters, probe.shown, *(board.columns for board in boards))
        if n in lengths
    )
    length = next(shown, lengths[max(doubts - site.way.is_proven, 0) % len(lengths)])
    boards = [board for board in boards if board.columns == length]
    return game_of_text(state, boards, length, probe.echoes[0])


def game_of_text(state: State, boards: Sequence[Grid], length: int, text: Box) -> Game:
    """The game on a page where letters show as text, with or without empty boards."""
    page, rows = state.page, max((len(board.rows) for board in boards), default=0)
    ground = page_style(page.frame, Grid(((bounds(page.frame),),)))
    blank = page.tiles(boards[0].rows[-1])[-1].style if boards else ground
    fixed_rows = rows if rows >= _FEWEST_FIXED_ROWS else None
    return Game(Layout(tuple(boards), length, blank, text, rows=fixed_rows), goes_on=True)
