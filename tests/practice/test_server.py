import http.client
import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from autosolver.errors import InputError
from autosolver.game.words.lexicon import Lexicon
from autosolver.game.words.sources import WordSource
from autosolver.practice import ledger
from autosolver.practice.dealer import common_words
from autosolver.practice.server import PracticeServer
from autosolver.practice.settings import NAMES

SOURCE = WordSource()


@pytest.fixture
def server():
    with PracticeServer(SOURCE) as running:
        yield running


def request(server, path, fields=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(server.url()).netloc, timeout=30)
    body = None if fields is None else json.dumps(fields)
    connection.request("POST" if body else "GET", path, body, headers)
    with connection.getresponse() as reply:
        return reply.status, reply.read()


def deal(server, query, finished=False):
    return json.loads(request(server, f"/deal?{query}", {"finished": finished})[1])


def report(server, number, guesses):
    game = {"number": number, "secrets": ["chair"], "guesses": guesses, "rejected": []}
    game |= {"marks": [[]], "outcome": None}
    request(server, "/report", {"kind": "guess", "detail": guesses[-1], "game": game})


def test_it_serves_its_own_files_on_loopback_and_nothing_else(server):
    assert urlsplit(server.url()).hostname == "127.0.0.1"
    sockets = psutil.Process().net_connections()
    port = urlsplit(server.url()).port
    assert {each.laddr.ip for each in sockets if each.laddr.port == port} == {"127.0.0.1"}
    assert [request(server, path)[0] for path in ("/", "/?theme=light", "/main.js")] == [200] * 3
    for path in ("/../server.py", "/%2e%2e/server.py", "/web/", "/server.py", "/..\\server.py"):
        assert request(server, path)[0] == 404
    assert request(server, "/", Host="example.invalid")[0] == 403


@pytest.mark.parametrize("fields", [[], {}, "x", {"kind": 1, "detail": 2, "game": {"number": "x"}}])
def test_a_malformed_report_is_refused(server, fields):
    assert request(server, "/report", fields)[0] == 400
    assert server.games == server.events == []


def test_a_seed_fixes_the_secrets_and_only_a_played_game_uses_one_up(server):
    first, again = deal(server, "seed=1"), deal(server, "seed=1&theme=light")
    assert first["secrets"] == again["secrets"]
    report(server, again["number"], ["crane"])
    series = [first, deal(server, "seed=1"), deal(server, "seed=1", finished=True)]
    assert len({game["secrets"][0] for game in series}) == 3
    with PracticeServer(SOURCE) as other:
        assert [deal(other, "seed=1", True)["secrets"] for _ in series] == [
            game["secrets"] for game in series
        ]
        assert deal(other, "seed=2")["secrets"] != first["secrets"]


def test_late_reports_do_not_undo_newer_ones_and_memory_is_bounded(server, monkeypatch):
    monkeypatch.setattr(ledger, "KEPT_GAMES", 3)
    for number in range(1, 6):
        report(server, number, ["crane", "moist"])
        report(server, number, ["crane"])
    assert [(game.number, len(game.guesses)) for game in server.games] == [(3, 2), (4, 2), (5, 2)]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"them": "light"}, "did you mean theme"),
        ({"drop": 2}, "<= 1.0 - at .*drop"),
        ({"dialog": ["help", "quiz"]}, "'quiz' - at .*dialog"),
        ({"length": 2}, "no words of 2 letters"),
        ({"lang": "xx"}, "unknown language"),
        ({"answers": ["chair", "tree"]}, "'tree' does not have 5 letters"),
        ({"boards": 2, "mode": "hard"}, "needs boards=1"),
    ],
)
def test_bad_settings_name_the_cause(server, settings, cause):
    with pytest.raises(InputError, match=cause):
        server.url(**settings)


def test_a_language_brings_its_alphabet_and_its_capitals(server):
    setup = json.loads(request(server, "/setup?lang=tr&length=3", {})[1])
    assert (setup["casing"], {"ı", "i", "ş"} <= set(setup["alphabet"])) == ("tr", True)


def test_a_port_in_use_is_bad_input(server):
    taken = PracticeServer(port=urlsplit(server.url()).port)
    with pytest.raises(InputError, match="cannot listen"), taken:
        pass


def test_secrets_are_common_and_inoffensive():
    words = common_words(SOURCE.lexicon(5))
    assert len(words) > 1000
    assert {"chair", "grape"} <= set(words)
    assert not {"aahed", "whore"} & set(words)
    assert common_words(Lexicon.of({"aaa": 1, "bbb": 1}, answers=["ccc"])) == ["ccc"]


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parents[2] / "docs/practice.md").read_text(encoding="utf-8")
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", manual, re.MULTILINE))
    assert set(NAMES) <= set(re.findall(r"\w+", first_cells))
