"""Replay files: verify, cast and --open."""
import json
import os
import pty
import subprocess

import pyte
import pytest

from wire import DEADLINE, ROOT, SERVER, lose_at_snake, run_server

RELEASED = sorted((ROOT / "tests/released").glob("*.replay"))
SAMPLE = (ROOT / "tests/games/golden/slasher.replay").read_text()
LINES = SAMPLE.splitlines(keepends=True)


def verify(tmp_path, text):
    (tmp_path / "run.replay").write_bytes(text if isinstance(text, bytes) else text.encode())
    return run_server("verify", tmp_path / "run.replay")


def test_every_released_replay_still_verifies():
    result = run_server("verify", *RELEASED)
    assert result.returncode == 0 and result.stdout.count(": ok: ") == len(RELEASED) == 7


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE.replace("\n", "\r\n"),
        "\ufeff" + SAMPLE,
        "\n" + SAMPLE.replace("\n", " \n\n"),
        SAMPLE.rstrip(),
        "".join(json.dumps(json.loads(line)) + "\n" for line in LINES),
        SAMPLE.replace("\n", "\r"),
        "".join(json.dumps(json.loads(line), sort_keys=True) + "\n" for line in LINES),
        "".join(json.dumps(json.loads(line), sort_keys=True, indent=2) + "\n" for line in LINES),
    ],
    ids=[
        "crlf",
        "byte-order mark",
        "blank lines",
        "no last newline",
        "spaces",
        "cr",
        "sorted",
        "jq -S",
    ],
)
def test_a_file_that_has_travelled_gives_the_same_result(tmp_path, text):
    assert verify(tmp_path, text).stdout == verify(tmp_path, SAMPLE).stdout != ""


@pytest.mark.parametrize(
    "text, line, cause",
    [
        ("", 1, "empty"),
        ("".join(LINES[:-1]), len(LINES) - 1, "cut short"),
        (SAMPLE[:-20], len(LINES), "cut short"),
        ("".join(LINES[:3] + LINES[4:]), 4, "missing"),
        (SAMPLE.replace('"golden"', '"silver"'), 1, "edited"),
        (
            "".join(LINES[:-1]) + LINES[-1].replace('"scores":[', '"scores":[1'),
            len(LINES),
            "claims",
        ),
        (SAMPLE + LINES[-1], len(LINES) + 1, "after the result"),
        (LINES[0] + '{"tick":648001}\n', 2, "too long"),
        (SAMPLE.replace('"format":1', '"format":2'), 1, "newer"),
        (SAMPLE.replace('"rules":1', '"rules":9'), 1, "newer"),
        (SAMPLE.encode("utf-16"), 1, "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_bad_file_is_refused_with_its_line_and_cause(tmp_path, text, line, cause):
    result = verify(tmp_path, text)
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert f"run.replay: line {line}: " in result.stderr and cause in result.stderr


def test_one_bad_file_fails_the_lot_but_all_are_checked(tmp_path):
    result = run_server("verify", tmp_path / "absent", tmp_path, RELEASED[0])
    assert result.returncode == 1 and ": ok: " in result.stdout
    assert "No such file" in result.stderr and "folder" in result.stderr
    assert run_server("verify").returncode == run_server("cast", "a", "b").returncode == 2


def test_a_long_file_shows_progress_on_a_terminal_only(tmp_path):
    assert verify(tmp_path, SAMPLE.replace("\n", "\n" * 5000)).stderr == ""
    reader, terminal = pty.openpty()
    subprocess.run([SERVER, "verify", tmp_path / "run.replay"], stderr=terminal, timeout=DEADLINE)
    assert b"%" in os.read(reader, 4096)
    os.close(reader)
    os.close(terminal)


def test_a_cast_ends_on_the_last_screen(arcade, tmp_path):
    ada = arcade.peer()
    saved = lose_at_snake(ada)
    (tmp_path / "run.replay").write_text(ada.ok("download", run=saved["run"])["replay"])
    header, *events = map(
        json.loads, run_server("cast", tmp_path / "run.replay").stdout.splitlines()
    )
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(text for _, _, text in events))
    shown = {(x, y): glyph for y, row in enumerate(screen.display) for x, glyph in enumerate(row)}
    assert shown == {place: ada.screen.get(place, " ")[0] for place in shown}
    assert events[-2][0] == ada.view["tick"] / ada.view["hz"]


def test_an_opened_file_is_a_run_that_reaches_no_board(arcade):
    arcade.start("--open", ROOT / "tests/released/snake-1.replay")
    ada = arcade.peer()
    ada.ok("open", run="file")
    ada.ok("seek", tick=10**6)
    assert ada.view["status"] == "lost"
    ada.ok("save")
    assert ada.ok("scores", game="snake", board="bot")["runs"] == []
