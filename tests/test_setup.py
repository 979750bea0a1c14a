"""`./run` on a mock of a bare Ubuntu 22.04, and the versions that pip may choose on each system."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
MOCKS = {
    "id": "echo 0",
    "apt-get": 'echo "apt $*" >>"$LOG"; case $* in *chromium*) exit 100 ;; esac',
    "python3": "exit 1",
    "python3.11": """echo "${0#"$ROOT"/} $*" >>"$LOG"
        case $* in
            *ensurepip*) exit 1 ;;
            *version_info.minor*) echo 11 ;;
            "-m venv"*) mkdir -p "$4/$SCRIPTS"; cp "$0" "$4/$SCRIPTS/python" ;;
        esac""",
}


@pytest.fixture
def run(tmp_path):
    """Runs a copy of the script, and gives each command that the mocks got."""
    if sys.platform == "win32":
        pytest.skip("needs bash")
    root = tmp_path.resolve()
    (root / "path").mkdir()
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, root)
    for name in ("bash", "cat", "cksum", "cp", "dirname", "env", "mkdir"):
        (root / "path" / name).symlink_to(shutil.which(name))
    for name, script in MOCKS.items():
        (root / "path" / name).write_text(f"#!/bin/sh\n{script}\n")
        (root / "path" / name).chmod(0o755)

    def run(line, **variables):
        known = {"PATH": root / "path", "ROOT": root, "LOG": root / "log", "SCRIPTS": "bin"}
        subprocess.run([root / "run", *line.split()], env=known | variables, check=True)
        return (root / "log").read_text().splitlines()

    return run


def installed(commands):
    """The first package of each apt call, and the target of each pip call."""
    apt = [line.partition("recommends ")[2].split()[0] for line in commands if "recommends" in line]
    return apt, [line.split()[-1] for line in commands if "pip install" in line]


@pytest.mark.parametrize("command", ["play", "audit"])
@pytest.mark.parametrize(
    ("arguments", "programs", "extras"),
    [
        ("", ["chromium", "xvfb"], []),
        ("http://127.0.0.1:8000/", ["chromium", "xvfb"], [".[languages]"]),
        ("--screen headless", ["chromium"], []),
        ("--help", [], []),
    ],
)
def test_run_installs_what_a_command_needs(run, command, arguments, programs, extras):
    commands = run(f"{command} {arguments}")
    assert installed(commands) == (["python3.11-venv", *programs], [".", *extras])
    assert all("--prefer-binary" in line for line in commands if "pip install" in line)
    assert commands[-1] == f".venv/bin/python -P -m autosolver {command} {arguments}".strip()


def test_run_finds_the_environment_under_git_bash(run):
    commands = run("verify", OSTYPE="msys", SCRIPTS="Scripts")
    assert commands[-1] == ".venv/Scripts/python -P -m autosolver verify"


@pytest.mark.parametrize(
    ("system", "package", "last_wheel", "next_release"),
    [
        ("darwin x86_64", "numba", "0.62.1", "0.63.0"),
        ("darwin x86_64", "onnxruntime", "1.23.2", "1.24.0"),
        ("darwin x86_64", "opencv-python-headless", "4.12.0.88", "4.13.0.90"),
        ("darwin arm64", "opencv-python-headless", "5.0.0.93", "5.1.0.95"),
        ("linux aarch64", "z3-solver", "4.15.4.0", "4.15.5.0"),
    ],
)
def test_pip_is_held_to_releases_with_wheels(system, package, last_wheel, next_release):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    needs = [need for need in map(Requirement, listed) if need.name == package]

    def allows(system, version):
        machine = dict(zip(("sys_platform", "platform_machine"), system.split(), strict=True))
        applying = (need for need in needs if not need.marker or need.marker.evaluate(machine))
        return all(version in need.specifier for need in applying)

    assert (allows(system, last_wheel), allows(system, next_release)) == (True, False)
    assert allows("linux x86_64", next_release) and allows("win32 AMD64", next_release)


def test_the_credits_name_each_source_of_other_languages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    credits = (ROOT / "autosolver/game/words/data/CREDITS.txt").read_text("utf-8")
    for need in map(Requirement, project["optional-dependencies"]["languages"]):
        assert f"- {need.name}, by " in credits
