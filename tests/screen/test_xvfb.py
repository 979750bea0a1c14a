"""What is said where a private display cannot be had."""

import os
import shutil

import pytest

from autosolver.errors import MachineError

xvfb = pytest.importorskip("autosolver.screen.xvfb", reason="Xlib is installed only on Linux")


def test_fedora_is_not_advised_to_use_apt(monkeypatch, tmp_path):
    monkeypatch.setattr(shutil, "which", {"dnf": "/usr/bin/dnf"}.get)
    with pytest.raises(MachineError, match="`sudo dnf install xorg-x11-server-Xvfb`"):
        xvfb.PrivateDisplay(tmp_path, (200, 200))


def test_a_read_only_socket_folder_is_noticed_before_xvfb_is_started(monkeypatch, tmp_path):
    monkeypatch.setattr(shutil, "which", {"Xvfb": "no-such-program"}.get)
    monkeypatch.setattr(xvfb, "_SOCKETS", tmp_path)
    monkeypatch.setattr(os, "access", lambda path, mode: (path, mode) != (tmp_path, os.W_OK))
    with pytest.raises(MachineError, match=r"read-only.*WSL2.*--screen headless"):
        xvfb.PrivateDisplay(tmp_path, (200, 200))
