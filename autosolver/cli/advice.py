"""Advice as `suggest` shows it: to people, and as JSON."""

from rich.text import Text

from autosolver.cli.output import console, tiles
from autosolver.game.marks import Board
from autosolver.strategy.advice.question import AdviceStatus, BoardAdvice, GameAdvice


def advice_fields(advice: GameAdvice) -> dict[str, object]:
    boards = [_board_fields(number, board) for number, board in enumerate(advice.boards, 1)]
    faulty = next((at for at, board in enumerate(advice.boards) if board.reason), 0)
    return {
        "status": advice.status,
        "guess": advice.guess,
        "candidates": advice.candidates,
        "alternatives": [
            {"word": word, "guesses": round(guesses, 3), "chance": round(chance, 4)}
            for word, guesses, chance in advice.alternatives
        ],
        "widened": any(board.widened for board in advice.boards),
        **{name: boards[faulty][name] for name in ("conflict", "reason", "remedies")},
        **({"boards": boards} if len(boards) > 1 else {}),
    }


def _board_fields(number: int, board: BoardAdvice) -> dict[str, object]:
    conflict = [
        {"board": number, "row": row + 1, "tile": column + 1, "word": word, "mark": mark}
        for row, column, word, mark in board.conflict
    ]
    return {**vars(board), "conflict": conflict}


def print_advice(
    advice: GameAdvice, boards: tuple[Board, ...], most: int | None, label: str
) -> None:
    screen = console()
    for number, (rows, board) in enumerate(zip(boards, advice.boards, strict=True), 1):
        if len(boards) > 1:
            screen.print(f"Board {number}", style="bold")
        for row in rows:
            screen.print(tiles(*row))
        _print_board(board, most)
    if advice.status == AdviceStatus.OVER:
        screen.print("The game is over: no row is left. If it has more, give --rows.", style="bold")
    if advice.status == AdviceStatus.OK:
        aside = "" if advice.guess in advice.candidates else " (it cannot win, but tells the most)"
        screen.print(Text.assemble(f"{label}: ", (str(advice.guess), "bold green"), aside))
    if len(advice.alternatives) > 1 and len(advice.candidates) > 1:
        ranked = ", ".join(f"{each.word} {each.guesses:.2f}" for each in advice.alternatives)
        screen.print(f"Guesses to go: {ranked}", style="dim")


def _print_board(board: BoardAdvice, most: int | None) -> None:
    screen = console()
    if board.reason:
        screen.print(Text.assemble(("Contradiction: ", "bold red"), f"{board.reason}."))
        for remedy in board.remedies:
            screen.print(f"  {remedy[0].upper()}{remedy[1:]}.")
    elif board.status == "solved":
        screen.print(Text.assemble("Solved: ", (board.candidates[0], "bold green")))
    else:
        if board.widened:
            screen.print("No listed answer fits. Widened to all allowed words.", style="yellow")
        screen.print(_listing(board, most))


def _listing(board: BoardAdvice, most: int | None) -> str:
    count = len(board.candidates)
    pairs = list(zip(board.candidates, board.chances, strict=True))[:most]
    words = ", ".join(f"{w} {c:.0%}" if 0.01 <= c < 0.995 else w for w, c in pairs)
    more = f" and {count - len(pairs):,} more (--all lists them)" if count > len(pairs) else ""
    return f"{count:,} {'word fits' if count == 1 else 'words fit'}: {words}{more}"
