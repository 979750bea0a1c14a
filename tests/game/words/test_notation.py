import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autosolver.errors import InputError
from autosolver.game.marks import Row, squares
from autosolver.game.words.notation import (
    parse_boards,
    parse_game,
    parse_marks,
    parse_rows,
    parse_share,
)

SLACK = (
    ":large_yellow_square:" * 2 + ":large_green_square::black_large_square::large_yellow_square:"
)
DISCORD = ":yellow_square: :yellow_square: :green_square: :white_large_square: :yellow_square:"
SPELLINGS = [
    *["YYGBY", "yygby", "11201", "yyg-y", "yyg.y", "yyg_y", "yygxy", "yyg–y", "ＹＹＧＢＹ"],
    *["🟨🟨🟩⬛🟨", "🟨🟨🟩⬜🟨", "🟦🟦🟧⬛🟦", "🟨🟨🟩⬛\ufe0f🟨", "🟧🟧🟩⬜🟧", "💛💛💚🖤💛"],
    *["y y g b y", "1,1,2,0,1", "yellow yellow green grey yellow", SLACK, DISCORD],
]
ROWS = (Row("crane", "BYGBB"), Row("slate", "GGGGG"))
GRID = "⬛🟨🟩⬛⬛\n🟩🟩🟩🟩🟩"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_says_the_same(text):
    assert parse_marks(text) == "YYGBY"
    assert parse_rows(f"crane:{text}")[0] == Row("crane", "YYGBY")
    assert parse_rows([f"CRANE {text}"] * 2) == (Row("crane", "YYGBY"),) * 2


def test_marks_survive_autocorrection():
    assert parse_rows("crane:…gy")[0].marks == "BBBGY"
    assert parse_rows("crane:—gy-")[0].marks == "BBGYB"


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("crane=bygbb", ROWS[0]),
        ("crane/bygbb", ROWS[0]),
        ("crane -> bygbb", ROWS[0]),
        ("“Crane: bygbb”", ROWS[0]),
        ("crane⬛🟨🟩⬛⬛", ROWS[0]),
        ("⬛🟨🟩⬛⬛ ||CRANE||", ROWS[0]),
        ("ka\u0308fig:-----", Row("käfig", "BBBBB")),
        ("green:ggggg", Row("green", "GGGGG")),
        ("48-32=16:🟪🟪🟩🟩🟪🟩🟩⬛", Row("48-32=16", "YYGGYGGB")),
        ("bateaux:🟥🟥🟦🟡🟡🟦🟦", Row("bateaux", "GGBYYBB")),
        ("bateaux:🟥🟥🟥🟡🟡🟥🟥", Row("bateaux", "GGGYYGG")),
        ("crane:🟥🟨🟩🟥🟥", ROWS[0]),
        ("crane: grey orange green grey grey", ROWS[0]),
        ("'crane:bygbb'", ROWS[0]),
        ("'crane':'bygbb'", ROWS[0]),
        ("'argh:bygbb", Row("'argh", "BYGBB")),
        ("chaw’ ⬛🟨🟩⬛⬛", Row("chaw'", "BYGBB")),
        ("1+2=3:01201", Row("1+2=3", "BYGBY")),
        ("1+2=3=01201", Row("1+2=3", "BYGBY")),
    ],
)
def test_forms_of_a_row(text, row):
    assert parse_rows(text)[0] == row


@pytest.mark.parametrize(
    "texts",
    [
        ["crane:BYGBB", "slate:GGGGG"],
        ["crane", "BYGBB", "slate", "GGGGG"],
        ["crane:BYGBB,", "slate:", "GGGGG"],
        "crane:BYGBB; slate:GGGGG",
        "guess,marks\r\ncrane,BYGBB\r\n\r\nslate,GGGGG\r\n",
        "# today\n1. crane -yg--\n2. slate ggggg\n",
        "Wordle 1,010 2/6*\n\n⬛🟨🟩⬛⬛ CRANE\n🟩🟩🟩🟩🟩 SLATE\nhttps://example.org",
    ],
)
def test_forms_of_several_rows(texts):
    assert parse_rows(texts) == ROWS


@pytest.mark.parametrize(
    "texts",
    [
        "crane:⬜🟨🟩⬜⬜ ⬜⬜⬜⬜🟨",
        ["crane:⬜🟨🟩⬜⬜", "⬜⬜⬜⬜🟨"],
        "CRANE ⬜🟨🟩⬜⬜  ⬜⬜⬜⬜🟨\n",
        "crane:⬜🟧🟩⬜⬜/⬜⬜⬜⬜🟧",
        "crane:BYGBB/BBBBY",
    ],
)
def test_forms_of_a_row_on_two_boards(texts):
    assert parse_game(texts) == ((ROWS[0],), (Row("crane", "BBBBY"),))


def test_no_arguments_are_no_rows():
    assert parse_rows([]) == ()


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["crane"], "is not a row"),
        (["crane:"], "is not a row"),
        ([":BYGBB"], "is not a row"),
        (["crane:BYGB", "slate:GGGGG"], "'crane:BYGB' has 5 letters but 4 marks"),
        (["crane", "BYGB"], "5 letters but 4 marks"),
        (["crane:BYGBQ"], "'q' has no sure meaning"),
        (["crane:🟥🟥🟨🟥🟥"], "'🟥' has no sure meaning"),
        (["crane:🟥🟩⬛🟩🟩"], "'🟥' has no sure meaning"),
        (["tree:🟢🟩🟩🟩"], "🟩 and 🟢 are different hints"),
        (["tree::green_circle:" + ":green_square:" * 3], "different hints"),
        (["Wordle 1,010 5/6\n⬛🟨🟩⬛⬛ crane\n🟩🟩🟩🟩🟩 slate"], "says 5/6, but the grid has 2"),
        (["Wordle 1,010 X/6", "crane:BYGBB", "slate:GGGGG"], "says X/6"),
        (["crane:🟧🟨⬛⬛⬛"], "'🟧' has no sure meaning"),
        (["crane:BYGBB", "tree:BBBB"], "row 2 has 4 tiles, but row 1 has 5"),
        (["# nothing"], "holds no row"),
        (["crane:BYGBB"] * 201, "limit of 200"),
        (["a" * 33 + ":" + "b" * 33], "limit of 32"),
        (["a" * 100_001], "limit of 100,000"),
    ],
)
def test_malformed_rows_name_the_cause(texts, cause):
    with pytest.raises(InputError, match=cause):
        parse_rows(texts)


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        f"Wordle 1,010 2/6\n\n{GRID}\n",
        f"Wordle 1.010 2/6\r\n\r\n{GRID}".replace("⬛", "⬜\ufe0f"),
        f"[12/25/2024, 08:01] Sam: Wordle 1\u202f010 2/6 💚\n{GRID}\nhttps://example.org #wordle",
        f"Wordle 1,010 2/6  {GRID}".replace("\n", " "),
        "> ⬛ 🟨 🟩 ⬛ ⬛\n> 🟩 🟩 🟩 🟩 🟩",
        "⬛🟦🟧⬛⬛ crane\n🟧🟧🟧🟧🟧 slate",
        GRID.replace("🟨", "🟧"),
        GRID.replace("🟩", ":large_green_square:"),
        "Wordle 1,010 2/6\nbygbb\nGGGGG",
    ],
)
def test_forms_of_a_share_grid(text):
    assert parse_share(text) == ("BYGBB", "GGGGG")


def test_a_lost_game_in_hard_mode():
    assert parse_share("Wordle 1.010 X/6*\n" + "🟩🟩⬛🟩🟩\n" * 6) == ("GGBGG",) * 6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Wordle 1,010 3/6", "holds no rows"),
        (f"Wordle 1,010 3/6\n{GRID}", "says 3/6, but the grid has 2 rows"),
        (f"{GRID}\n{GRID}", "one game at a time"),
        ("⬛🟨🟩⬛⬛ 🟩⬛⬛⬛⬛\n🟩🟩🟩🟩🟩 🟩⬛⬛⬛⬛", "several boards"),
        ("⬛🟨🟩⬛⬛\n🟩🟩🟩🟩", "row 2 has 4 tiles"),
    ],
)
def test_malformed_share_grids_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_share(text)


rows = st.builds(
    Row, st.text("abgyxñж", min_size=5, max_size=5), st.text("GYB", min_size=5, max_size=5)
)
writers = [str, str.lower, squares, lambda marks: marks.translate(str.maketrans("GYB", "21-"))]


@seeded
@given(
    st.lists(rows, max_size=6),
    st.sampled_from(writers),
    st.sampled_from([":", ": ", " ", "=", ",", "\t"]),
    st.sampled_from([" ", "\n", "\r\n", ", "]),
)
def test_any_rows_survive_any_way_of_writing_them(board, write, inside, between):
    text = between.join(f"{guess}{inside}{write(marks)}" for guess, marks in board)
    assert parse_rows(text) == tuple(board)


PIECES = [*"\n :,=/gyb-1🟩🟨⬛🟧🟦🟥\ufe0f", "crane", "bygbb", "3/6", "X/6*", ":green_square:", "ſ"]


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join) | st.text(max_size=30))
def test_any_text_gives_marks_or_a_message(text):
    readers = [
        lambda: [parse_marks(text)],
        lambda: [row.marks for row in parse_rows(text)],
        lambda: parse_share(text),
    ]
    for read in readers:
        try:
            assert all(marks and set(marks) <= set("GYB") for marks in read())
        except InputError as error:
            assert str(error)


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("crane:bygbb,GGGGG / 01200 22222", (("BYGBB", "GGGGG"),) * 2),
        ("Wordle 1,010 2/6*\n\n⬛🟨🟩⬛⬛\n🟩🟩🟩🟩🟩", (("BYGBB", "GGGGG"),)),
        (":large_green_square:" * 4, (("GGGG",),)),
    ],
)
def test_the_marks_of_boards_may_be_a_share_text(text, boards):
    assert parse_boards(text) == boards
