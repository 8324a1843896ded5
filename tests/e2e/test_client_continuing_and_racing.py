"""One more go, as a player meets it."""
import json
import re

import pytest

from terminal import ENTER, ESCAPE, LEFT, UP, failure_of, output_of, start
from test_continuing_and_racing import branch
from test_ranks import local_day
from wire import lose_at_snake

BACKSPACE = "\x7f"
LAP = "\x1b[D\x1b[A\x1b[C\x1b[B"


def moves_shown(player):
    return int(re.search(r"move (\d+)", player.shows("move ").rows[0])[1])


def begin_puzzle(terminal):
    player = terminal("play", "fifteen", "--name", "ada").shows("you play").type(LAP * 2, "t")
    return player.shows("frozen")


@pytest.mark.parametrize("key", ["q", ESCAPE, "\x03"])
def test_no_way_of_leaving_loses_a_game(arcade, terminal, key):
    player = begin_puzzle(terminal)
    moves = moves_shown(player)
    assert player.type(key).exit_code() == 0 and b"arcade continue" in player.output
    arcade.restart()
    player = terminal("--name", "ada").shows("Continue", "enter continue").type(ENTER)
    assert moves_shown(player.shows("PAUSE")) == moves and "rewound" not in player.text
    player.type("q").shows("enter continue").type("x").hides("Continue").shows("enter play")
    player.type("r").shows("(unfinished)").type(ENTER).shows("PAUSE")


def test_continue_says_when_there_is_nothing_to_continue(arcade, terminal):
    assert "no game to continue" in failure_of(start(arcade.environment(), "continue"))[1]
    begin_puzzle(terminal).type("q").exit_code()
    terminal("continue").shows("PAUSE", "par ").type(ENTER).shows("live")


@pytest.mark.parametrize("key", "cn")
def test_a_frozen_game_is_not_wiped_unasked(terminal, key):
    assert moves_shown(begin_puzzle(terminal).type(key).shows("y yes").type("x").hides("y yes")) > 0


@pytest.mark.parametrize("hours", [-12, 14])
def test_the_daily_is_of_ones_own_date_and_says_what_is_at_stake(arcade, terminal, hours):
    before = local_day(hours)
    terminal("play", "snake", "--daily", TZ=f"XXX{-hours:+}").shows("one attempt")
    assert arcade.peer().ok("rooms")["rooms"][0]["day"] in (before, local_day(hours))


def test_a_lost_game_offers_another_and_a_retry(terminal):
    player = terminal("play", "snake", "--rules", "1").shows("READY").type(" ").shows("GAME OVER")
    player.shows("enter go again").type("r").shows("rewound").shows("GAME OVER")
    player.type(ENTER).shows("READY").hides("rewound")


def test_any_row_can_be_raced_while_others_watch(arcade, terminal):
    run = lose_at_snake(arcade.peer("bob"), rules=2)["run"]
    player = terminal("--name", "ada").shows("Games").type("s").shows("[solo]").type(LEFT * 2)
    player.shows("[bot, earlier rules (v2)]", run).type("r").shows(
        "a race against bob's ghost", "ghost bob 0"
    )
    terminal("watch", "snake-2").shows("ghost bob 0")
    player.type(UP).shows("GAME OVER", "ghost had").type(ENTER).shows("a race against bob's ghost")
    terminal("race", run).shows("a race against bob's ghost")


def test_a_replay_leads_to_its_branches_and_back(arcade, terminal):
    bob, cy = arcade.peer("bob"), arcade.peer("cy")
    run = lose_at_snake(bob)["run"]
    cy.ok("open", run=run)
    branch(cy, 3, private=False)
    viewer = terminal("replay", run).shows("END OF THE RUN", "┳").type(ENTER)
    viewer.shows("Branches", "cy, from 0:00").type(ENTER).shows("replay · cy", "bksp parent")
    viewer.type(BACKSPACE).shows("replay · bob")


def test_a_shared_moment_opens_there_and_saves_as_a_cast(arcade, terminal):
    bot = arcade.create("invaders", role="watch")
    bot.step(900)
    viewer = terminal("watch", bot.room).shows("you watch").type("m").click("keep this moment")
    words = re.search(r"arcade (replay \w+ --tick 900)", viewer.shows("--tick").text)[1].split()
    assert "END OF" not in terminal(*words).shows("0:30.0 /", "f take over", "from the start").text
    terminal(*words[:3], "77").shows("0:02.5 /", "r play on")
    terminal(*words[:2], "--at", "0:28").shows("0:30.0 /")
    file = arcade.folder / "part.CAST"
    output_of(start(arcade.environment(), "save", words[1], file, "--from", "3", "--to", "0:04"))
    assert json.loads(file.read_text().splitlines()[0])["version"] == 2
