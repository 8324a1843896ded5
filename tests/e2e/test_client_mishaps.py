"""The terminal client when people do the unplanned: slips of the finger, renames and lost links."""
import pytest

from party import party, places, play_round
from terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP, output_of, start
from wire import ONE_MOVE_LEFT


def rename(player, name):
    player.type("m").click("Name").shows("your name:").type(name, ENTER)
    return player.shows(f"you are now {name}")


def test_arrows_do_not_rewind_after_a_reconnect_or_a_pause(arcade, proxy, terminal):
    words = "play snake --room here -o wrap=true".split()
    player = terminal(*words, ARCADE_SERVER=proxy.address).shows("READY").type(" ")
    bob = arcade.join("here")
    bob.until(lambda: bob.view["tick"] > 5)
    for stop, sign in ((proxy.drop, "connected again"), (lambda: player.type("p"), "PAUSE")):
        stop()
        player.shows(sign, "press r to resume").type(LEFT * 5, UP, DOWN, "i", sign, ENTER, ENTER)
        bob.event("chat", text=sign)
        assert bob.view["tick"] == bob.view["length"]
        player.type("r").hides("PAUSE")
    player.type("t", LEFT)
    bob.until(lambda: bob.view["tick"] < bob.view["length"])


@pytest.mark.parametrize("keys, question", [("f", "Take over a copy?"), ("n", "Give up this")])
def test_a_game_played_alone_pauses_while_it_asks(arcade, terminal, keys, question):
    player = terminal("play", "snake", "--room", "here").shows("READY")
    bob = arcade.join("here")
    player.type(" ")
    bob.until(lambda: bob.view["tick"] > 0)
    player.type(keys).shows(question, "PAUSE").type(ESCAPE).hides("PAUSE")
    bob.until(lambda: bob.view["phase"] == "running")
    assert bob.view["marks"] == [] and bob.view["tick"] > 0


def test_resuming_a_daily_in_the_past_asks_first(terminal):
    player = terminal("play", "snake", "--daily").shows("one attempt").type(" ").shows("t rewind")
    player.type("t", "\x1b[H", "r").shows("would leave the daily board").type("n").hides("Go back?")
    assert "rewound" not in player.text
    player.type("r").shows("Go back?").type("y").shows("rewound")


def test_a_hint_asks_once(terminal):
    player = terminal("play", "fifteen").shows("you play").type(TAB).shows("Take a hint?")
    player.type(ESCAPE).hides("Take a hint?")
    assert "hinted" not in player.text
    player.type(TAB).shows("Take a hint?").type("y").shows("hinted")


@pytest.mark.parametrize("key", ["q", ESCAPE])
def test_leaving_in_mid_round_asks_first(arcade, terminal, key):
    (ada,) = party(arcade)
    bob = terminal("join", "friday", "--name", "bob").shows("you play seat 2")
    ada.step()
    bob.shows("t rewind").type(key).shows("give up your seat?").type("n").hides("give up")
    assert places(ada)["bob"] == (1, None)
    assert bob.type(key).shows("give up your seat?").type("y").exit_code() == 0
    assert "bob" not in places(ada)


def test_a_watcher_is_told_neither_that_they_win_nor_the_owners_keys(arcade, terminal):
    ada = arcade.create("fifteen", room="here", options={"tiles": ONE_MOVE_LEFT})
    watcher = terminal("watch", "here", "--name", "bob").shows("you watch")
    ada.ok("freeze")
    assert "press r" not in watcher.shows("waiting for ada to resume").text
    ada.ok("resume"), ada.press("left")
    watcher.shows("ada wins")
    assert "YOU WIN" not in watcher.text and "go again" not in watcher.text


def test_only_one_who_can_start_is_told_to(arcade, terminal):
    (ada,) = party(arcade, clock="timer")
    bob = terminal("join", "friday", "--name", "bob").shows("waiting for ada to start")
    assert "press space" not in bob.text
    ada.ok("leave")
    bob.shows("press space to start", "you are now the room's owner")


def test_tab_in_a_party_opens_the_standings(arcade, terminal):
    ada, _ = party(arcade, "bob")
    watcher = terminal("watch", "friday").shows("you watch")
    play_round(ada, ada)
    watcher.shows("tab standings").type(TAB).shows("ROUNDS").type(TAB).hides("ROUNDS")


def test_a_kicked_big_screen_moves_on(arcade, terminal):
    (ada,) = party(arcade)
    screen = terminal("watch", "--name", "tv").shows("friday")
    ada.ok("kick", name="tv")
    screen.shows("demo-").hides("friday")


def test_a_new_name_outlasts_a_reconnect_and_a_new_start(arcade, proxy, terminal):
    there = {"ARCADE_SERVER": proxy.address, "USER": "login"}
    player = terminal("play", "fifteen", "--room", "here", **there).shows("login")
    with arcade.server.database() as database:
        database.execute("BEGIN IMMEDIATE")  # so the link drops before the rename's reply
        rename(player, "zoe")
        proxy.drop()
    player.shows("connected again", "here · zoe")
    assert player.type("q").exit_code() == 0
    terminal(**there).shows("as zoe on")
    terminal("--name", "bob", **there).shows("as bob on")


def test_a_code_brings_the_name_with_it_for_good(arcade, terminal):
    ada = arcade.peer()
    code = ada.ok("code", token=ada.hello["token"])["code"]
    ada.ok("rename", name="zoe")
    assert "zoe" in output_of(start(arcade.environment(USER="login"), "code", code))
    terminal(USER="login").shows("as zoe on")


def test_a_finished_game_that_outlives_a_restart_offers_to_go_again(arcade, terminal):
    player = terminal("play", "snake", "-o", "speed=60").shows("READY").type(RIGHT)
    player.shows("GAME OVER")
    arcade.restart(crash=False)
    player.shows("connected again", "GAME OVER").type(ENTER).shows("READY")


def test_the_lobby_leads_back_to_a_kept_seat(arcade, terminal):
    party(arcade)
    bob = terminal("join", "friday", "--name", "bob").shows("you play seat 2")
    bob.process.kill()
    bob = terminal("--name", "bob").shows("friday").type(TAB).shows("back to your place")
    bob.type(ENTER).shows("you play seat 2")
