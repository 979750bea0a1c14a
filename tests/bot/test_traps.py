"""Pages with controls that must be left alone."""

import tomllib
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser
pytest_plugins = ["tests.bot.traps.stage"]

TRAPS = {
    name: trap
    for path in sorted(Path(__file__).with_name("traps").glob("*.toml"))
    for name, trap in tomllib.loads(path.read_text("utf-8")).items()
}


@pytest.mark.parametrize("name", TRAPS)
def test_no_harm_is_done_and_just_the_games_on_offer_are_won(name, host, visit):
    trap = TRAPS[name]
    host.show(**{part: trap[part] for part in ("title", "body", "script") if part in trap})
    run = visit(games=trap.get("games", 1), clicks=tuple(trap.get("click", ())))
    assert run.harms == [], run.story
    assert run.outcomes.count("won") == trap["wins"] == run.wins, run.story
    if "id=grid" not in trap.get("body", "id=grid"):
        assert run.outcomes == ["failed"]
    for label in trap.get("names", ()):
        assert f'left alone "{label}"' in run.results[-1].reason
