"""Word lists as other programs keep them."""

import json

import pytest
from typer.testing import CliRunner

from autosolver.cli.app import app
from autosolver.errors import InputError
from autosolver.game.words.lists.reader import parse_word_list, read_word_list
from autosolver.game.words.sources import WordSource

SOURCE = 'const answers=["cigar"];\nconst allowed=["aahed"];\n'


def test_a_hunspell_dictionary_gives_its_stems(tmp_path):
    (tmp_path / "en.dic").write_text("3\ncrane/SM\nslate/DSG\ncat/S\n")
    assert WordSource(allowed=tmp_path / "en.dic").lexicon(5).words == ("crane", "slate")


def test_a_hunspell_dictionary_is_in_the_encoding_that_its_affix_file_names(tmp_path):
    (tmp_path / "pl.aff").write_text("SET ISO8859-2\n")
    (tmp_path / "pl.dic").write_bytes("2\nżółty/X\nśnieg/O\n".encode("iso8859-2"))
    assert list(read_word_list(tmp_path / "pl.dic")) == ["żółty", "śnieg"]


def test_a_file_of_several_lists_names_them_and_one_can_be_picked(tmp_path):
    (tmp_path / "words.js").write_text(SOURCE)
    with pytest.raises(InputError, match="answers, allowed"):
        read_word_list(tmp_path / "words.js")
    assert list(read_word_list(tmp_path / "words.js#answers")) == ["cigar"]
    with pytest.raises(InputError, match="no list named 'solutions'"):
        read_word_list(tmp_path / "words.js#solutions")


def test_a_list_that_is_picked_is_not_written_over(tmp_path):
    (tmp_path / "words.js").write_text(SOURCE)
    line = ["bench", f"--allowed={tmp_path}/words.js#answers", f"--paths={tmp_path}/words.js"]
    with pytest.raises(InputError, match="written over"):
        CliRunner().invoke(app, line, catch_exceptions=False)


@pytest.mark.parametrize(
    "text",
    [
        "Mar 4 2022 Day 258 BRINE\nMar 5 2022 Day 259 CLOTH",
        "2022-03-04,258,brine\n2022-03-05,259,cloth",
        "#258 BRINE (Friday, March 4, 2022)\n#259 CLOTH (Saturday, March 5, 2022)",
    ],
)
def test_dated_answers_give_their_words(text):
    assert list(parse_word_list(text)) == ["brine", "cloth"]


def test_excluded_words_are_allowed_but_not_expected(tmp_path):
    (tmp_path / "all").write_text("brine cloth crane")
    (tmp_path / "past").write_text("Mar 4 2022 Day 258 BRINE\nMar 5 2022 Day 259 CLOTH")
    line = ["suggest", f"--allowed={tmp_path}/all", f"--exclude={tmp_path}/past", "--json"]
    assert json.loads(CliRunner().invoke(app, line).stdout)["candidates"] == ["crane"]
    widened = json.loads(CliRunner().invoke(app, [*line, "crane:BGBGG"]).stdout)
    assert (widened["candidates"], widened["widened"]) == (["brine"], True)
    with pytest.raises(InputError, match="every answer"):
        WordSource(allowed=tmp_path / "past", excluded=tmp_path / "all").lexicon()
