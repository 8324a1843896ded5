"""The shipped nats.conf and make-nats-conf, with real nodes."""
import contextlib
import json
import random
import socket
import subprocess

import pytest

from programs import need
from relays import MAKE_NATS_CONF, Nats, keeps_moving, listens
from wire import DEADLINE, wait_for

PORT, ROUTE_PORT = 14222, 16222
SHIPPED = MAKE_NATS_CONF.with_name("nats.conf")


@pytest.fixture
def hosts():
    """Loopback addresses of this test's own."""
    network = f"127.{random.randrange(1, 255)}.{random.randrange(256)}"
    return [f"{network}.{number}" for number in (1, 2, 3)]


@pytest.fixture
def start_node(tmp_path, hosts):
    with contextlib.ExitStack() as stack:
        yield lambda host: stack.enter_context(
            contextlib.closing(Nats.as_shipped(tmp_path / "secret", host, hosts, PORT))
        )


def is_let_in(host, port, **credentials):
    wait_for(lambda: listens(host, port))
    with socket.create_connection((host, port), DEADLINE) as link, link.makefile("rb") as lines:
        lines.readline()
        hello = json.dumps({"verbose": False, "name": "guest", "cluster": "arcade", **credentials})
        link.sendall(f"CONNECT {hello}\r\nPING\r\n".encode())
        return next(line for line in lines if line.startswith((b"PONG", b"-ERR"))) == b"PONG\r\n"


@pytest.mark.parametrize(
    "secret",
    [
        "arcade:123456\n",
        "\ufeff\r\n  1:true \r\nmore",
        'a"b c:$HOME two  words @x:y/#%41?,; \'it\' "is" \\n`é` {[' + "long" * 100 + "\\",
    ],
    ids=["digits", "from Windows", "punctuation"],
)
def test_any_password_carries_a_game_from_node_to_node(
    arcade, hosts, start_node, start_relay, secret
):
    (arcade.folder / "secret").write_bytes(secret.encode())
    one, other = start_node(hosts[0]), start_node(hosts[1])
    flags = ("--nats-secret", arcade.folder / "secret")
    arcade.start("--nats", one.url, *flags)
    keeps_moving(start_relay("relay", "--nats", other.url, *flags).join("demo-snake"), DEADLINE)


def assert_guarded(host):
    assert is_let_in(host, PORT, **{"user": "arcade", "pass": "sesame"})
    for port, user in [(PORT, "arcade"), (ROUTE_PORT, "node")]:
        for credentials in [{}, {"user": user}, {"user": user, "pass": "PASSWORD"}]:
            assert not is_let_in(host, port, **credentials)


def test_nobody_is_a_client_or_a_node_without_the_password(tmp_path, hosts, start_node):
    (tmp_path / "secret").write_text("arcade:sesame")
    start_node(hosts[0])
    assert_guarded(hosts[0])
    assert (tmp_path / f"{hosts[0]}.conf").stat().st_mode & 0o077 == 0


@pytest.fixture
def start_by_hand(tmp_path, hosts):
    """Starts a node with the shipped file, edited as its comments say."""

    def start(host, password_in_routes):
        text = SHIPPED.read_text().replace("listen: 10.0.0.1", f"listen: {host}")
        text = text.replace("10.0.0.", hosts[0][:-1]).replace(":PASSWORD@", password_in_routes)
        path = tmp_path / host
        path.write_text(text.replace(":4222", f":{PORT}").replace(":6222", f":{ROUTE_PORT}"))
        command = ["env", "ARCADE_NATS_PASSWORD=sesame", need("nats-server"), "-c", path]
        return stack.enter_context(contextlib.closing(Nats(host, PORT, command)))

    with contextlib.ExitStack() as stack:
        yield start


def test_a_node_whose_routes_were_not_edited_is_guarded(hosts, start_by_hand):
    assert_guarded(start_by_hand(hosts[0], ":PASSWORD@").host)


def test_nodes_that_were_set_up_by_hand_carry_a_game(arcade, hosts, start_by_hand, start_relay):
    one, other = (start_by_hand(host, ":sesame@") for host in hosts[:2])
    arcade.start("--nats", f"arcade:sesame@{one.host}:{PORT}")
    relay = start_relay("relay", "--nats", f"arcade:sesame@{other.host}:{PORT}")
    keeps_moving(relay.join("demo-snake"), DEADLINE)


def test_a_node_that_was_not_named_takes_over(arcade, hosts, start_node, start_relay):
    (arcade.folder / "secret").write_text("arcade:sesame")
    one, other = start_node(hosts[0]), start_node(hosts[1])
    arcade.start("--nats", f"arcade:sesame@{one.host}:{PORT}")
    relay = start_relay("relay", "--nats", f"nats://arcade:sesame@{other.host}:{PORT}")
    bob = relay.join("demo-snake")
    other.close()
    relay.server.logs(f"connected to {one.host}")
    keeps_moving(bob, DEADLINE)


def refusal(*command):
    result = subprocess.run(command, capture_output=True, text=True, timeout=DEADLINE)
    assert result.returncode != 0
    return result.stderr


def test_the_shipped_file_is_refused_without_a_password():
    check = (need("nats-server"), "-t", "-c", SHIPPED)
    assert "can not be found" in refusal("env", "-u", "ARCADE_NATS_PASSWORD", *check)
    assert "requires a user" in refusal("env", "ARCADE_NATS_PASSWORD=", *check)


@pytest.mark.parametrize("secret", ["", " \n", "token", "arcade:", "arcade:  \r\n", ":sesame"])
def test_no_file_is_made_without_a_password(tmp_path, secret):
    (tmp_path / "secret").write_text(secret)
    assert "USER:PASSWORD" in refusal(MAKE_NATS_CONF, tmp_path / "new", tmp_path / "secret", "a")
    assert not (tmp_path / "new").exists()


def test_other_mistakes_make_no_file_either(tmp_path):
    new, secret = tmp_path / "new", tmp_path / "secret"
    assert "can't read" in refusal(MAKE_NATS_CONF, new, secret, "a")
    secret.write_text("arcade:sesame")
    assert "usage" in refusal(MAKE_NATS_CONF, new, secret)
    assert "a node is HOST" in refusal(MAKE_NATS_CONF, new, secret, "a", 'x"y')
    assert "there already" in refusal(MAKE_NATS_CONF, secret, secret, "a")
    assert "can't write" in refusal(MAKE_NATS_CONF, new / "below", secret, "a")
    assert not new.exists() and secret.read_text() == "arcade:sesame"
