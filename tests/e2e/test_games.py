"""Autopilots, demos, hints, the template game, the example bot and the golden runs."""
import json
import subprocess
import sys

import pytest

from terminal import RIGHT
from wire import BUILD, DEADLINE, ROOT, wait_for

GOLDEN = ROOT / "tests/games/golden"


def test_every_game_with_an_autopilot_has_a_demo_that_runs_only_while_watched(arcade):
    ada = arcade.create("snake", room="people-first")
    bob = arcade.peer("bob")
    games = []
    for game in ada.ok("games")["games"]:
        bob.ok("create", game=game["id"], rules=game["rules"], private=True)
        games += [game["id"]] * bool(bob.event("room")["autopilot"])
    assert len(games) >= 5
    listed = [room["room"] for room in ada.ok("rooms")["rooms"]]
    assert listed == ["people-first"] + [f"demo-{game}" for game in games]
    for game in games:
        assert ada.refusal("join", room=f"demo-{game}", role="play") == "denied"
        bob = arcade.join(f"demo-{game}")
        assert bob.view["tick"] <= 1 and bob.event("you")["owner"] is False
        bob.until(lambda: bob.view["tick"] >= 3)
        bob.ok("fork")
        assert {"bot", "rewound"} <= set(bob.view["marks"])


def test_a_friend_takes_a_seat_from_the_autopilot(arcade):
    ada = arcade.create("invaders", seats=2)
    ada.step(120)
    assert ada.view["scores"][0] == 0 < ada.view["scores"][1]
    bob = arcade.join(ada.room, role="play")
    x = bob.state["ships"][1]["x"]
    ada.step(10)
    assert (bob.place["seat"], ada.state["ships"][1]["x"]) == (1, x)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_hints_solve_the_puzzle(arcade, size):
    ada = arcade.create("fifteen", options={"size": size, "shuffle": 0})
    ada.press("tab", "up", "left")
    while ada.view["status"] == "playing":
        before = ada.view["tick"]
        ada.press("tab")
        assert ada.view["tick"] == before + 1 < 1000
    assert ada.view["status"] == "won" and "hinted" in ada.view["marks"]


def test_a_voted_hint_is_played(arcade):
    ada = arcade.create("fifteen", clock="timer", control="vote")
    ada.press("tab")
    ada.until(lambda: ada.view["tick"] == 1)


def test_the_unchanged_client_plays_the_template_game(arcade, terminal):
    arcade.start(program=BUILD / "tests/template-server")
    player = terminal("play", "template", "-o", "width=2").shows("Coin Walk", "press space")
    player.type(RIGHT).shows("│$@│", "score 1")


def test_the_autopilot_stands_in_for_a_dropped_player_of_a_turn_based_game(arcade):
    arcade.start(program=BUILD / "tests/template-server")
    ada = arcade.create("nim", seats=2, clock="timer")
    bob = arcade.join(ada.room, role="play")
    ada.press("1")
    bob.close()
    ada.until(lambda: ada.view["tick"] == 2)
    assert ada.state["turn"] == 0 and "bot" in ada.view["marks"]


def test_the_example_bot_eats(arcade):
    command = [sys.executable, ROOT / "proto/snake_bot.py", "127.0.0.1", str(arcade.server.port)]
    ada = arcade.peer()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as bot:
        try:
            wait_for(lambda: not ada.refusal("join", room="snake-1"))
            ada.until(lambda: ada.view["scores"][0] >= 2, 2 * DEADLINE)
            assert bot.poll() is None and ada.view["marks"] == ["bot"]
        finally:
            bot.kill()


@pytest.mark.parametrize("build", ["gcc-O0", "gcc-O2", "clang-O0", "clang-O2"])
def test_golden_runs_end_as_they_always_have(build):
    files = sorted(path.name for path in GOLDEN.glob("*.replay"))
    player = BUILD.parent / build / "tests/golden"
    result = subprocess.run([player, *files], cwd=GOLDEN, capture_output=True, text=True)
    assert result.stdout == (GOLDEN / "endings.txt").read_text(), result.stderr


def test_every_version_of_every_game_has_a_golden_run(arcade):
    headers = [json.loads(path.read_text().splitlines()[0]) for path in GOLDEN.glob("*.replay")]
    recorded = {(header["game"], header["rules"]) for header in headers}
    for game in arcade.peer().ok("games")["games"]:
        assert {(game["id"], rules + 1) for rules in range(game["rules"])} <= recorded


def test_a_program_that_knows_no_versions_can_use_every_default_that_it_is_told(arcade):
    ada = arcade.peer()
    for game in ada.ok("games")["games"]:
        defaults = {option["name"]: option["default"] for option in game["options"]}
        ada.ok("create", game=game["id"], options=defaults)
        assert ada.sync().event("room", game=game["id"])["rules"] == game["rules"]
        assert ada.view["marks"] == []
