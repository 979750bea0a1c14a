"""Whether a page is a word game, and whether the game that it shows is over."""

import re
from urllib.parse import unquote, urlsplit

from autosolver.bot.actions import Aim, Click, Reload
from autosolver.bot.state import Entering, State
from autosolver.bot.tracker.rows import shows_rows
from autosolver.game.words.builtin.languages import ENGLISH
from autosolver.game.words.sources import built_in
from autosolver.vision.colours.palette import GREY_CHROMA
from autosolver.vision.colours.styles import SAME_STYLE_DELTA_E, style_distance
from autosolver.vision.live.elements import Kind
from autosolver.vision.live.keyboard import find_keys
from autosolver.vision.live.page import Page
from autosolver.vision.live.rows import Tiles, is_tight, is_word
from autosolver.vision.text.intents import Intent, offers_game, said_in, said_in_any

_COINED = re.compile("[a-z]{4,11}[^aeioul]le")
"""A made-up name that ends as "Wordle" does."""
_EXAMPLES = 3
"""The most rows of a lattice that may be the examples of a help text."""
_ALPHABET_KEYS = 18
"""The fewest keys of an alphabet. Fewer may be a calculator's, or those for a PIN."""


def said_on(page: Page) -> frozenset[Intent]:
    """What a page's title, text and prompts say."""

    def work() -> frozenset[Intent]:
        prompts = (field.name for field in page.all(Kind.FIELD))
        return said_in_any([page.title, *page.texts, *prompts])

    return page.once(said_on, work)


def has_sign(state: State) -> bool:
    """Whether a page has a sign of a word game: a grid, keys, a list, a name or an offer.

    So has any screen that a click on such a page has led to.
    """
    page = state.page
    on_canvas = page.read_by(True) if page.all(Kind.CANVAS) else page
    tiled = (row for row in page.rows if len(row) > _EXAMPLES and not is_tight(row[0]))
    words = [len(row) for row in tiled if is_word(row)]
    has_examples = len(set(words)) < len(words)
    buttons = page.clear(Kind.BUTTON) if page.tree else ()
    return bool(
        page.boards
        or has_examples
        or has_sign_beyond_a_grid(state)
        or any(offers_game(each.label) for each in buttons)
        or on_canvas.boards
        or any(move.had_effect and isinstance(move.action, Click) for move in state.moves)
    )


def has_sign_beyond_a_grid(state: State) -> bool:
    return state.site.is_word_game or tells_of_game(state)


def tells_of_game(state: State) -> bool:
    """Whether a page shows by its name, text, keys or word lists that it is a word game."""
    site, page = state.site, state.page
    address = urlsplit(unquote(site.url))
    return bool(
        Intent.NAME in said_in(f"{page.title} {address.hostname} {address.path}")
        or site.found.has_game_list
        or _is_coined_name(page.title)
        or len(find_keys(page.all(Kind.TILE))) >= _ALPHABET_KEYS
        or said_on(page) & {Intent.NAME, Intent.GAME}
    )


def _is_coined_name(title: str) -> bool:
    """Whether a title is one made-up word that ends as "Wordle" does, as clones are named."""
    name = ENGLISH.fold(title.strip())
    return bool(_COINED.fullmatch(name)) and name not in built_in(ENGLISH.code).lexicon(len(name))


def is_evident(state: State) -> bool:
    """Whether a page is evidently a word game: by its text, a named board, or how it takes keys."""
    is_told = has_sign(state) and said_on(state.page) & {Intent.GAME, Intent.GUESS}
    return bool(state.site.is_word_game or is_told or (state.page.boards and tells_of_game(state)))


def is_stale(state: State) -> bool:
    """Whether the page shows a game that is over: the last one, or one that was before the bot."""
    if not isinstance(state.phase, Entering):
        return False
    finished, page = state.finished, state.page
    if finished and shows_rows(finished, page):
        return True
    if finished and not any(m.had_effect or isinstance(m.action, Reload) for m in state.moves):
        return True  # its rows may be hidden, and nothing has been done since
    return bool(state.count(Aim.FIND)) and any(_is_over(b, page) for b in page.boards)


def is_under_way(state: State) -> bool:
    """Whether a game has words in it and is not over, so that a new one would give it up."""
    if state.game:
        return bool(state.game.attempts)
    played = (board for board in state.page.boards if _played(board) and len(board) > _EXAMPLES)
    return any(not _is_over(board, state.page) for board in played) and not is_stale(state)


def _played(board: list[Tiles]) -> list[Tiles]:
    return [row for row in board if is_word(row)]


def _is_over(board: list[Tiles], page: Page) -> bool:
    """Whether a board's last played row is all in one colour, or its rows are full and coloured."""
    rows = [page.styles(row) for row in _played(board)]
    if not rows or len(board) <= _EXAMPLES or _played(board)[0] != board[0]:
        return False
    last = rows[-1]
    is_even = all(style_distance(style, last[0]) < 2 * SAME_STYLE_DELTA_E for style in last)
    is_coloured = any(style.shape.chroma > GREY_CHROMA for style in last)
    if len(rows) < len(board):
        return is_even and is_coloured
    return is_coloured or not is_even
