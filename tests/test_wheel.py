"""The wheel holds all that the product reads, and works with no checkout beside it."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SHIPPED = {"autosolver": "autosolver", "calibration": "autosolver/calibration"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the sources in `source`, and the wheel that is built of it unpacked in `wheel`."""
    folder = tmp_path_factory.mktemp("build")
    source = folder / "source"
    for name in SHIPPED:
        shutil.copytree(
            ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, source]
    built = subprocess.run(build, capture_output=True, text=True, cwd=folder)
    assert built.returncode == 0, built.stdout + built.stderr
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "wheel")
    return folder


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix() for path in files if path.suffix != ".pyc"}


def test_the_wheel_holds_every_source_and_data_file_and_no_other(folder):
    expected = {
        f"{place}/{file}"
        for name, place in SHIPPED.items()
        for file in files_in(folder / "source" / name)
    }
    packed = files_in(folder / "wheel")
    assert {file for file in packed if ".dist-info/" not in file} == expected
    assert any(file.endswith("/LICENSE") for file in packed)


def test_the_wheel_finds_its_own_lexicon_letters_and_profiles(folder):
    code = "from autosolver.cli import app; import sys; print(app, file=sys.stderr); app.main()"
    shot = ROOT / "fixtures/screenshots/dark.png"
    words = [sys.executable, "-c", code, "suggest", shot, "--profile", "green-yellow", "--json"]
    environment = os.environ | {"PYTHONPATH": str(folder / "wheel")}
    done = subprocess.run(words, capture_output=True, text=True, cwd=folder, env=environment)
    assert str(folder / "wheel") in done.stderr
    assert json.loads(done.stdout)["candidates"]
