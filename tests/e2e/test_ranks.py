"""A run ranks only if its player has not been shown more of its seed than they played, and nobody
else can take that rank away."""
import datetime

import pytest

from wire import lose_at_snake

HOME, AFAR = "192.0.2.7", "198.51.100.9"


def begin(peer, **fields):
    """A ranked Snake game that has had a tick, and stands still."""
    peer.room = peer.ok("create", game="snake", view="both", **fields)["room"]
    peer.press("right")
    peer.until(lambda: peer.view["tick"] > 0)
    peer.ok("freeze")
    return peer


def finish(peer):
    peer.events.clear()
    peer.ok("resume")
    peer.press("up")
    return peer.event("saved")


def twin(arcade, peer):
    return arcade.peer(peer.hello["name"], token=peer.hello["token"])


def play_a_fork(peer):
    peer.ok("fork", clock="lockstep", private=True)
    peer.ok("resume")
    peer.step(3)


def stored(peer):
    return peer.ok("unfinished")["stored"]["run"]


def local_day(hours):
    return f"{datetime.datetime.now(datetime.UTC) + datetime.timedelta(hours=hours):%Y-%m-%d}"


def look_by_fork(arcade, peer, room):
    peer.ok("join", room=room["room"])
    play_a_fork(peer)


def look_by_seed(arcade, peer, room):
    peer.ok("create", game="snake", seed=room["seed"], clock="lockstep")
    peer.step(3)


def look_by_autopilot(arcade, peer, room):
    peer.ok("create", game="snake", seed=room["seed"], role="watch")
    peer.until(lambda: peer.view["tick"] > 0)


def look_over_a_shoulder(arcade, peer, room):
    friend = arcade.create("snake", "friend", seed=room["seed"])
    friend.step(3)
    peer.ok("join", room=friend.room)


def stored_copy(arcade, room):
    return lose_at_snake(arcade.peer("friend"), seed=room["seed"])["run"]


def look_by_replay(arcade, peer, room):
    peer.ok("open", run=stored_copy(arcade, room))


def look_by_file(arcade, peer, room):
    peer.ok("download", run=stored_copy(arcade, room))


def look_by_ghost(arcade, peer, room):
    peer.ok("create", ghost=stored_copy(arcade, room), clock="lockstep")
    peer.step(3)


LOOKS = [
    look_by_fork,
    look_by_seed,
    look_by_autopilot,
    look_over_a_shoulder,
    look_by_replay,
    look_by_file,
    look_by_ghost,
]


@pytest.mark.parametrize("look", LOOKS)
def test_any_look_ahead_takes_a_live_game_off_its_board(arcade, look):
    ada = begin(arcade.peer())
    look(arcade, twin(arcade, ada), ada.event("room"))
    assert "saw more of its seed" in finish(ada)["why"]


@pytest.mark.parametrize("look", LOOKS)
def test_any_look_at_the_daily_seed_is_the_attempt(arcade, look):
    ada, room = arcade.peer(), begin(arcade.peer("bob"), daily=True).event("room")
    look(arcade, ada, room)
    assert ada.ok("progress", game="snake")["daily_spent"]
    ada.ok("create", game="snake", daily=True)
    assert ada.view["marks"] == ["rewound", "daily"]


@pytest.mark.parametrize("daily", [False, True])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_kept_game_remembers_what_its_player_saw_in_a_fork(arcade, daily, restarts):
    ada = begin(arcade.peer(), daily=daily)
    play_a_fork(ada)
    run = stored(ada)
    if restarts:
        ada.ok("leave", keep=True)
        arcade.restart()
        ada = twin(arcade, ada)
    ada.ok("continue", run=run)
    saved = finish(ada)
    assert saved["board"] == "rewound" and "saw more of its seed" in saved["why"]
    assert ada.ok("runs")["runs"][0]["why"] == saved["why"]


def test_looking_back_and_what_others_do_with_a_copy_cost_nothing(arcade):
    ada = begin(arcade.peer())
    twin(arcade, ada).ok("open", run=ada.ok("save")["run"])
    play_a_fork(arcade.join(ada.room, "eve"))
    ada.ok("fork")
    ada.ok("continue", run=stored(ada))
    saved = finish(ada)
    assert saved["board"] == "solo" and "why" not in saved


def test_a_careful_caller_is_asked_before_paying_for_a_look(arcade):
    bob = begin(arcade.peer("bob"), daily=True)
    run = bob.ok("save")["run"]
    ada = arcade.peer()
    for type, fields in [
        ("join", {"room": bob.room}),
        ("open", {"run": run}),
        ("download", {"run": run}),
        ("create", {"ghost": run}),
        ("create", {"game": "snake", "seed": bob.event("room")["seed"]}),
    ]:
        reply = ada.ask(type, careful=True, **fields)
        assert reply["cause"] == "cost" and "uses up your attempt" in reply["message"]
    assert ada.refusal("preview", room=bob.room) == "denied"
    assert ada.ok("rooms")["featured"] != bob.room
    assert not ada.ok("progress", game="snake")["daily_spent"]


def test_a_watcher_is_put_out_rather_than_shown_their_own_seed(arcade):
    ada, eve = begin(arcade.peer()), arcade.create("snake", "eve")
    watcher = twin(arcade, ada)
    watcher.ok("join", room=eve.room)
    eve.ok("configure", game="snake", seed=ada.event("room")["seed"])
    eve.step(3)
    assert "cost you a rank" in watcher.event("left")["reason"]
    assert finish(ada)["board"] == "solo"


@pytest.mark.parametrize("control", [{}, {"control": "shared"}])
def test_a_bot_that_comes_and_goes_without_a_key_marks_nothing(arcade, control):
    ada = begin(arcade.peer(address=HOME), **control)
    eve = arcade.peer("eve", bot=True, address=AFAR)
    eve.ask("join", room=ada.room, role="play", queue_if_full=True)
    eve.ok("leave")
    assert finish(ada)["board"] == "solo"


def test_a_stranger_steers_only_once_the_player_has_heard_the_price(arcade):
    ada, eve = begin(arcade.peer()), arcade.peer("eve", address=AFAR)
    assert eve.refusal("join", room=ada.room, role="play") == "full"
    eve.ok("join", room=ada.room, role="play", queue_if_full=True)
    assert eve.refusal("key", key="up") == "denied"
    for type, fields in [("admit", {"name": "eve"}), ("configure", {"control": "shared"})]:
        assert "crowd board" in ada.ask(type, careful=True, **fields)["message"]
    ada.ok("admit", name="eve")
    ada.ok("resume")
    eve.press("up")
    assert ada.event("saved")["board"] == "crowd"


def test_nobody_on_the_servers_machine_steers_for_a_player_who_has_dropped(arcade):
    ada, bob = begin(arcade.peer()), arcade.peer("bob")
    bob.ok("join", room=ada.room)
    ada.close()
    bob.event("room", seats=[{"name": "ada", "count": 1, "away": "waiting"}])
    assert bob.refusal("join", room=ada.room, role="play") == "full"
    assert finish(arcade.again(ada))["board"] == "solo"


def test_nobody_is_asked_to_pay_for_a_seat_that_they_cannot_have(arcade):
    room = begin(arcade.peer(), daily=True).room
    assert arcade.peer("bob").refusal("join", room=room, role="play", careful=True) == "denied"


@pytest.mark.parametrize("stays", [False, True])
def test_whoever_takes_a_seat_that_was_left_cannot_spoil_its_game(arcade, stays):
    ada = begin(arcade.peer(address=HOME))
    eve = arcade.peer("eve", address=AFAR)
    eve.ok("join", room=ada.room, role="play", queue_if_full=True)
    ada.ok("join", room=ada.room, role="watch") if stays else ada.ok("leave")
    eve.event("you", role="play")
    eve.ask("resume"), eve.press("up"), eve.event("saved")
    ada.ok("continue", run=stored(ada))
    assert finish(ada)["board"] == "solo"


def test_an_impossible_move_is_not_an_attempt(arcade):
    for key in ("left", "right", "up", "down"):
        ada = arcade.create("fifteen", key, clock="timer", seed=None, daily=True)
        ada.press(key)
        assert ada.ok("progress", game="fifteen")["daily_spent"] == (ada.view["tick"] > 0)


@pytest.mark.parametrize("leaves", [False, True])
def test_daily_goes_back_to_an_attempt_that_is_under_way(arcade, leaves):
    ada = begin(arcade.peer(), daily=True)
    tick = ada.view["tick"]
    ada.ok("leave", keep=True) if leaves else ada.close()
    arcade.restart(crash=False)
    ada = twin(arcade, ada)
    ada.ok("create", game="snake", daily=True, **{"continue": True})
    assert (ada.view["tick"], ada.view["marks"]) == (tick, ["daily"])
    assert finish(ada)["board"] == "daily"


def test_each_players_own_date_counts(arcade):
    west, east = local_day(-11.9), local_day(13.9)
    ada = arcade.peer()
    for day in (west, east):
        seed = begin(ada, daily=True, day=day).event("room", day=day)["seed"]
        assert finish(ada)["board"] == "daily"
        assert len(ada.ok("scores", game="snake", board="daily", day=day)["runs"]) == 1
    apart = (datetime.date.fromisoformat(east) - datetime.date.fromisoformat(west)).days
    assert ada.ok("progress", game="snake", day=east)["streak"] == (2 if apart == 1 else 1)
    for day in (local_day(-37), local_day(39)):
        assert ada.refusal("create", game="snake", daily=True, day=day) == "bad_request"
    future = seed.replace(east, local_day(39))
    assert ada.refusal("create", game="snake", seed=future) == "bad_request"


def test_a_kill_just_after_an_ending_does_not_bring_the_game_back(arcade):
    ada = begin(arcade.peer(), daily=True)
    finish(ada)
    arcade.restart()
    assert arcade.again(ada).view["status"] == "lost"
