"""Daemons and their tools, which `make test` unpacks under build/ if the system lacks them."""
import os
import pathlib
import shutil

import pytest

from wire import ROOT

UNPACKED = pathlib.Path(os.environ.get("ARCADE_PROGRAMS", ROOT / "build/programs")).resolve()


def add_to_path():
    os.environ["PATH"] += f":/usr/sbin:/usr/local/sbin:{UNPACKED}/bin"


def need(name):
    """The path of that program. Without it the test is skipped, with the reason."""
    if found := shutil.which(name):
        return found
    note = UNPACKED / f"{name}.missing"
    reason = note.read_text().strip() if note.exists() else "`make test` would fetch it"
    return pytest.skip(f"{name} is not installed: {reason}")
