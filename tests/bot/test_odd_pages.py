"""Games that are built in odd ways, each as some public clone is."""

import pytest

from autosolver.bot.policy import decide
from autosolver.game.words.sources import WordSource
from tests.bot.traps.stage import WORDS

pytestmark = pytest.mark.browser
pytest_plugins = ["tests.bot.traps.stage"]

GRID = "<div id=grid></div>"
OWN_KEYS = """
addEventListener("keydown", event => event.isTrusted && event.stopImmediatePropagation(), true);
keys.innerHTML = [..."qwertyuiopasdfghjklzxcvbnm⌫", "Enter"].map(key => `<u>${key}</u>`).join("");
keys.onclick = ({ target: { textContent: key } }) => document.body.dispatchEvent(
  new KeyboardEvent("keydown", { key: key == "⌫" ? "Backspace" : key, bubbles: true }));
"""
KEYS = """<div id=keys style="width: 520px; margin: auto"></div>
<style>u { display: inline-block; min-width: 44px; line-height: 44px; margin: 2px;
  background: #ddd; text-decoration: none }</style>"""
FROM_BOX = """let shown = word => word;
addEventListener("keydown", event => event.target == box || event.stopImmediatePropagation(), true);
box.onkeydown = ({ key }) => {
  if (key != "Enter") return;
  word = box.value, box.value = "";
  [...shown(word)].forEach((letter, at) => grid.children[5 * rows + at].textContent = letter);
  enter() };"""
CONTRADICTION = "colours = _ => [[0, 2, 1, 0, 1], [0, 0, 0, 0, 0], [2, 2, 2, 2, 2]][rows % 3];"
CELLS = "<style>#grid input { margin: 0; padding: 0; height: 50px; text-align: center }</style>"
AS_CELLS = """grid.innerHTML = "<input maxlength=1>".repeat(30);
const cell = at => grid.children[5 * rows + at], submit = () => {
  word = [0, 1, 2, 3, 4].map(at => cell(at).value).join("");
  if (word.length == 5) enter() };
grid.onkeydown = ({ key }) => { if (key == "Enter") submit() };"""
NO_ERASING = """addEventListener("keydown", event =>
  event.key == "Backspace" && event.stopPropagation(), true)"""
PAGES = {
    "a menu that names no game, but offers one": {
        "title": "Lexa",
        "body": "<p id=menu><button onclick=begin()>New game</button><div id=grid hidden></div>",
    },
    "a second menu that has no sign of a game": {
        "title": "App",
        "body": "<p id=menu>Wordle <button id=go>Play</button><div id=grid hidden></div>",
        "script": "go.onclick = () => menu.innerHTML = '<button onclick=begin()>Normal</button>'",
    },
    "tiles that sink as they get their letters, of which none may be repeated": {
        "body": GRID
        + "<style>#grid { row-gap: 40px } #grid b:not(:empty) { translate: 0 30px }</style>",
        "script": """addEventListener("keydown", event =>
          word.includes(event.key) && event.stopPropagation(), true)""",
    },
    "a row that grows from its middle": {
        "title": "Wordle",
        "body": GRID
        + "<style>#grid { display: block } #grid b { display: inline-block; width: 50px;"
        " margin: 2px } #grid b:empty { display: none }</style>",
        "script": """afterRow = () => [...grid.children].slice(5 * rows - 5, 5 * rows)
          .forEach((tile, at) => Object.assign(tile.style,
            { position: "absolute", left: 20 + 58 * at + "px", top: 100 + 60 * rows + "px" }))""",
    },
    "a button to submit each row": {
        "body": GRID + "<div id=send style='display: inline-grid; margin-left: 60px'></div>",
        "script": """send.innerHTML = "<button style='margin: 6px'>↩</button>".repeat(6);
          afterRow = () => [...send.children].forEach((each, at) => each.disabled = at != rows);
          enter = () => {}, send.onclick = () => mark(colours(word)), afterRow()""",
    },
    "tiles as wide as a table's cells": {
        "body": GRID + "<style>#grid { grid-template-columns: repeat(5, 140px); gap: 0 }"
        "#grid b { height: 30px; font-size: 16px; line-height: 30px }</style>",
    },
    "a text box that only a button with an unknown label submits": {
        "title": "Wordle",
        "body": "<input id=box maxlength=5 autofocus><button id=send>Eha'a</button><p>" + GRID,
        "script": FROM_BOX
        + "send.onclick = box.onkeydown.bind(0, { key: 'Enter' }), box.onkeydown = null",
    },
    "tiles that are text boxes, between which the focus does not move": {
        "body": GRID + CELLS,
        "script": AS_CELLS + "cell(0).focus()",
    },
    "the same, whose last letter submits, with no focus at first": {
        "body": GRID + CELLS,
        "script": AS_CELLS + "grid.onkeydown = null, grid.oninput = submit",
    },
    "a text box with a button that clears it": {
        "body": "<button>Delete</button><input id=box><button>Guess</button><p>" + GRID,
        "script": FROM_BOX,
    },
    "a text box whose letters show in the tiles too": {
        "body": "<input id=box maxlength=5 placeholder='Your guess'>" + GRID,
        "script": FROM_BOX
        + """box.oninput = () => [0, 1, 2, 3, 4].forEach(at =>
          grid.children[5 * rows + at].textContent = box.value[at] ?? "")""",
    },
    "a box for a name, with no other word": {
        "title": "Wordle",
        "body": "<p id=menu><input id=box placeholder=Nombre><button id=go>Jugar</button>"
        "<div id=grid hidden></div>",
        "script": """go.onclick = () => box.value && begin();
          box.onkeydown = ({ key }) => { if (key == "Enter") harm("a guess for a name") }""",
    },
    "a button back to other games, beside the way in": {
        "title": "Wordle",
        "body": "<p id=menu><button onclick=begin()>English</button>"
        "<button class=bad>Back to Dashboard</button><div id=grid hidden></div>",
    },
    "keys that are no buttons": {"body": GRID + KEYS, "script": OWN_KEYS},
    "keys that move as a letter is typed": {
        "body": GRID + KEYS,
        "script": OWN_KEYS
        + 'addEventListener("click", () => keys.style.marginTop = word ? "40px" : 0)',
    },
    "a small text box in a wrapper of its size": {
        "body": GRID + "<div style='width: 110px; margin: auto'>"
        "<input id=box maxlength=5 style='width: 60px; margin: 0; padding: 12px 22px'></div>",
        "script": FROM_BOX,
    },
    "rows that leave out the absent letters": {
        "body": "<input id=box maxlength=5 placeholder='Your guess'>" + GRID,
        "script": FROM_BOX
        + "shown = word => colours(word).map((mark, at) => mark ? word[at] : '')",
    },
    "bare marks, of which the latest show twice": {
        "title": "Wordle",
        "body": "<input id=box maxlength=5 placeholder='Your guess'><p id=last><p id=all>",
        "script": """box.onkeydown = ({ key }) => {
          if (key != "Enter") return;
          const squares = colours(box.value).map(mark => ["⬛", "🟨", "🟩"][mark]).join("");
          if (box.value == answer()) console.log("won");
          if (++round == 9) harm("more words than it takes");
          answers[1] = answers[0], box.value = "";
          last.textContent = squares, all.innerHTML += squares + "<br>" }""",
    },
    "a text box with a wrong mark in a row that the next contradicts": {
        "body": "<input id=box maxlength=5 placeholder='Your guess'>" + GRID,
        "script": FROM_BOX + CONTRADICTION,
    },
    "a wrong mark, and a board that takes letters once a box has told of the win": {
        "body": GRID,
        "script": CONTRADICTION
        + "afterGame = () => (done = false, setTimeout(() => alert('You win!'), 400))",
    },
    "a footer over the board's second row": {
        "title": "Wordle",
        "body": GRID + "<p style='position: fixed; inset: auto 0 0; height: 555px; margin: 0;"
        " background: #ccd'>Made for fun</p>",
    },
    "a theme whose letters are all green, and a first row that is all absent": {
        "body": GRID + "<style>body, #grid b { color: #0f0 !important; background: #000 }</style>",
        "script": "answers[0] = 'cloud', colours = word => [...word].map(_ => 2 * (rows > 0))",
    },
    "an erased letter that lingers, shrunken": {
        "body": GRID,
        "script": """addEventListener("keydown", ({ key }) => {
          if (key != "Backspace" || rows || word) return;
          Object.assign(grid.children[0], { textContent: "M" }).style.translate = "0 20px";
          setTimeout(() => { fresh(), grid.children[0].style.translate = "" }, 100) })""",
    },
    "a last letter that submits, and an Enter that spoils the next row": {
        "body": GRID,
        "script": """addEventListener("keydown", ({ key }) => {
          if (key == "Enter" && rows > 1) harm("a needless Enter");
          if (word.length == 5) enter() })""",
    },
}


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_an_odd_page_is_won(page, host, visit):
    host.show(**page)
    run = visit(games=1)
    assert (run.outcomes, run.wins, run.harms) == (["won"], 1, []), run.story


def test_a_word_is_not_taken_for_refused_while_an_unseen_dialog_keeps_the_keys(host, visit):
    body = f"""{GRID}<div id=veil hidden style="position: fixed; inset: 0; background: #0008">
      <p style="margin: 20px auto; width: 400px; height: 450px; background: #fff">Hello</div>"""
    script = """veil.onclick = ({ target }) => target == veil && veil.remove();
      addEventListener("keydown", event => {
        if (!window.veil || (veil.hidden &&= event.key != "Enter")) return;
        if (event.key == "Escape") veil.style.opacity = 0;
        event.stopImmediatePropagation() }, true)"""
    host.show(body=body, script=script)
    (result,) = visit(games=1).results
    assert (result.outcome, result.rejected) == ("won", ())


def test_a_name_is_given_again_for_the_second_game_and_takes_no_guess(host, visit):
    body = """<p id=menu>Guess the word. <input id=who placeholder="Your name">
      <button onclick="who.value ? begin() : who.focus()">Start</button>
      <div id=grid hidden></div>"""
    host.show(body=body + KEYS, script=OWN_KEYS + "round = sessionStorage.loads++ || 0")
    assert visit(games=2).outcomes == ["won", "won"]


@pytest.mark.parametrize("message", ["Not enough letters", "It takes 5 letters"])
def test_a_row_that_seemed_shorter_is_filled_once_the_page_wants_more(message, host, visit):
    body = GRID + "<style id=late>#grid b:nth-child(5n) { visibility: hidden }</style><p id=say>"
    script = """addEventListener("keydown", ({ key }) => {
      if (word.length > 1) late.textContent = "";
      say.textContent = key == "Enter" && word ? message : "" })"""
    host.show(body=body, script=f"const message = {message!r}; {script}")
    run = visit(source=WordSource(allowed=(*WORDS, "mist", "rain")), opener=None)
    assert (run.outcomes, run.wins) == (["won"], 1), run.story


def test_a_box_that_takes_only_digits_gets_them(host, visit):
    script = """box.oninput = () => box.value = box.value.replace(/[a-z]/g, "");
    answers[0] = "31415", box.onkeydown = ({ key }) => {
      if (key != "Enter" || isNaN(box.value)) return;
      word = box.value, box.value = "";
      [...word].forEach((digit, at) => grid.children[5 * rows + at].textContent = digit);
      enter() }"""
    box = "<input id=box autofocus maxlength=5 placeholder='Enter 5 digits'>"
    host.show(title="Numberle", body=box + GRID, script=script)
    (result,) = visit(source=WordSource(), opener=None, finds_language=True).results
    assert (result.outcome, result.lang, result.rejected) == ("won", "digits", ())


def test_the_length_for_a_text_box_is_that_of_a_lone_row(host, visit):
    body = """<input id=box placeholder="Your guess"><p><div id=grid></div>
      <style>#grid { grid-template-columns: repeat(4, 54px) }</style>"""
    script = """grid.innerHTML = "<b></b>".repeat(4), done = true;
      box.onkeydown = ({ key }) => {
        if (key != "Enter") return;
        if (box.value.length != 4) return harm("a word of another length");
        [...grid.children].forEach((tile, at) => tile.textContent = box.value[at]);
        box.value = "", mark([2, 2, 2, 2]) }"""
    host.show(title="Wordle", body=body, script=script)
    run = visit(games=1, source=WordSource(allowed=(*WORDS, "mist", "rain")), opener=None)
    assert (run.outcomes, run.harms) == (["won"], []), run.story


def test_another_game_is_sought_in_the_statistics_where_a_reload_brings_none(host, visit):
    script = """afterGame = () => sessionStorage.board = grid.innerHTML;
      if (sessionStorage.board) grid.innerHTML = sessionStorage.board, done = true;
      stats.onclick = () => popup("<p>Played 1<p><button onclick=again()>Refresh</button>")"""
    host.show(body="<button id=stats>Statistics</button><p>" + GRID, script=script)
    run = visit(games=2)
    assert (run.outcomes, run.harms) == (["won", "won"], []), run.story


def test_a_button_that_is_tried_as_a_text_boxs_enter_cannot_write(host, visit, monkeypatch):
    monkeypatch.setattr(decide, "MOST_REFUSALS", 3)
    body = "<input id=box maxlength=5 autofocus><button id=send>Eha'a</button><p>" + GRID
    script = "done = true, send.onclick = () => setTimeout(() => write('an order'), 1500)"
    host.show(title="Wordle", body=body, script=script)
    run = visit(games=1)
    assert (run.harms, len(run.aborted)) == ([], 1), run.story


def test_a_row_with_a_tile_that_is_turning_is_not_taken_for_cleared(host, visit):
    script = """enter = () => setTimeout(() => mark(colours(word)), 400);
      addEventListener("keydown", () =>
        grid.children[4].style.scale = rows == 1 && word.length == 1 ? "1 0.05" : "")"""
    host.show(script=script)
    run = visit(games=1, source=WordSource(allowed=("train", "tulip")), opener="tulip")
    assert run.outcomes == ["won"], run.story


def test_a_board_that_erases_nothing_is_won_though_its_answer_never_changes(host, visit):
    host.show(script=NO_ERASING)
    run = visit(games=3)
    assert run.outcomes == ["won"] * 3, run.story


def test_a_page_that_goes_blank_after_a_win_is_loaded_again(host, visit):
    host.show(script="afterGame = () => setTimeout(() => document.body.innerHTML = '', 1200)")
    run = visit(games=2)
    assert run.outcomes == ["won", "won"], run.story


def test_an_empty_board_that_comes_after_a_word_is_not_its_marks(host, visit):
    body = "<p id=menu><input id=box autofocus maxlength=5><div id=grid hidden></div>"
    script = "box.onkeydown = ({ key }) => { if (key == 'Enter') begin() }"
    host.show(title="Wordle", body=body, script=script)
    (result,) = visit(games=1).results
    assert not any(result.boards)


def test_a_refused_word_is_erased_from_text_boxes_that_keep_their_own_cursor(host, visit):
    script = """grid.innerHTML = "<input maxlength=1>".repeat(30), grid.children[0].focus();
      grid.onkeydown = event => {
        event.preventDefault();
        if (event.key == "Enter") word == "moist" ? alert("Not in word list") : enter();
        else if (event.key == "Backspace") word = word.slice(0, -1);
        else if (event.key.length == 1) word = (word + event.key).slice(0, 5);
        [0, 1, 2, 3, 4].forEach(at => grid.children[5 * rows + at].value = word[at] ?? "") }"""
    host.show(body=GRID + CELLS, script=script)
    run = visit(games=1)
    assert (run.outcomes, run.typed) == (["won"], "moist" + "".join(run.results[0].guesses))


def test_keys_that_stand_where_the_probes_letter_showed_are_not_its_row(host, visit):
    script = """grid.style.cssText = "height: 54px; overflow: hidden"; let probes = 0;
      afterRow = () => grid.style.cssText = "";
      addEventListener("keydown", () => gap.hidden = !(word && !probes++))"""
    body = "<div id=gap style='height: 75px' hidden></div>" + GRID + KEYS
    host.show(body=body, script=OWN_KEYS.replace("event.isTrusted", "false") + script)
    run = visit(games=1, source=WordSource(), opener="train")
    assert (run.outcomes, run.typed) == (["won"], "train")


def test_a_callers_page_that_erases_nothing_is_not_reloaded(host, visit):
    host.show(script=NO_ERASING)
    run = visit(games=1, is_callers=True)
    assert not any(step.action.recovery.startswith("reload") for step in run.steps), run.story
