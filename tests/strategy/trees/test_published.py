"""Other solvers' trees, and trees drawn for people."""

import json

import pytest
from playwright.sync_api import expect

from autosolver.errors import InputError
from autosolver.game.rules import Rule
from autosolver.lab.tree_views import write_tree
from autosolver.strategy.trees.paths import read_paths

GAMES = {("salet",), ("salet", "prism"), ("salet", "courd", "nymph"), ("salet", "courd")}
COLUMNS = """\
salet BBBBB1 courd BBBBB2 nymph GGGGG3
                   GGGGG2
      YBBBB1 prism GGGGG2
      GGGGG1
"""
COURD = {"guess": "courd", "map": {"00000": "nymph", "22222": "courd"}, "depth": 1}
NESTED = json.dumps(
    {"guess": "salet", "map": {"00000": COURD, "10000": "prism", "22222": "salet"}}, indent=1
)
WORDY = {
    "note": "best",
    "word": "SALET",
    "next": {
        "bbbbb": {"word": "courd", "next": {"⬛⬛⬛⬛⬛": {"word": "nymph"}, "ggggg": None}},
        "ybbbb": {"word": "prism", "next": {}},
        "ggggg": {},
    },
}


def games_in(text, tmp_path):
    (tmp_path / "tree").write_text(text, "utf-8", newline="")
    return set(read_paths(tmp_path / "tree"))


@pytest.mark.parametrize(
    "text",
    [
        COLUMNS,
        "\ufeff" + COLUMNS.upper().replace("\n", "\r\n"),
        NESTED,
        json.dumps(WORDY),
        f"export default {NESTED};",
        f"```json\n{NESTED}\n```\n",
        '"salet"\n"salet","prism"\n"salet","courd","nymph"\n"salet","courd"\n',
        "salet;;\nsalet;prism;\n;;\nsalet;courd;nymph\nsalet;courd;\n",
        "salet\t\t\nsalet\tprism\t\nsalet\tcourd\tnymph\nsalet,\tcourd\n",
    ],
)
def test_each_form_gives_the_same_games(text, tmp_path):
    assert games_in(text, tmp_path) == GAMES


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (COLUMNS.replace("YBBBB1", "YBBBG1"), "line 3: 'salet' against 'prism' gives YBBBB"),
        (COLUMNS + "      BBBBB1 whiff GGGGG2", "line 5: it plays 'whiff' after salet:BBBBB"),
        (COLUMNS.replace("prism GGGGG2", "prism"), "line 3: it does not end in a win"),
        (COLUMNS.replace("GGGGG1", "GGGGG7"), "line 4: no guess 7"),
        (NESTED.replace('"10000"', '"10002"'), "line 12: 'salet' against 'prism'"),
        (NESTED.replace('"22222": "courd"', '"00000": "whiff"'), "line 8: it plays 'whiff'"),
        (NESTED.replace('"prism"', "7"), "line 12: expected a word"),
        (NESTED[:-9], "not valid JSON"),
    ],
)
def test_a_tree_that_peeks_or_is_malformed_names_the_line(text, told, tmp_path):
    with pytest.raises(InputError, match=told):
        games_in(text, tmp_path)


def test_dot_has_a_node_for_each_guess_and_keeps_words_text(tmp_path):
    write_tree(tmp_path / "tree.dot", [('a"\\',), ('a"\\', "abc")], Rule.STANDARD)
    lines = (tmp_path / "tree.dot").read_text().splitlines()
    assert lines[2:-1] == [
        r'n0 [label="a\"\\", style=bold];',
        'n0 -> n1 [label="GBB"];',
        'n1 [label="abc", style=bold];',
    ]


@pytest.mark.browser
def test_the_page_states_the_worst_case_and_leads_to_any_word(page, tmp_path):
    games = [*GAMES, ("salet", "courd", "nymph", "whiff")]
    write_tree(tmp_path / "tree.html", games, Rule.STANDARD)
    page.goto((tmp_path / "tree.html").as_uri())
    assert "4 in the worst case" in page.inner_text("body")
    assert page.inner_text("#hardest").strip() == "salet, courd, nymph, whiff"
    assert page.locator("#tree em:visible").all_inner_texts() == ["can win in 2", "wins in 2"]
    assert page.locator("#tree code:visible").all_inner_texts() == ["BBBBB", "YBBBB"]
    page.get_by_role("link", name="whiff").click()
    expect(page.get_by_text("wins in 4")).to_be_visible()
    for word, told in [
        ("NYMPH ", "Played as salet, courd, nymph."),
        ("x", "x is not in this tree."),
    ]:
        page.get_by_label("find a word").fill(word)
        expect(page.get_by_role("status")).to_have_text(told)
    expect(page.get_by_text("wins in 4")).to_be_hidden()


@pytest.mark.browser
def test_hebrew_tiles_run_from_the_right(page, tmp_path):
    write_tree(tmp_path / "tree.html", [("שלומ", "שמחה")], Rule.STANDARD)
    page.goto((tmp_path / "tree.html").as_uri())
    tiles = sorted(page.locator("#tree i").all(), key=lambda tile: -tile.bounding_box()["x"])
    assert "".join(tile.inner_text() for tile in tiles) == "שלום"
    assert tiles[0].get_attribute("class") == "G"
