"""The command line: what it prints, how it fails, and the server that it starts."""
import json
import shutil
import socket
import sys

import pytest

from terminal import failure_of, output_of, start
from wire import CLIENT, DEADLINE, wait_for


@pytest.fixture
def serverless(tmp_path, reserved):
    return {"HOME": str(tmp_path), "PATH": "", "ARCADE_LOCAL_PORT": str(reserved.getsockname()[1])}


def test_help_and_version_need_no_server(serverless):
    assert "arcade play GAME" in output_of(start(serverless, "--help"))
    assert output_of(start(serverless, "--version")).startswith("arcade 0.")


def test_list_and_games_print_tables_or_json(arcade):
    ada = arcade.create("snake", "世界", room="friday")
    environment = arcade.environment()
    heading, row = output_of(start(environment, "list")).splitlines()[:2]
    assert row.split()[:3] == ["friday", "snake", "世界"]
    assert row.index("shared") + 2 == heading.index("CONTROL")
    assert json.loads(output_of(start(environment, "list", "--json"))) == ada.ok("rooms")["rooms"]
    assert "width=38" in output_of(start(environment, "games"))
    assert json.loads(output_of(start(environment, "games", "--json"))) == ada.ok("games")["games"]


@pytest.mark.parametrize(
    "words, code, reason",
    [
        ("play snaek", 2, "did you mean 'snake'?"),
        ("play pong", 2, "choose from snake"),
        ("play \x1b[2J", 2, "\\u001b[2J"),
        ("play snake -o widht=9", 2, "did you mean 'width'?"),
        ("play snake -o width=0", 2, "width must be a number from 4 to 100"),
        ("play snake -o wrap=maybe", 2, "true or false"),
        ("play fifteen -o tiles=1,2", 2, "tiles"),
        ("play snake --colour", 2, "unknown option"),
        ("play snake", 1, "needs a terminal"),
        ("watch nowhere", 1, "'arcade list'"),
        ("join", 1, "no room is open yet"),
    ],
)
def test_a_mistake_gets_one_clear_line(arcade, words, code, reason):
    status, line = failure_of(start(arcade.environment(), *words.split()))
    assert status == code and reason in line


def test_an_unreachable_server_is_named(serverless, reserved):
    address = "127.0.0.1:%d" % reserved.getsockname()[1]
    status, line = failure_of(start(serverless, "list", "--server", address))
    assert status == 1 and f"can't reach {address}" in line


@pytest.mark.parametrize(
    "answer, reason",
    [
        (b"HTTP/1.1 400 Bad Request\r\n", "doesn't speak the arcade's protocol"),
        (b'{"type":"error","code":"full","message":"no room\\u001b"}\n', "no room\\u001b"),
        (b"", "closed the connection"),
    ],
)
def test_a_server_that_turns_us_away_is_explained(serverless, reserved, answer, reason):
    reserved.listen()
    reserved.settimeout(DEADLINE)
    client = start(serverless, "list")
    with reserved.accept()[0] as connection:
        assert json.loads(connection.makefile().readline())["beats"] is True
        connection.sendall(answer)
    status, line = failure_of(client)
    assert status == 1 and reason in line


def test_racing_clients_share_a_local_server_that_then_exits(serverless, tmp_path):
    clients = [start(serverless, "games") for _ in range(3)]
    assert all("snake" in output_of(client) for client in clients)
    assert (tmp_path / ".local/state/arcade/server.log").exists()

    def port_is_free():
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind(("127.0.0.1", int(serverless["ARCADE_LOCAL_PORT"])))
            except OSError:
                return False
        return True

    wait_for(port_is_free, "the server to exit")


def test_a_local_server_that_cannot_start_gives_its_reason(serverless, tmp_path):
    alone = shutil.copy(CLIENT, tmp_path)
    assert "arcade-server can't be started" in failure_of(start(serverless, program=alone))[1]
    broken = tmp_path / "bin/arcade-server"
    broken.parent.mkdir()
    broken.write_text("#!/bin/sh\necho 'arcade-server: the disk is full' >&2\nexit 1\n")
    broken.chmod(0o755)
    status, line = failure_of(start({**serverless, "PATH": str(broken.parent)}, program=alone))
    assert status == 1 and "couldn't start: the disk is full" in line


def test_a_local_server_that_fails_after_listening_gives_its_reason(serverless, tmp_path):
    alone = shutil.copy(CLIENT, tmp_path)
    broken = tmp_path / "arcade-server"
    broken.write_text(
        f"#!{sys.executable}\nimport select, socket, sys\n"
        f"listener = socket.create_server(('127.0.0.1', {serverless['ARCADE_LOCAL_PORT']}))\n"
        f"select.select([listener], [], [], {DEADLINE})\n"
        "sys.exit('arcade-server: the data folder is in use')\n"
    )
    broken.chmod(0o755)
    status, line = failure_of(start(serverless, "list", program=alone))
    assert status == 1 and "couldn't start: the data folder is in use" in line
