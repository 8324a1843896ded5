"""Gives each fuzzer its seeds and its past findings again, without libFuzzer."""
import os
import pathlib
import subprocess

import pytest

HERE = pathlib.Path(__file__).parent
BUILD = pathlib.Path(os.environ.get("ARCADE_BUILD", HERE.parent.parent / "build")).resolve()
KEPT = [
    f"{path.parent.name}/{path.name}"
    for fuzzer in sorted(HERE.glob("fuzz_*.c"))
    for path in sorted(HERE.glob(fuzzer.stem.removeprefix("fuzz_") + "/*"))
]


@pytest.mark.parametrize("kept", KEPT)
def test_a_fuzzer_finds_nothing_in(kept):
    path = HERE / kept
    program = BUILD / "tests" / "fuzz" / f"fuzz_{path.parent.name}"
    result = subprocess.run(
        [program, path], capture_output=True, text=True, errors="replace", timeout=60
    )
    assert result.returncode == 0, result.stderr[-4000:]
