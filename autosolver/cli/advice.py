"""Advice as `suggest` shows it: to people, and as JSON."""

from autosolver.cli.output import say, tiles
from autosolver.game.marks import Board
from autosolver.strategy.advice.question import AdviceStatus, BoardAdvice, GameAdvice


def advice_fields(advice: GameAdvice) -> dict[str, object]:
    """The fields of `suggest --json`."""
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
    """Print each board's rows and at most so many of its words, then `label` and the guess."""
    for number, (rows, board) in enumerate(zip(boards, advice.boards, strict=True), 1):
        if len(boards) > 1:
            say((f"Board {number}", "bold"))
        for row in rows:
            say(*tiles(*row))
        _print_board(board, most)
    if advice.status == AdviceStatus.OVER:
        say(("The game is over: no row is left. If it has more, give --rows.", "bold"))
    if advice.status == AdviceStatus.OK:
        aside = "" if advice.guess in advice.candidates else " (it cannot win, but tells the most)"
        say(f"{label}: ", (str(advice.guess), "bold green"), aside)
    if len(advice.alternatives) > 1 and len(advice.candidates) > 1:
        ranked = ", ".join(f"{each.word} {each.guesses:.2f}" for each in advice.alternatives)
        say((f"Guesses to go: {ranked}", "dim"))


def _print_board(board: BoardAdvice, most: int | None) -> None:
    if board.reason:
        say(("Contradiction: ", "bold red"), f"{board.reason}.")
        for remedy in board.remedies:
            say(f"  {remedy[0].upper()}{remedy[1:]}.")
    elif board.status == AdviceStatus.SOLVED:
        say("Solved: ", (board.candidates[0], "bold green"))
    else:
        if board.widened:
            say(("No listed answer fits. Widened to all allowed words.", "yellow"))
        count = len(board.candidates)
        pairs = list(zip(board.candidates, board.chances, strict=True))[:most]
        words = ", ".join(f"{w} {c:.0%}" if 0.01 <= c < 0.995 else w for w, c in pairs)
        more = f" and {count - len(pairs):,} more (--all lists them)" if count > len(pairs) else ""
        say(f"{count:,} {'word fits' if count == 1 else 'words fit'}: {words}{more}")
