"""What every command promises: its flags, its JSON fields, its help and its messages."""

import os
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
import typer

from autosolver.cli.app import app
from tests.lab.support import FAMILY, PROBES, run

FIXTURES = Path(__file__).parents[2] / "fixtures"
WORDS = "allowed answers lang"
LISTS = f"{WORDS} exclude"
RULES = "rule hard ultra-hard"
BROWSER = "screen browser browser-arg"
SWEEP = "opener openers top rows paths csv jobs scheduler journal"
KEPT = (
    f"{LISTS} length {RULES} {BROWSER} games record browser-profile profile no-learn strategy "
    "opener seed json click time-limit opening step pixels-only"
)

# Scripts rely on these names. Add to them, and never take one away.
FLAGS = {
    "": "version install-completion show-completion",
    "play": f"{KEPT} attach watch saved",
    "sites": "json",
    "sites add": KEPT,
    "sites show": "json",
    "sites forget": "",
    "audit": f"{LISTS} length {BROWSER} games time-limit record browser-profile click profile "
    "no-learn json step pixels-only",
    "history": "report json",
    "label": f"{WORDS} out profile json",
    "replay": f"{WORDS} report profile json",
    "read": f"{WORDS} guesses annotate check profile json clipboard report",
    "suggest": f"{LISTS} length {RULES} anagram rows all strategy opener seed profile json "
    "pattern has avoid refused interactive boards smtlib opening "
    "target lies",
    "calibrate": f"{BROWSER} marks name replace allowed lang json",
    "doctor": f"{BROWSER} allowed lang json",
    "verify": f"{WORDS} length target json",
    "bench": f"{LISTS} length {RULES} {SWEEP} strategy targets games host-rule boards adversarial "
    "misreads one-misread unknown-colours seed plot json tree opening target commutative lies",
    "optimize": f"{LISTS} length {RULES} {SWEEP} objective width json tree target opening "
    "best-opening adversarial",
    "review": f"{LISTS} {RULES} answer rows profile target json",
    "pack": "format length header unpack json",
    "practice": "",
    "practice web": f"{LISTS} length port seed json",
    "practice terminal": f"{LISTS} length {RULES} resume pocket mono strategy seed",
    "practice conundrum": f"{LISTS} length seconds seed",
}
FIELDS = {
    "replay games/won": "outcome guesses rejected boards seconds matches",
    "read screenshots/dark.png": "file status boards problems",
    "suggest crane:BBBBB": "status guess candidates widened conflict reason remedies alternatives",
    "calibrate screenshots/dark.png": "name file swatches",
    "bench --allowed LIST": "strategy opener games total mean worst failed distribution hardest "
    "versus seconds seed lexicon_hash targets_hash",
    "optimize --allowed LIST": "opener total mean worst proven answers seconds",
    "review crane pivot": "game number guess marks words_before words_left likeliest best skill "
    "luck why",
    "pack LIST OUT": "words bytes",
}


def commands(command=None, name=""):
    command = command or typer.main.get_command(app)
    found = {name: command}
    for word, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{name} {word}".strip())
    return found


def flags_of(command):
    return {flag for parameter in command.params for flag in parameter.opts if flag[0] == "-"}


def test_every_flag_is_pinned():
    pinned = {name: {f"--{flag}" for flag in flags.split()} for name, flags in FLAGS.items()}
    assert {name: flags_of(command) for name, command in commands().items()} == pinned


@pytest.mark.parametrize("line", FIELDS)
def test_json_fields_are_pinned(line, tmp_path, monkeypatch):
    monkeypatch.chdir(FIXTURES)
    files = {"LIST": tmp_path / "words.txt", "OUT": tmp_path / "out.bin"}
    files["LIST"].write_text("\n".join([*FAMILY, *PROBES]))
    ran = run(*(files.get(word, word) for word in line.split()), "--json")
    assert set(FIELDS[line].split()) <= set(ran.lines[0])


@pytest.mark.parametrize("name", FLAGS)
def test_every_help_has_an_example_of_real_flags(name):
    ran = run(*name.split(), "--help")
    example = shlex.split(ran.out.partition("Example: ")[2].partition("\n\n")[0])
    line = " ".join(example[1:])
    assert (ran.code, example[0], line.startswith(name)) == (0, "autosolver", True)
    shown = max((other for other in FLAGS if line.startswith(other)), key=len)
    assert {word for word in example if word.startswith("--")} <= flags_of(commands()[shown])


@pytest.mark.parametrize("name", ["", "play", "practice web"])
def test_help_imports_nothing_heavy(name):
    words = [sys.executable, "-X", "importtime", "-m", "autosolver", *name.split(), "--help"]
    log = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    heavy = {"numpy", "cv2", "z3", "numba", "PIL", "jinja2", "mss", "rich"}
    heavy |= set() if name else {"pydantic"}  # Typer needs it to get as far as a command
    assert ("typer" in imported, imported & heavy) == (True, set())


@pytest.mark.parametrize("name", ["", "sites", "practice"])
def test_no_summary_in_a_list_of_commands_is_cut_short(name):
    assert "...\n" not in run(*name.split(), "--help").out.partition("Commands:")[2]


def test_a_reader_that_closes_its_pipe_gets_no_traceback():
    words = [sys.executable, "-m", "autosolver", "suggest", "crane:BYGBB", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_the_version_is_the_installed_one():
    assert run("--version")[:2] == (0, f"autosolver {version('autosolver')}\n")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("re", "read replay review"),
        ("play --ga", "--games"),
        ("play --screen p", "private"),
        ("practice t", "terminal"),
    ],
)
def test_the_shell_completes_commands_flags_and_choices(command, typed, offered):
    asked = {
        "_AUTOSOLVER_COMPLETE": "complete_bash",
        "COMP_WORDS": f"autosolver {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert sorted(command(env=os.environ | asked).stdout.split()) == offered.split()


@pytest.mark.parametrize(
    ("module", "line", "packages", "extra"),
    [
        ("matplotlib", "bench --plot runs.png", "matplotlib", "lab"),
        ("distributed", "bench --games 1 --scheduler 127.0.0.1:1", "dask[distributed]", "cluster"),
    ],
)
def test_a_missing_extra_names_its_install_command(monkeypatch, module, line, packages, extra):
    monkeypatch.setitem(sys.modules, module, None)
    ran = run(*line.split())
    assert ran.code == 3
    assert f'pip install "{packages}>=' in ran.err and f'pip install ".[{extra}]"' in ran.err


@pytest.mark.parametrize(
    ("settings", "printed"),
    [
        ({"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}, "кошка".encode()),
        ({"PYTHONIOENCODING": "cp1252"}, "кошка".encode("ascii", "backslashreplace")),
    ],
)
def test_any_alphabet_is_printed_whatever_the_code_page(tmp_path, settings, printed):
    (tmp_path / "words.txt").write_text("кошка", "utf-8")
    words = [sys.executable, "-m", "autosolver", "suggest", "--allowed", tmp_path / "words.txt"]
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    done = subprocess.run(words, capture_output=True, env=inherited | settings)
    assert (done.returncode, printed in done.stdout) == (0, True)


def test_running_out_of_memory_is_a_message(monkeypatch):
    monkeypatch.setattr("autosolver.lab.trees.Search", lambda *_, **__: bytearray(2**62))
    ran = run("optimize", "--opener", "crane", "--rows", 9)
    assert (ran.code, "out of memory" in ran.err) == (3, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
@pytest.mark.parametrize("limit_kb", [200_000, 260_000, 330_000])
def test_too_low_a_memory_limit_is_a_message(limit_kb):
    line = f"ulimit -v {limit_kb}; {shlex.quote(sys.executable)} -m autosolver read dark.png"
    folder = FIXTURES / "screenshots"
    done = subprocess.run(line, shell=True, capture_output=True, text=True, cwd=folder)
    assert (done.returncode, done.stdout) == (3, "")
    assert done.stderr.startswith("error: out of memory")
    assert f"`ulimit -v` allows {limit_kb * 1.024e-3:.0f} MB" in done.stderr


@pytest.mark.parametrize(
    "place",
    [
        "type('Term', (), {'__del__': stop})()",
        "ctypes.pythonapi.Py_IsInitialized(type('Term', (), {'_as_parameter_': property(stop)})())",
    ],
)
def test_a_signal_within_a_destructor_or_a_foreign_call_ends_the_command(place):
    code = f"""
import ctypes, signal, time
from autosolver.cli.app import app, main
stop = lambda _: signal.raise_signal(signal.SIGTERM)
@app.command()
def work():
    {place}
    for _ in range(2000):
        time.sleep(0.01)
main()
"""
    done = subprocess.run([sys.executable, "-c", code, "work"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "")
