"""Stored runs as a player meets them: ranks, leaderboards, replays and their files."""
import json
import os
import re

import pytest

from proxy import line
from terminal import DOWN, ENTER, ESCAPE, LEFT, PUZZLE, RIGHT, TAB, failure_of, output_of, start

HOME = "\x1b[H"


def lose(player):
    """Lets a snake that is ready run into the wall."""
    return player.shows("press space to start").type(" ").shows("GAME OVER")


def bots_run(arcade, name="bob"):
    bot = arcade.create("snake", name, seed=None)
    bot.step(1000)
    return bot.event("saved")["run"]


def test_a_finished_game_has_a_rank_and_can_be_watched_and_taken_over(terminal):
    player = lose(terminal("play", "snake", "--name", "ada")).shows("on the solo board")
    player.type(TAB).shows("[solo]", "ada (just now)").type(ENTER).shows("replay · ada")
    player.shows("END OF THE RUN", "r from the start").type("t").shows("frozen")
    player.type(HOME).shows("0:00.0 /", "r play on")
    player.type("f").shows("you play", "rewound")
    assert player.type("q").exit_code() == 0


def test_the_lobby_shows_the_boards_and_ones_own_runs(arcade, terminal):
    run = bots_run(arcade)
    player = terminal("--name", "ada").shows("Games").type("s").shows("[solo]", "No runs here")
    player.type(RIGHT).shows("[other]", "[bot]", "bob", run).type(ENTER).shows("replay · bob")
    player.type("q").shows("[bot]", "bob").type("g").shows("No runs here").type(ESCAPE)
    lose(player.shows("Games").type("d")).shows("on the daily board").type("q")
    player.shows("Games").type("r").shows("[your runs]", "Snake", "daily")


def test_daily_and_private_reach_the_server(arcade, terminal):
    terminal("play", "snake", "--daily", "--room", "here").shows("you play")
    assert "daily" in arcade.join("here").view["marks"]
    host = terminal("play", "snake", "--private").shows("private ·").type("m").shows("arcade join")
    guest = arcade.join(re.search(r"arcade join (\w+)", host.text)[1])
    assert guest.event("room")["room"] not in json.dumps(guest.ok("rooms"))


def test_the_menu_saves_and_says_how_to_download(arcade, terminal):
    player = terminal(*PUZZLE).shows("you play").type(RIGHT).shows("move 1 / 1")
    player.type("m", DOWN, DOWN, ENTER).shows("Saved as run", "FILE")
    run = re.search(r"arcade save (\w+) FILE", player.text)[1]
    heading, row = output_of(start(arcade.environment(), "runs")).splitlines()
    assert row.split()[:2] == [run, "fifteen"] and "1 move " in row
    terminal("replay", run).shows("replay · ada", "move 1 / 1")


def test_a_run_that_could_not_be_saved_is_told_plainly(terminal, proxy):
    player = terminal(*PUZZLE, "--server", proxy.address).shows("you play")
    player.type(LEFT).shows("YOU WIN!", "saved")
    proxy.say(line("saved", error="the disk is full", room="here"))
    player.shows("· this run wasn't saved", "this run wasn't saved: the disk is full")


def test_scores_and_runs_print_tables_or_json(arcade):
    runs = [bots_run(arcade, name) for name in ("世界", "bob")]
    environment = arcade.environment()
    listed = arcade.peer("cyd").ok("scores", game="snake", board="bot")["runs"]
    assert sorted(run["run"] for run in listed) == sorted(runs)
    words = ("scores", "Snake", "--board", "bot")
    assert json.loads(output_of(start(environment, *words, "--json"))) == listed
    rows = [row.split() for row in output_of(start(environment, *words)).splitlines()[1:]]
    assert [(row[0], row[1], row[-1]) for row in rows] == [
        (str(rank), run["names"][0], run["run"]) for rank, run in enumerate(listed, 1)
    ]
    assert "No runs" in output_of(start(environment, "scores", "snake", "--day", "2020-02-29"))
    assert output_of(start(environment, "runs", "--json")) == "[]\n"


def test_a_saved_file_plays_without_the_server(arcade, terminal, tmp_path):
    run, file = bots_run(arcade), tmp_path / "my run"
    file.write_text("older")
    assert output_of(start(arcade.environment(), "save", run, file)) == ""
    assert file.read_text() == arcade.peer("cyd").ok("download", run=run)["replay"]
    assert output_of(start(arcade.environment(), "save", run, "/dev/stdout")) == file.read_text()
    arcade.server.kill()
    viewer = terminal("replay", str(file)).shows("replay · bob").shows("END OF THE RUN")
    assert viewer.type("q").exit_code() == 0
    file.write_text("".join(file.read_text().splitlines(keepends=True)[:-1]))
    status, reason = failure_of(start(arcade.environment(), "replay", file))
    assert status == 1 and "line" in reason and "arcade-server:" not in reason


@pytest.mark.parametrize(
    "words, code, reason",
    [
        ("save RUN", 2, "usage: arcade save RUN FILE"),
        ("save nothing HERE/kept", 1, "'arcade runs'"),
        ("save RUN HERE/no/folder", 1, "no/folder: No such file"),
        ("save RUN HERE", 1, "Is a directory"),
        ("replay nothing", 1, "no file has that name either"),
        ("replay HERE/missing", 1, "missing"),
        ("scores snaek", 2, "did you mean 'snake'?"),
        ("scores snake --board best", 2, "solo, daily"),
        ("scores snake --day today", 2, "YYYY-MM-DD"),
        ("scores snake --day 2020-01-01 --board bot", 2, "only with the daily board"),
        ("play snake --daily --seed 1", 2, "its own seed"),
    ],
)
def test_a_mistake_is_named_and_no_file_is_harmed(arcade, tmp_path, words, code, reason):
    here = tmp_path / "here"
    here.mkdir()
    (here / "kept").write_text("older")
    words = [w.replace("HERE", str(here)) for w in words.replace("RUN", bots_run(arcade)).split()]
    status, said = failure_of(start(arcade.environment(), *words))
    assert status == code and reason in said
    assert os.listdir(here) == ["kept"] and (here / "kept").read_text() == "older"
