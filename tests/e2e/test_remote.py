"""Clients that come from another address, in a network namespace that holds nothing else."""
import contextlib
import shutil
import subprocess

import pytest

from terminal import LEFT, PUZZLE, Terminal, failure_of, start
from wire import CLIENT, DEADLINE, run_server

HOST = "192.0.2.1"
SET_UP = f'ip link set lo up && ip address add {HOST}/32 dev lo && exec "$@"'
ISOLATED = ("unshare", "--map-root-user", "--net", "sh", "-c", SET_UP, "sh")


def can_isolate():
    found = shutil.which("unshare") and shutil.which("nsenter")
    return found and subprocess.run([*ISOLATED, "true"], capture_output=True).returncode == 0


pytestmark = pytest.mark.skipif(not can_isolate(), reason="users can't make network namespaces")


@pytest.fixture
def afar(arcade):
    """Starts the server. Gives nsenter's words for a client that reaches it through HOST."""
    server = arcade.start("--listen", HOST, "--require-tls", prefix=ISOLATED)
    return ["-t", str(server.process.pid), "-U", "-n", "--preserve-credentials", CLIENT]


def test_plain_tcp_from_afar_is_refused_when_tls_is_required(arcade, afar):
    client = start(arcade.environment(), *afar, "list", f"--server=tcp://{HOST}", program="nsenter")
    assert "only TLS" in failure_of(client)[1]


def test_only_this_machine_is_believed_about_a_guests_address(arcade, afar):
    environment = arcade.environment(SSH_CONNECTION="198.51.100.7 1 192.0.2.1 22")
    for server, seen in [(arcade.server.address, "198.51.100.7"), (HOST, HOST)]:
        words = [*afar, "--kiosk", "list", "--name", "ada", "--server", server]
        start(environment, *words, program="nsenter").communicate(timeout=DEADLINE)
        arcade.server.logs(f"ada connected from {seen}")


def test_a_remote_player_uses_tls_unasked_and_a_ban_holds_their_address(arcade, afar):
    environment = arcade.environment(ARCADE_SERVER=HOST)
    with contextlib.closing(Terminal([*afar, *PUZZLE], environment, program="nsenter")) as player:
        player.shows("Steps 0").type(LEFT).shows("YOU WIN!")
        arcade.server.logs(f"ada connected from {HOST}")
        assert run_server("admin", "--data", arcade.server.data, "ban", "ada").returncode == 0
        assert player.exit_code() == 1 and b"banned" in player.output
    stranger = {**environment, "HOME": str(arcade.folder / "another")}
    errors = start(stranger, *afar, "list", program="nsenter").communicate(timeout=DEADLINE)[1]
    assert "someone else at your address" in errors
