"""Who the client is to a server, and how it gets back to its seat when the link drops."""
import os
import signal
import stat

import pytest

from proxy import line
from terminal import ENTER, LEFT, PUZZLE, RIGHT, output_of, start


def token_file(arcade):
    return arcade.folder / f".local/state/arcade/localhost_{arcade.server.port}.token"


def test_terminals_that_start_together_are_one_person_and_keep_their_seats(arcade, terminal):
    arcade.create("snake", "bob", room="here", seats=3)
    both = [
        terminal("join", "here", "--name", "ada", "--server", f"{host}:{arcade.server.port}")
        for host in ("127.0.0.1", "LocalHost")
    ]
    for player in both:
        player.shows("bob, ada, ada ·", "you play")
    kept = token_file(arcade)
    assert list(kept.parent.iterdir()) == [kept]
    assert [stat.S_IMODE(path.stat().st_mode) for path in (kept, kept.parent)] == [0o600, 0o700]
    assert arcade.peer("ada", token=kept.read_text().strip()).hello["name"] == "ada"


@pytest.mark.parametrize("damage", [b"", b"\0\xff\xfe", b"x" * 9000, b"forgotten\n"], ids=len)
def test_a_damaged_token_is_replaced(arcade, damage):
    output_of(start(arcade.environment(), "list"))
    token_file(arcade).write_bytes(damage)
    output_of(start(arcade.environment(), "list"))
    token = token_file(arcade).read_text().strip()
    assert arcade.peer(token=token).hello["token"] == token


def test_a_token_that_went_through_an_editor_still_counts(arcade, proxy):
    environment = arcade.environment(ARCADE_SERVER=proxy.address)
    output_of(start(environment, "list"))
    (kept,) = token_file(arcade).parent.iterdir()
    token = kept.read_text().strip()
    kept.write_bytes(f"\ufeff {token}\r\n".encode())
    output_of(start(environment, "list"))
    assert proxy.hellos[-1]["token"] == token


@pytest.mark.parametrize("home", ["", "/dev/null"])
def test_a_home_is_not_needed(arcade, home):
    assert "snake" in output_of(start(arcade.environment(HOME=home), "games"))


def test_a_player_returns_to_their_seat_and_a_watcher_to_the_room(terminal, proxy):
    player = terminal(*PUZZLE, "--server", proxy.address).shows("you play")
    watcher = terminal("watch", "here", "--server", proxy.address).shows("you watch")
    player.type(RIGHT).shows("move 1 / 1")
    watcher.shows("move 1 / 1")
    proxy.drop(greeting=line("error", code="full", message="the server is full"))
    for each in (player, watcher):
        each.shows("reconnecting", "the server is full", "move 1 / 1")
    proxy.greeting = None
    player.shows("connected again", "you play", "frozen").type("r").shows("live")
    player.type(LEFT, LEFT).shows("YOU WIN!")
    watcher.shows("YOU WIN!", "you watch")


def test_a_silent_link_is_given_up(terminal, proxy):
    player = terminal(*PUZZLE, "--server", proxy.address).shows("you play")
    proxy.silence()
    player.shows("connected again").type("r").shows("live").type(LEFT).shows("YOU WIN!")


def test_keys_to_quit_work_meanwhile(terminal, proxy):
    player = terminal("--server", proxy.address).shows("Games").type(ENTER).shows("you play")
    proxy.drop(greeting=b"")
    player.shows("reconnecting").type("q").shows("reconnecting", "Games")
    assert player.type("q").exit_code() == 0


def test_a_room_that_was_left_meanwhile_is_given_up(terminal, proxy):
    player = terminal("--name", "ada", "--server", proxy.address).shows("Games")
    player.type(ENTER).shows("you play")
    proxy.drop(greeting=b"")
    player.shows("reconnecting").type("q").shows("Games")
    proxy.greeting = None
    player.shows("connected again", "Rooms (5)")


def test_a_room_that_is_gone_leads_to_the_lobby(arcade, terminal, proxy):
    bob = arcade.create("snake", "bob", room="here")
    watcher = terminal("watch", "here", "--server", proxy.address).shows("you watch")
    bob.event("room", watchers=1)
    proxy.drop(greeting=b"")
    bob.event("room", watchers=0)
    bob.ok("leave")
    proxy.greeting = None
    watcher.shows("the room is gone", "Games")


def test_a_plain_goodbye_is_retried(terminal, proxy):
    player = terminal(*PUZZLE, "--server", proxy.address).shows("you play")
    proxy.say(line("bye", reason="restarting"))
    player.shows("connected again", "you play")


@pytest.mark.parametrize(
    "how, words, hellos",
    [
        ("say", line("bye", reason="not you", final=True), 1),
        ("drop", line("error", id=0, code="denied", message="not you"), 2),
        ("drop", line("error", code="bad_protocol", message="not you"), 2),
    ],
)
def test_a_refusal_for_good_is_not_retried(terminal, proxy, how, words, hellos):
    player = terminal(*PUZZLE, "--server", proxy.address).shows("you play")
    getattr(proxy, how)(words)
    assert player.exit_code() == 1 and player.modes() == player.first_modes
    assert player.output.endswith(b"not you\r\n") and len(proxy.hellos) == hellos


def test_two_players_carry_on_after_the_server_is_killed(arcade, terminal):
    ada = terminal(*PUZZLE).shows("you play")
    bob = terminal("join", "here", "--name", "bob").shows("you play")
    ada.type(RIGHT).shows("move 1 / 1")
    ada.until(lambda: arcade.server.ask("SELECT 1 FROM room_histories WHERE shown_tick = 1"))
    arcade.server.kill()
    for player in (ada, bob):
        assert "check the" not in player.shows("reconnecting", "can't reach").text
    arcade.restart()
    for player in (ada, bob):
        player.shows("connected again", "you play", "frozen", "move 1 / 1")
    ada.type("r").shows("live").type(LEFT).shows("move 2 / 2")
    bob.shows("move 2 / 2").type(LEFT).shows("YOU WIN!")
    ada.shows("YOU WIN!")


def test_a_local_server_that_dies_is_started_again(terminal, reserved):
    port = str(reserved.getsockname()[1])
    player = terminal(ARCADE_SERVER="", ARCADE_LOCAL_PORT=port).shows("Games")

    def server():
        with open("/proc/{0}/task/{0}/children".format(player.process.pid)) as children:
            return int(children.read())

    first = server()
    os.kill(first, signal.SIGKILL)
    player.shows("connected again").type(ENTER).shows("you play")
    assert server() != first
