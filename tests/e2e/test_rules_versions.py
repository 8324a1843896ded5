"""A server gains a second version of a game's rules, and all that was played before goes on."""
import json
import subprocess

import pytest

from terminal import TAB, failure_of, output_of, start
from wire import BUILD

BEFORE, AFTER = BUILD / "tests/template-server", BUILD / "tests/template-2-server"


def win(peer, **fields):
    """Returns the `saved` event."""
    peer.events.clear()
    peer.ok("create", game="template", clock="lockstep", view="state", **fields)
    while peer.view["status"] == "playing":
        peer.press("left" if peer.state["coin"] < peer.state["walker"] else "right")
        peer.step()
    return peer.event("saved")


@pytest.fixture
def upgraded(arcade):
    """A run and a live room of rules 1, and then the server that has rules 2."""
    arcade.start(program=BEFORE)
    ada = arcade.peer()
    ada.run = win(ada)["run"]
    ada.ok("create", game="template", clock="lockstep", view="state")
    ada.step(7)
    arcade.server.stop()
    arcade.start(program=AFTER)
    return ada


def test_an_old_room_comes_back_and_keeps_its_rules(arcade, upgraded):
    ada = arcade.again(upgraded)
    assert (ada.event("room")["rules"], ada.view["tick"], ada.state) == (1, 7, upgraded.state)
    ada.ok("restart", fresh=True)
    ada.ok("fork")
    assert ada.event("room")["rules"] == 1


def test_an_old_run_plays_as_it_did(arcade, upgraded, tmp_path):
    bob = arcade.peer("bob")
    bob.ok("open", run=upgraded.run)
    bob.ok("seek", tick=1000)
    assert (bob.view["status"], bob.view["scores"]) == ("won", [3])
    (tmp_path / "old").write_text(bob.ok("download", run=upgraded.run)["replay"])
    assert b"score 3" in subprocess.check_output([AFTER, "verify", tmp_path / "old"])


def test_each_version_has_its_own_boards_and_the_newest_is_the_default(arcade, upgraded):
    bob = arcade.peer("bob")
    game = bob.ok("games")["games"][-1]
    assert [version["rules"] for version in (game, *game["earlier"])] == [2, 1]
    assert (win(bob)["rank"], win(bob, rules=1)["rank"]) == (1, 2)

    def board(**fields):
        rows = bob.ok("scores", game="template", board="bot", **fields)["runs"]
        return [(row["rules"], *row["scores"]) for row in rows]

    assert (board(rules=1), board()) == ([(1, 3), (1, 3)], [(2, 30)])
    for request in ("create", "scores"):
        assert bob.refusal(request, game="template", rules=3) == "bad_request"


def test_the_client_plays_the_newest_rules_and_lists_every_board(arcade, upgraded, terminal):
    win(arcade.peer("bob"), rules=2)
    scores = ("scores", "template", "--board", "bot")
    table = output_of(start(arcade.environment(), *scores))
    places = [table.index(text) for text in ("Current rules", "bob", "Earlier rules (v1)", "ada")]
    assert places == sorted(places)
    for flags, versions in [((), [2, 1]), (("--rules", "1"), [1])]:
        rows = json.loads(output_of(start(arcade.environment(), *scores, "--json", *flags)))
        assert [row["rules"] for row in rows] == versions
    assert "newest are 2" in failure_of(start(arcade.environment(), *scores, "--rules", "3"))[1]

    terminal("play", "template").shows("READY").type("?").shows("ten points each")
    terminal("play", "template", "--rules", "1").shows("READY").type("?").shows("a minute.")
    player = terminal("replay", upgraded.run).shows("replay").type("\x1b[F").shows("END")
    player.type(TAB).shows("[bot, earlier rules (v1)]", "ada").type("v").shows("[bot]", "bob")


def test_a_best_under_earlier_rules_is_shown_but_is_no_goal(arcade, upgraded, terminal, browser):
    ada = arcade.again(upgraded)
    before = ada.ok("progress", game="template")
    assert (before["bests"], before["earlier_bests"]["bot"]["run"]) == ({}, upgraded.run)
    code = ada.ok("code", token=ada.hello["token"])["code"]
    output_of(start(arcade.environment(), "code", code))
    player = terminal("replay", upgraded.run).shows("replay").type("\x1b[F").shows("END").type(TAB)
    player.shows("[other]").click("your runs")
    player.shows("best under earlier rules: bot 3 (rank 1)", ", old rules")
    page = browser("/").shows("Scores")
    page.evaluate(
        "import('/link/secrets.js').then(({remember}) =>"
        f" remember('token', {json.dumps(ada.hello['token'])}))"
    )
    page.open("/?scores=template&board=mine").shows("bot best, earlier rules", "· earlier rules")

    first, second = win(ada), win(ada)
    assert first["earlier_best"] == 3 and not {"previous_best", "next"} & first.keys()
    assert "earlier_best" not in second
    assert ada.ok("progress", game="template")["earlier_bests"] == {}


def test_a_game_needs_no_autopilot(arcade, upgraded, terminal):
    assert arcade.peer().refusal("join", room="demo-template") == "not_found"
    ada = arcade.create("template", rules=2, role="watch")
    ada.step(5)
    assert ada.state["walker"] == 0
    terminal("watch", ada.room).shows("free seat")
