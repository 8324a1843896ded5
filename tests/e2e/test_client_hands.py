"""The terminal under a real person's hands: doubled keys, other layouts and refused forms."""
import os
import shlex

import pytest

from terminal import DOWN, ENTER, KITTY, PUZZLE, UP, output_of, start


def own_rooms(peer):
    return [room for room in peer.ok("rooms")["rooms"] if not room["demo"]]


def test_the_key_that_opens_a_room_does_nothing_there(arcade, terminal):
    player = terminal().shows("enter play").type("d").shows("one attempt").type("d")
    player.type("i", "ready", ENTER).shows("guest: ready")
    assert [room["status"] for room in own_rooms(arcade.peer())] == ["ready"]
    player.type(ENTER, UP).hides("one attempt")


def test_a_doubled_key_forks_once(arcade, terminal):
    ada = arcade.create("snake", room="here")
    ada.step(3)
    terminal("watch", "here").shows("you watch").type("ff").shows("you play").type("f", "i").shows(
        "say:"
    )
    assert sorted(room["room"] for room in own_rooms(ada)) == ["here", "snake-1"]


@pytest.mark.parametrize(
    "hello, up, left",
    [
        (KITTY, "\x1b[122::119;1;122u", "\x1b[113::97;1;113u"),
        ("", "\x1b[90;17;122;1;0;1_", "\x1b[81;30;113;1;0;1_"),
    ],
    ids=["kitty", "windows"],
)
def test_a_french_keyboard_steers_by_place(arcade, terminal, hello, up, left):
    ada = arcade.create("snake", role="watch")
    player = terminal("join", ada.room).shows("you play").type(hello)
    for count, (key, heading) in enumerate([(up, "up"), (left, "left")], 1):
        player.type(key, "i", "sent", ENTER, ENTER)
        ada.until(lambda: len(ada.heard("chat")) == count)
        ada.step(10)
        assert ada.state["snakes"][0]["heading"] == heading
    ada.step(1000)
    player.shows("GAME OVER").type(left, "i").shows("say:")


def test_what_is_refused_stays_to_be_mended(arcade, terminal):
    ada = arcade.create("snake", room="here")
    bob = terminal("watch", "here", "--name", "bob").shows("you watch")
    ada.ok("mute", name="bob")
    bob.type("i", "why", ENTER).shows("has muted you", "say: why").type("\x15", ENTER)
    bob.type("m").click("be called").type("x" * 21, ENTER).shows("20 columns", "name: xxx")

    host = terminal(*PUZZLE[:2]).shows("you play").type("m").click("play something else")
    host.type(DOWN, "o").shows("shuffle").type(DOWN, DOWN, "1 2 3", ENTER)
    host.until(lambda: "tiles" in host.rows[-1]).shows("1 2 3", "shuffle")


def test_a_request_to_steer_can_be_declined(arcade, terminal):
    host = terminal("play", "snake", "--room", "here", "--control", "seats").shows("READY")
    bob = terminal("join", "here", "--name", "bob").shows("next in line")
    host.shows("bob asks to steer", "x decline").type("x").hides("asks to steer")
    bob.shows("has said no", "you watch")

    cy = arcade.peer("cy")
    cy.ok("join", room="here", role="play", queue=True)
    host.shows("cy asks to steer").type("y").shows("crowd board")
    cy.ok("rename", name="cyril")
    host.type("y")
    cy.event("you", role="play")


def test_a_private_room_says_why_it_has_another_name(terminal):
    player = terminal().shows("enter play").type("o", UP, " ", UP, UP, "mine", ENTER)
    player.shows("READY", "not the one given")


def test_a_first_line_of_chat_does_not_move_the_board(arcade, terminal):
    player = terminal("play", "invaders", "--room", "here", size=(110, 24))
    before = player.find("Score")
    arcade.join("here").ok("say", text="hello")
    assert player.shows("hello").find("Score") == before


def test_a_watcher_does_not_come_back_to_a_strangers_room(arcade, proxy, terminal):
    ada = arcade.create("snake", room="here")
    watcher = terminal("watch", "here", ARCADE_SERVER=proxy.address).shows("you watch")
    proxy.drop(b"")
    ada.until(lambda: ada.ok("people")["total"] == 1)
    ada.ok("leave")
    arcade.create("slasher", name="eve", room="here")
    proxy.drop()
    watcher.shows("the room is gone")


def test_a_code_says_how_to_go_back(arcade):
    ada = arcade.peer("ada")
    own = output_of(start(arcade.environment(), "code"))
    code = ada.ok("code", token=ada.hello["token"])["code"]
    advice = output_of(start(arcade.environment(), "code", code))
    os.replace(*shlex.split(advice.split("mv ")[1]))
    assert output_of(start(arcade.environment(), "code")) == own
