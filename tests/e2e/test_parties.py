"""Matches, queues and the people in a room, as programs see them."""
import subprocess
import sys

import pytest

from party import party, places, play_round
from wire import DEADLINE, ROOT, wait_for

BOT = [sys.executable, ROOT / "proto/snake_bot.py", "127.0.0.1"]


def test_a_match_has_a_champion_and_the_evening_goes_on(arcade):
    ada, bob = party(arcade, "bob", rules=2)  # which has draws
    assert play_round(ada, ada)["wins"] == {"bob": 1}
    ada.ok("seek", tick=1)
    ada.ok("resume")
    ada.press("right")
    bob.press("down")
    ada.step(100)
    assert (ada.view["winner"], ada.event("room")["match"]["wins"]) == (0, {"bob": 1})
    assert play_round(ada, ada, bob)["winner"] is None
    match = play_round(ada, ada)
    assert (match["round"], match["champion"]) == (3, "bob")
    match = play_round(ada, bob)
    assert (match["round"], match["wins"], match["champion"]) == (1, {"ada": 1}, None)
    assert ada.event("room")["standings"] == [
        {"person": bob.hello["person"], "name": "bob", "rounds": 2, "matches": 1},
        {"person": ada.hello["person"], "name": "ada", "rounds": 1, "matches": 0},
    ]
    assert arcade.create("snake", seats=2).event("room")["match"] is None


@pytest.mark.parametrize(
    "rotate, seated, waiting",
    [("none", "ab", "cd"), ("losers", "cb", "da"), ("all", "cd", "ab")],
)
def test_the_queue_rotates_only_after_a_round(arcade, rotate, seated, waiting):
    ada, *_ = party(arcade, "bob", "cyd", "dan", rotate=rotate)
    play_round(ada, ada)
    for _ in range(2):
        ada.ok("restart", fresh=True)
    found = {name[0]: place for name, place in places(ada).items()}
    assert [found[name] for name in seated + waiting] == [
        (0, None),
        (1, None),
        (None, 1),
        (None, 2),
    ]


def test_a_free_seat_goes_to_the_first_in_line_who_is_there(arcade):
    ada, bob, cyd, dan, eve = party(arcade, "bob", "cyd", "dan", "eve")
    assert ada.refusal("join", room="friday", role="play", queue=True) is None
    cyd.close()
    dan.ok("join", room="friday", role="watch")
    wait_for(lambda: ada.ok("people")["people"][2]["away"])
    bob.ok("leave")
    eve.event("you", role="play", seat=1)
    assert places(arcade.again(cyd))["cyd"] == (None, 1)


def test_another_game_keeps_the_people_the_chat_and_the_tally(arcade):
    ada, bob, cyd = party(arcade, "bob", "cyd")
    eve = arcade.join("friday", "eve")
    play_round(ada, bob)
    bob.ok("say", text="again!")
    eve.ok("seek", tick=2)
    assert ada.refusal("configure", game="invaders", seats=5, first_to=9) == "bad_request"
    assert ada.refusal("configure", seats=1) == "bad_request"
    assert bob.refusal("configure", game="slasher") == "denied"
    ada.ok("configure", game="slasher")
    room = eve.event("room", game="slasher")
    assert [seat["name"] for seat in room["seats"]] == ["ada", "bob", "cyd"]
    assert (room["match"]["round"], room["match"]["wins"], room["first_to"]) == (2, {"ada": 1}, 2)
    assert "snakes" not in eve.sync().state and eve.view["mode"] == "live"
    assert "cyd" in "".join(cell[0] for (_, y), cell in sorted(eve.screen.items()) if y == 0)
    ada.ok("configure", game="fifteen")
    assert places(ada) == {
        "ada": (0, None),
        "bob": (None, 1),
        "cyd": (None, 2),
        "eve": (None, None),
    }
    assert eve.ok("recent_chat")["lines"] == [{"name": "bob", "text": "again!"}]


def test_it_all_survives_a_crash(arcade):
    ada, bob, cyd, dan, eve = party(arcade, "bob", "cyd", "dan", "eve", rotate="losers")
    ada.ok("kick", name="eve")
    ada.ok("mute", name="bob")
    play_round(ada, ada)
    ada.ok("restart", fresh=True)
    before = places(ada), ada.event("room")["match"], ada.event("room")["standings"]
    stored = "SELECT 1 FROM rooms WHERE about LIKE '%\"rounds_before\":1%'"
    wait_for(lambda: arcade.server.ask(stored))
    arcade.restart()
    ada, bob, cyd, dan, eve = map(arcade.again, (ada, bob, cyd, dan, eve))
    assert (places(ada), ada.event("room")["match"], ada.event("room")["standings"]) == before
    assert bob.refusal("say", text="hi") == eve.refusal("join", room="friday") == "denied"
    assert ada.ok("people")["kicked"] == ["eve"]
    ada.ok("unkick", name="EVE")
    ada.ok("unmute", name="bob")
    assert bob.refusal("say", text="hi") is eve.refusal("join", room="friday") is None
    assert ada.refusal("unkick", name="eve") == "not_found"


def test_a_round_is_played_out_once_every_person_is_out_and_is_nobodys(arcade):
    (ada,) = party(arcade, seats=3, rules=2, options={"speed": 10})
    ada.press("up")
    ada.step(8)
    ada.until(lambda: ada.view["status"] != "playing")
    assert ada.view["winner"] in (1, 2) and ada.event("room")["match"]["wins"] == {}


def test_the_owner_hands_over_the_room(arcade):
    ada, bob = party(arcade, "bob")
    assert ada.refusal("configure", owner="nobody") == "not_found"
    ada.ok("configure", owner="Bob")
    bob.event("you", owner=True)
    assert ada.event("you")["owner"] is False and ada.refusal("kick", name="bob") == "denied"


def test_someone_who_lost_their_ticket_gets_their_seat_and_room_back(arcade):
    ada, bob, cyd = party(arcade, "bob", "cyd")
    ada.close()
    back = arcade.peer(token=ada.hello["token"])
    wait_for(lambda: back.ok("rooms")["rooms"][0].get("waits_for_you"))
    assert back.ok("join", room="friday", role="play")["seat"] == 0
    assert back.event("you")["owner"] and back.ok("people")["total"] == 3
    twin = arcade.peer(token=bob.hello["token"])
    assert twin.refusal("join", room="friday", role="play") == "full"


def test_a_daily_attempt_is_closed_to_the_queue_too(arcade):
    ada = arcade.create("snake", seed=None, daily=True, room="friday")
    assert arcade.peer("bob").refusal("join", room="friday", role="play", queue=True) == "denied"
    assert not arcade.peer(token=ada.hello["token"]).refusal("join", room="friday", role="play")


def test_a_long_vote_shows_its_count_and_its_time(arcade):
    ada = arcade.create("fifteen", clock="timer", control="vote", vote_ms=30000)
    bob = arcade.join(ada.room, role="play")
    ada.press("left")
    bob.press("left")
    bob.until(lambda: bob.view.get("running_votes") == [{"left": 2}])
    bob.until(lambda: bob.view["vote_seconds"] < 30)
    assert bob.view["tick"] == 0 and ada.refusal("configure", vote_ms=30001) == "bad_request"


def test_moves_are_checked_and_not_held_to_the_request_rate(arcade):
    arcade.start()
    ada = arcade.create("snake", clock="turns", options={"wrap": True}, view="state")
    assert ada.refusal("move", tick=0, keys="up") == ada.refusal("move", keys=[]) == "bad_request"
    assert ada.refusal("step") == ada.refusal("move", tick=1, keys=[]) == "conflict"
    for tick in range(600):
        ada.send("move", tick=tick, keys=[])
    assert {ada.reply().get("message") for _ in range(600)} == {None}
    ada.ok("configure", game="invaders")
    ada.ok("move", tick=0, keys=["left"])
    ada.ok("move", tick=1, keys=[])
    assert (ada.view["tick"], ada.state["ships"][0]["x"], ada.view["marks"]) == (2, 39, ["bot"])


def test_the_example_bot_scores_itself_within_the_default_limits(arcade):
    command = [*BOT, str(arcade.start().port), "--seeds", "25"]
    assert "median" in subprocess.check_output(command, text=True, timeout=6 * DEADLINE)


def test_the_tutorials_bot_reaches_the_newest_bot_board(arcade):
    code = (ROOT / "proto/README.md").read_text().split("```python\n")[1].split("```")[0]
    code = code.replace('"localhost", 27223', f'"127.0.0.1", {arcade.server.port}')
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=DEADLINE)
    (row,) = wait_for(lambda: arcade.peer().ok("scores", game="snake", board="bot")["runs"])
    assert (row["names"], printed) == (["greedy"], f"score {row['scores'][0]}\n")


def test_two_example_bots_duel(arcade):
    command = [*BOT, str(arcade.server.port)]
    ada = arcade.peer()
    with subprocess.Popen([*command, "--duel", "ring"]) as first:
        wait_for(lambda: not ada.refusal("join", room="ring", view="state"))
        with subprocess.Popen([*command, "--join", "ring", "--name", "rival"]) as second:
            try:
                ada.until(lambda: ada.view["tick"] > 5)
                names = [seat["name"] for seat in ada.event("room")["seats"]]
            finally:
                first.kill()
                second.kill()
    assert names == ["snake-bot", "rival"]
