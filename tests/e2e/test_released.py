"""The released programs, built from git history, each against today's other half."""
import fcntl
import json
import os
import subprocess

import pytest

from terminal import LEFT, PUZZLE, Terminal, failure_of, output_of, start
from wire import BUILD, ROOT, SERVER, lose_at_snake

RELEASES = ["a9b4047", "469b917"]


@pytest.fixture(scope="module", params=RELEASES)
def released(request):
    """The folder that has that release's programs."""
    folder = BUILD.parent / f"release-{request.param}"
    folder.mkdir(exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "Makefile").exists():
            source = subprocess.run(
                ["git", "archive", request.param], cwd=ROOT, capture_output=True
            )
            if source.returncode:
                pytest.skip("there is no git history here")
            subprocess.run(["tar", "x"], cwd=folder, input=source.stdout, check=True)
        plain = {"PATH": os.environ["PATH"]}
        subprocess.run(["make", "-s", "-j2", "CFLAGS=-O0 -w"], cwd=folder, env=plain, check=True)
    return folder / "build"


def test_todays_client_says_that_a_released_server_must_be_upgraded(arcade, released):
    arcade.start(program=released / "arcade-server")
    status, message = failure_of(start(arcade.environment(), "list"))
    assert status == 1 and "must be upgraded" in message


def test_a_released_client_plays_on_todays_server(arcade, released, tmp_path):
    client = released / "arcade"
    arcade.start()

    def ask(*words):
        return output_of(start(arcade.environment(), *words, program=client))

    player = Terminal(PUZZLE, arcade.environment(), program=client)
    watcher = None
    try:
        player.shows("Steps 0")
        watcher = Terminal(["watch", "here", "--name", "bob"], arcade.environment(), program=client)
        watcher.shows("Steps 0").type("ihello\r")
        player.shows("bob: hello").type(LEFT).shows("YOU WIN!", "saved")
        watcher.shows("YOU WIN!").type("t", LEFT).shows("Steps 0").type("f").shows("you play")
    finally:
        player.close()
        watcher and watcher.close()

    run = lose_at_snake(arcade.peer("eve"))["run"]
    assert run in ask("scores", "snake", "--board", "bot") and "demo-snake" in ask("list")
    assert [row["game"] for row in json.loads(ask("runs", "--json"))] == ["fifteen"]
    ask("save", run, tmp_path / "run.replay")
    assert b": ok: " in subprocess.check_output([SERVER, "verify", tmp_path / "run.replay"])

    for game in json.loads(ask("games", "--json")):
        player = Terminal(["play", game["id"]], arcade.environment(), program=client)
        try:
            player.shows(game["title"], "you play").type(" ", LEFT).hides("READY")
        finally:
            player.close()
