import importlib
import runpy
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

from autosolver.strategy.search import features, space
from autosolver.strategy.search.caching import _compiled


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Compiles a small function as a new process would, and tells whether it was in the cache."""
    (tmp_path / "doubling.py").write_text("def double(number):\n    return 2 * number\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")

    def was_cached():
        double = _compiled(importlib.import_module("doubling").double, (numba.int64,))
        del sys.modules["doubling"]
        assert double(21) == 42
        return bool(double.stats.cache_hits)

    return was_cached


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("kept", [0, 40])
def test_a_damaged_cache_is_made_again(start, tmp_path, files, kept):
    assert (start(), start()) == (False, True)
    (path,) = tmp_path.rglob(files)
    path.write_bytes(path.read_bytes()[:kept])
    assert (start(), start()) == (False, True)


def test_a_cache_whose_files_cannot_be_replaced_is_done_without(start, tmp_path):
    start()
    (path,) = tmp_path.rglob("*.nbi")
    path.unlink()
    path.mkdir()
    assert (start(), start()) == (False, False)


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache is elsewhere")
def test_no_folder_for_a_cache_is_needed(start, tmp_path, monkeypatch):
    (tmp_path / "__pycache__").write_text("not a folder")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "__pycache__"))
    assert (start(), start()) == (False, False)


def test_the_cache_is_keyed_on_constants_from_other_files(tmp_path, monkeypatch):
    """Numba keys it on the types of the arguments, and a space's type has the stamp."""
    changed = tmp_path / "space.py"
    changed.write_text(Path(space.__file__).read_text("utf-8").replace("1 << 28", "1 << 27"))
    stamps = [runpy.run_path(path)["_STAMP"] for path in (space.__file__, changed)]
    monkeypatch.setattr(features, "SET_BITS", 64)
    assert len({*stamps, runpy.run_path(space.__file__)["_STAMP"]}) == 3
    made = space.make_space(np.zeros((1, 5), np.uint8), np.ones(1, np.uint32), "", "", None)
    assert stamps[0] in str(numba.typeof(made))
