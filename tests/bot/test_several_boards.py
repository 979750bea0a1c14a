"""Pages with several boards, each built as some public clone is."""

import pytest

from autosolver.game.words.sources import WordSource

pytestmark = pytest.mark.browser
pytest_plugins = ["tests.bot.traps.stage"]

GRID = "<div id=grid></div>"
TWIN = """<div id=twin></div><style>
  #twin { display: inline-grid; grid-template-columns: repeat(5, 54px); gap: 5px; margin: 10px }
  #twin b { height: 50px; border: 2px solid #ccc; font: bold 28px/50px sans-serif }</style>"""
SMALL = "<style>#grid b, #twin b { height: 34px !important; line-height: 34px !important }</style>"


def test_boards_that_are_cut_off_are_no_win_though_those_in_sight_are_solved(host, visit):
    script = """const copy = () => twin.innerHTML = grid.innerHTML; copy();
      addEventListener("keydown", copy)"""
    body = f"""{GRID}{TWIN}<p style="position: fixed; inset: 315px 0 0; margin: 0;
      background: #ccd">Two more boards lie below</p>"""
    host.show(body=body, script=script)
    (result,) = visit(games=1).results
    assert (result.outcome, len(result.boards)) == ("unconfirmed", 2)


@pytest.mark.parametrize("later", ["'#6b6e70'", "''"], ids=["marked", "unmarked"])
def test_a_board_ends_at_its_winning_row_though_the_site_goes_on_filling_it(later, host, visit):
    script = f"""twin.innerHTML = grid.innerHTML;
      afterRow = afterGame = () => [...twin.children].slice(5 * rows - 5, 5 * rows)
        .forEach(tile => tile.style.background = rows == 1 ? "#538d4e" : {later});
      addEventListener("keydown", () => [...grid.children]
        .forEach((tile, at) => twin.children[at].textContent = tile.textContent))"""
    host.show(body=GRID + TWIN, script=script)
    (result,) = visit(games=1).results
    assert (result.outcome, len(result.boards[1])) == ("won", 1)


def test_boards_with_rows_to_spare_are_won_once_the_page_says_so(host, visit):
    script = """grid.innerHTML = twin.innerHTML = "<b></b>".repeat(50);
      addEventListener("keydown", () => twin.innerHTML = grid.innerHTML);
      afterGame = () => setTimeout(() => say.textContent = "You win!", 1500)"""
    host.show(body=f"<p id=say style='height: 20px'></p>{GRID}{TWIN}{SMALL}", script=script)
    run = visit(games=1)
    assert run.outcomes == ["won"], run.story


def test_boards_that_show_only_with_the_first_word_must_all_be_solved(host, visit):
    script = """done = true, twin.innerHTML = grid.innerHTML = "";
      const solved = new Set();
      box.onkeydown = ({ key }) => {
        if (key != "Enter") return;
        [grid, twin].forEach((board, at) => {
          if (solved.has(round = at)) return;
          if (box.value == answer()) solved.add(at);
          board.innerHTML += colours(box.value).map((mark, place) => `<b style="background:
            ${["#6b6e70", "#b59f3b", "#538d4e"][mark]}">${box.value[place]}</b>`).join("") });
        if (solved.size == 2) console.log("won");
        box.value = "" }"""
    box = "<input id=box maxlength=5 autofocus><p><style>div { vertical-align: top }</style>"
    host.show(
        title="Wordle", body=box + GRID + "<i style='margin: 50px'></i>" + TWIN, script=script
    )
    run = visit(games=1)
    assert (run.outcomes, run.wins, len(run.results[0].boards)) == (["won"], 1, 2), run.story


def test_a_solved_board_is_not_taken_for_one_that_no_word_fits(host, visit):
    script = """answers[0] = "jazzy", twin.innerHTML = grid.innerHTML = "<b></b>".repeat(15);
      afterRow = () => {
        [...twin.children].slice(0, 5).forEach(tile => tile.style.background = "#538d4e");
        done = rows == 3 };
      addEventListener("keydown", () => rows || [...grid.children]
        .forEach((tile, at) => twin.children[at].textContent = tile.textContent))"""
    host.show(body=GRID + TWIN, script=script)
    (result,) = visit(games=1, source=WordSource()).results
    assert (result.outcome, "More words fitted" in result.advice) == ("lost", True)


def test_praise_for_each_board_does_not_show_that_none_is_out_of_sight(host, visit):
    script = """grid.innerHTML = twin.innerHTML = "<b></b>".repeat(50);
      afterRow = afterGame = () => {
        [...twin.children].slice(0, 5).forEach(tile => tile.style.background = "#538d4e");
        alert("You guessed it!") };
      addEventListener("keydown", () => rows || [...grid.children]
        .forEach((tile, at) => twin.children[at].textContent = tile.textContent))"""
    host.show(body=GRID + TWIN + SMALL, script=script)
    (result,) = visit(games=1).results
    assert (result.outcome, len(result.guesses)) == ("unconfirmed", 2)
