"""The one reader of marks, rows and share grids, as people write them."""

import re
from collections.abc import Iterable, Iterator, Mapping

from autosolver.errors import InputError
from autosolver.game.marks import ABSENT, CORRECT, PRESENT, Board, Marks, Row, is_solved, is_win
from autosolver.game.words.scripts import seems_turkic
from autosolver.game.words.shapes import SHAPES, named_squares, shape_meanings, with_shapes
from autosolver.game.words.text import as_word, quoted, unformatted

MAX_TEXT_LENGTH = 100_000
MAX_TYPED_ROWS = 200
MAX_MARKS = 32

_SIGNS = {CORRECT: "g2", PRESENT: "y1", ABSENT: "bx0-._"}
_MARK_OF = {sign: mark for mark, signs in _SIGNS.items() for sign in signs}
_AUTOCORRECTED = str.maketrans({"…": "...", "—": "--", "–": "-", "‐": "-"})
_PUNCTUATION = ' \t"`|*~,;:[]()'
_WRAPPING = _PUNCTUATION + "'"
_SEVERAL_BOARDS = re.compile(r"\A\s*[^\s:]+:[^\s:/]+/[^\s:]+(\s|\Z)")
_TITLE = re.compile(r"(?<![\d/])(\d{1,2}|[Xx])/(\d{1,2})(?![\d/])")


def parse_marks(text: str) -> Marks:
    """Marks from letters, digits or squares: `yyg-y`, `11201` and `🟨🟨🟩⬛🟨` are all `YYGBY`."""
    text = _plain(text)
    return _marks(text, _meanings(text))


def parse_rows(texts: str | Iterable[str], alphabet: str = "") -> Board:
    """The rows in a text or in arguments, however spaces, commas and lines divide them."""
    text = _plain(texts)
    if "ı" in alphabet or (not alphabet and seems_turkic(text)):
        text = text.replace("I", "ı")
    lines = (line for line in text.split("\n") if not _is_chatter(line))
    pieces = re.findall(r"[^\s,;]+", re.sub(r"(?m)^ *(\d+[.)]|[>•]) ", "", "\n".join(lines)))
    rows = tuple(_gather_rows([p for p in pieces if p.strip(_WRAPPING)], _meanings(text)))
    if text.strip() and not rows:
        raise InputError(f"{quoted(text)} holds no row: write WORD:MARKS, as in crane:BYGBB")
    _check_grid(marks := tuple(row.marks for row in rows))
    if rows and is_win(marks[-1]):  # a game that goes on may be a part of the titled one
        _check_title("\n".join(filter(_is_chatter, text.split("\n"))), marks)
    return rows


def parse_game(texts: str | Iterable[str], alphabet: str = "") -> tuple[Board, ...]:
    """Rows on one board, or on several as in `crane:BYGBB/GBBBB`, less any that are solved."""
    text = _plain(texts)
    joined = re.sub(rf"(?<=[{SHAPES}]{{3}})\s+(?=[{SHAPES}]{{3}})", "/", text)
    if not _SEVERAL_BOARDS.search(joined := re.sub(rf":? +(?=[{SHAPES}])", ":", joined)):
        return (parse_rows(text, alphabet),)
    squares = str.maketrans(shape_meanings(text))
    boards: list[Board] = []
    for row in re.findall(r"[^\s,;]+", joined.translate(squares)):
        word, _, marks = row.partition(":")
        parts = marks.split("/")
        boards = boards or [()] * len(parts)
        unsolved = [at for at, board in enumerate(boards) if not is_solved(board)]
        shown = [parts[at] for at in unsolved] if len(parts) == len(boards) else parts
        if len(shown) != len(unsolved):
            count = len(unsolved)
            raise InputError(f"{quoted(row)} needs marks for {count} boards, with / between")
        for at, part in zip(unsolved, shown, strict=True):
            boards[at] = parse_rows([*map(str, boards[at]), f"{word}:{part}"], alphabet)
    return tuple(boards)


def parse_share(text: str) -> tuple[Marks, ...]:
    """The marks of a share grid, with or without a title, whatever was written around it."""
    text = _plain(text)
    meanings = _meanings(text)
    marks = tuple(_marks(row, meanings) for row in _grid_rows(text))
    if not marks:
        raise InputError(f"{quoted(text)} holds no rows of squares, such as ⬛🟨🟩⬛⬛")
    _check_grid(marks)
    if any(map(is_win, marks[:-1])):
        raise InputError("the grid goes on after a winning row: give one game at a time")
    _check_title(text, marks)
    return marks


def parse_boards(text: str) -> tuple[tuple[Marks, ...], ...]:
    """The marks of each board: a share text, or rows with `/` between boards."""
    if _TITLE.search(text):
        return (parse_share(text),)
    boards = (re.findall(r"[^\s,]+", board) for board in _plain(text).split("/"))
    return tuple(tuple(parse_marks(row.rpartition(":")[2]) for row in rows) for rows in boards)


def _plain(texts: str | Iterable[str]) -> str:
    """One text without formatting, and with the shapes that chat short codes stand for."""
    text = texts if isinstance(texts, str) else "\n".join(texts)
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"the marks are over the limit of {MAX_TEXT_LENGTH:,} characters")
    return with_shapes(unformatted(text).replace("\\_", "_"))


def _meanings(text: str) -> Mapping[str, str]:
    """The mark that each sign and shape stands for in a text."""
    return _MARK_OF | shape_meanings(text)


def _marks(text: str, meanings: Mapping[str, str]) -> Marks:
    signs = named_squares(as_word(text).translate(_AUTOCORRECTED))
    signs = re.sub(r"[\s,;|]", "", signs).strip(_WRAPPING)
    unknown = [sign for sign in signs if sign not in meanings]
    if unknown or not signs:
        cause = f"{unknown[0]!r} has no sure meaning" if unknown else "it is empty"
        advice = "Use G, Y and B, as in BYGBB"
        raise InputError(f"{quoted(text)} is not a row of marks: {cause}. {advice}")
    if len(signs) > MAX_MARKS:
        raise InputError(f"{quoted(text)} is over the limit of {MAX_MARKS} marks in a row")
    return "".join(meanings[sign] for sign in signs)


def _row(text: str, meanings: Mapping[str, str]) -> Row:
    written, signs = _halves(text.strip(_PUNCTUATION))
    word = as_word(written.strip(_WRAPPING))
    if not word or not signs.strip() or not word.isprintable() or " " in word:
        raise InputError(f"{quoted(text)} is not a row: write WORD:MARKS, as in crane:BYGBB")
    marks = _marks(signs, meanings)
    for spelling in (word, as_word(written)):  # an apostrophe at either end may be a letter
        if len(spelling) == len(marks) and spelling.strip("'") == word:
            return Row(spelling, marks)
    raise InputError(f"{quoted(text)} has {len(word)} letters but {len(marks)} marks")


def _halves(text: str) -> tuple[str, str]:
    """A row's word and its marks. Squares need no separator, and may come first."""
    if squares := re.search(f"[{SHAPES}](?:[ ,]*+[{SHAPES}])*+", text):
        before, after = text[: squares.start()], text[squares.end() :]
        if not (before.strip("'") and after.strip("'")):
            return (before + after).strip(_PUNCTUATION + "=-–—→>"), squares[0]
    for separator in (":", r"\s(?:=|->|→)\s", r"[\s,;]", "[=/](?=[^=/]*$)"):
        if len(halves := re.split(separator, text, maxsplit=1)) == 2:
            return halves[0], halves[1]
    return text, ""


def _is_chatter(line: str) -> bool:
    """Whether a line is a comment, a share grid's title, a link, or a table's header."""
    is_title = bool(_TITLE.search(line)) and not re.search(f"[:={SHAPES}]", line)
    is_header = re.fullmatch(r"\W*(word|guess)\W+(marks|result|feedback|colou?rs)\W*", line.lower())
    return is_title or bool(is_header) or line.lstrip().startswith(("#", "http://", "https://"))


def _gather_rows(pieces: list[str], meanings: Mapping[str, str]) -> Iterator[Row]:
    """The rows in some pieces of text. Each takes the fewest pieces that make one."""
    while pieces:
        faults = []
        for count in range(1, min(len(pieces), MAX_MARKS + 2) + 1):
            try:
                yield _row(" ".join(pieces[:count]), meanings)
                break
            except InputError as fault:
                faults.append(fault)
        else:  # without a colon, a row was meant to be two pieces
            raise faults[0] if ":" in pieces[0].rstrip(":") else faults[:2][-1]
        pieces = pieces[count:]


def _grid_rows(text: str) -> list[str]:
    """The rows of a share grid, even on one line. A square or two in a sentence is decoration."""
    lines = [re.findall(f"[{SHAPES}]+", line) for line in text.split("\n")]
    lines = [runs for runs in lines if len("".join(runs)) > 2]
    if not lines:
        signs = (line.strip(_WRAPPING + ">") for line in text.lower().split("\n"))
        return [line for line in signs if line.strip("-._") and set(line) <= {*_MARK_OF, " "}]
    lines = [["".join(runs)] if max(map(len, runs)) == 1 else runs for runs in lines]
    lines = [[run for run in runs if len(run) > 2] for runs in lines]
    if len(lines) > 1 and any(len(runs) > 1 for runs in lines):
        raise InputError("the grid has several boards side by side: give one board at a time")
    return [run for runs in lines for run in runs]


def _check_grid(rows: tuple[Marks, ...]) -> None:
    for number, marks in enumerate(rows, 1):
        if len(marks) != len(rows[0]):
            raise InputError(f"row {number} has {len(marks)} tiles, but row 1 has {len(rows[0])}")
    if len(rows) > MAX_TYPED_ROWS:
        raise InputError(f"there are more rows than the limit of {MAX_TYPED_ROWS}")


def _check_title(text: str, rows: tuple[Marks, ...]) -> None:
    """Raises InputError if a text has scores such as `3/6` or `X/6`, and none is the grid's."""
    titles, is_won = list(_TITLE.finditer(text)), is_win(rows[-1])
    for used, most in (title.groups() for title in titles):
        ends_rightly = not is_won if used in "Xx" else is_won or used == most
        if ends_rightly and len(rows) == int(most if used in "Xx" else used):
            return
    if titles:
        grid = f"{len(rows)} rows and {'a win' if is_won else 'no win'}"
        raise InputError(f"the title says {titles[0][0]}, but the grid has {grid}")
