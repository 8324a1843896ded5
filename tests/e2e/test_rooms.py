"""Frames, clocks, control and owners."""
from wire import ONE_MOVE_LEFT, wait_for

ENDLESS = {"wrap": True, "speed": 60}


def heading(peer, seat=0):
    return peer.state["snakes"][seat]["heading"]


def room_names(peer):
    return [room["room"] for room in peer.ok("rooms")["rooms"] if room["owner"]]


def test_entering_brings_room_you_and_a_full_frame_before_the_reply(arcade):
    ada = arcade.peer()
    ada.send("create", game="snake", room="Friday")
    assert [ada.read()["type"] for _ in range(4)] == ["room", "you", "frame", "ok"]
    assert (ada.view["status"], ada.view["marks"], ada.state) == ("ready", [], {})
    assert arcade.join("fRIDAY").place["room"] == "Friday"
    assert arcade.peer("cy").refusal("create", game="snake", room="FRIDAY") == "conflict"


def test_every_view_early_or_late_shows_the_same(arcade):
    ada = arcade.create("snake", options=ENDLESS)
    early = {view: arcade.peer(view) for view in ("screen", "state")}
    for view, peer in early.items():
        peer.ok("join", room=ada.room, view=view)
    for key in ["up", "left", "down", "right"] * 3:
        ada.press(key)
        ada.step(3)
    late = arcade.join(ada.room)
    assert (late.screen, late.state) == (ada.screen, ada.state)
    assert (early["screen"].sync().screen, early["screen"].state) == (ada.screen, {})
    assert (early["state"].sync().screen, early["state"].state) == ({}, ada.state)
    assert early["screen"].full_frames == 1


def test_a_crowd_gets_every_frame(arcade):
    ada = arcade.create("snake", options=ENDLESS)
    crowd = [arcade.join(ada.room) for _ in range(40)]
    for _ in range(20):
        ada.step()
    for peer in crowd:
        peer.until(lambda: peer.view["tick"] == 20)
        assert (peer.frames, peer.screen) == (21, ada.screen)


def test_the_starting_key_is_played_in_the_very_next_frame(arcade):
    ada = arcade.create("snake", clock="timer", options={"speed": 1})
    ada.press("z")
    assert (ada.view["status"], ada.refusal("step")) == ("ready", "conflict")
    ada.press("up")
    assert (ada.frames, ada.view["tick"], heading(ada)) == (2, 1, "up")
    ada.until(lambda: ada.view["tick"] == 2)


def test_with_several_seats_the_owner_starts(arcade):
    ada = arcade.create("snake", clock="timer", seats=2)
    bob = arcade.join(ada.room, role="play")
    bob.press("space")
    assert (bob.place["seat"], bob.view["status"]) == (1, "ready")
    ada.press("space")
    assert ada.view["status"] == "playing"


def test_a_step_sends_one_frame_and_stops_at_the_end(arcade):
    ada = arcade.create("snake")
    ada.step(1000)
    assert (ada.frames, ada.view["status"]) == (2, "lost")
    ada.step()
    ada.press("up")
    assert ada.frames == 2


def test_sharers_keys_count_in_order_and_mark_the_run(arcade):
    ada = arcade.create("snake", rules=1)
    bob, cy = arcade.join(ada.room, role="play"), arcade.join(ada.room, "cy")
    assert cy.refusal("key", key="down") == "denied"
    ada.press(*["up"] * 10)
    assert "crowd" not in ada.view["marks"]
    bob.press("left")
    ada.step()
    assert heading(ada) == "up"
    ada.step()
    assert heading(ada) == "left" and "crowd" in ada.view["marks"]


def test_each_voter_has_their_latest_vote_and_a_tie_goes_to_the_first(arcade):
    ada = arcade.create("snake", rules=1, control="vote")
    bob, cy = (arcade.join(ada.room, name, "play") for name in ("bob", "cy"))
    ada.press("down", "up", "up")
    bob.press("s")
    cy.press("down")
    ada.step()
    assert (heading(ada), ada.view["votes"]) == ("down", [{"up": 1, "down": 2}])
    bob.press("right")
    ada.press("left")
    ada.step()
    assert heading(ada) == "right"
    ada.step()
    assert ada.view["votes"] == [{}]


def test_a_vote_in_the_puzzle_acts_when_its_round_ends(arcade):
    ada = arcade.create("fifteen", clock="timer", control="vote", options={"tiles": ONE_MOVE_LEFT})
    ada.press("left")
    assert ada.view["tick"] == 0
    ada.until(lambda: ada.view["status"] == "won")
    assert ada.view["votes"] == [{"left": 1}]


def test_locking_the_seats_turns_sharers_into_watchers(arcade):
    ada = arcade.create("snake", seats=2)
    bob, cy = (arcade.join(ada.room, name, "play") for name in ("bob", "cy"))
    assert (bob.place["seat"], cy.place["seat"]) == (1, 0)
    assert bob.refusal("configure", control="seats") == "denied"
    ada.ok("configure", control="seats")
    cy.event("you", role="watch", seat=None)
    assert cy.refusal("join", room=ada.room, role="play") == "full"
    seats = [{"name": "ada", "count": 1}, {"name": "bob", "count": 1}]
    bob.event("room", control="seats", seats=seats, watchers=1)


def test_joining_ones_own_room_changes_only_what_is_given(arcade):
    ada = arcade.create("snake")
    assert ada.ok("join", room=ada.room, view="state")["role"] == "play"
    assert ada.state and not ada.screen
    ada.ok("join", room=ada.room, role="watch")
    ada.event("you", role="watch", owner=True)
    assert ada.view["mode"] == "frozen" and not ada.screen


def test_the_longest_present_player_inherits_or_else_the_next_to_join(arcade):
    ada = arcade.create("snake")
    watcher = arcade.join(ada.room, "wes")
    bob, cy = (arcade.join(ada.room, name, "play") for name in ("bob", "cy"))
    ada.ok("leave")
    bob.event("you", owner=True)
    cy.ok("leave")
    bob.ok("leave")
    watcher.event("room", owner=None)
    assert watcher.view["mode"] == "frozen"
    arcade.join(ada.room, "di", "play").event("you", owner=True)


def test_a_room_closes_with_its_last_member(arcade):
    ada = arcade.create("snake", room="first")
    ada.ok("create", game="fifteen", room="second")
    assert room_names(ada) == ["second"]


def test_the_most_watched_room_is_listed_first_and_pages_hold_100(arcade):
    arcade.start("--no-demo")
    owners = [arcade.create("fifteen", room=f"r{n}") for n in range(102)]
    arcade.join("r50")
    first, second = owners[0].ok("rooms"), owners[0].ok("rooms", offset=100)
    assert (first["total"], len(first["rooms"]), len(second["rooms"])) == (102, 100, 2)
    assert first["rooms"][0]["room"] == "r50"


def test_a_ticket_brings_a_dropped_player_back_to_a_frozen_game(arcade):
    ada = arcade.create("snake", clock="timer", options=ENDLESS)
    bob = arcade.join(ada.room)
    ada.press("up")
    ada.close()
    bob.until(lambda: bob.view["mode"] == "frozen")
    assert "room" not in arcade.peer("eve", ticket=ada.hello["ticket"]).hello
    back = arcade.again(ada)
    assert (back.hello["room"], back.hello["seat"], back.state) == (ada.room, 0, bob.state)
    back.ok("resume")
    assert back.view["lead_in"]
    back.until(lambda: back.view["tick"] > bob.view["tick"] and not back.view["lead_in"])


def test_a_ticket_closes_the_old_connection_which_unseats_nobody(arcade):
    ada = arcade.create("snake")
    back = arcade.again(ada)
    assert ada.until_closed()[-1]["type"] == "bye"
    ada.close()
    back.step()
    assert back.hello["ticket"] == ada.hello["ticket"] and back.view["tick"] == 1


def test_a_room_that_only_waits_gives_way_to_its_owner_and_to_the_limit(arcade):
    arcade.start("--max-rooms", "1")
    ada, bob = arcade.create("snake", room="mine"), arcade.peer("bob")
    assert bob.refusal("create", game="snake") == "full"
    ada.close()
    again = arcade.peer(token=ada.hello["token"])
    wait_for(lambda: not again.refusal("create", game="fifteen", room="mine"))
    again.close()
    assert bob.refusal("create", game="snake", room="mine") == "conflict"
    wait_for(lambda: not bob.refusal("create", game="snake", room="his"))
    assert room_names(bob) == ["his"]


def test_stats_count(arcade):
    arcade.start("--no-demo")
    ada = arcade.create("snake")
    ada.step()
    stats = ada.ok("stats")
    assert (stats["clients"], stats["rooms"], stats["frames"]) == (1, 1, 2)
    assert stats["bytes"] > 0


def test_a_kick_removes_every_connection_of_that_person_and_bars_them(arcade):
    ada = arcade.create("snake")
    bob = arcade.join(ada.room, role="play")
    twin = arcade.join(ada.room, "robert", token=bob.hello["token"])
    assert bob.refusal("kick", name="ada") == "denied"
    assert [ada.refusal("kick", name=name) for name in ("eve", "ada")] == ["not_found", "conflict"]
    ada.ok("kick", name="BOB")
    for peer in (bob, twin):
        assert "kicked" in peer.event("left")["reason"]
        assert peer.refusal("join", room=ada.room) == "denied"
    assert arcade.join(ada.room, "eve").place["role"] == "watch"


def test_a_preview_sees_a_room_without_being_in_it(arcade):
    ada, bob = arcade.create("snake"), arcade.peer("bob")
    bob.ok("preview", room=ada.room)
    ada.step(3)
    assert bob.sync().screen == ada.screen and not bob.heard("you")
    assert bob.ok("rooms")["rooms"][0]["watchers"] == 0
    assert (bob.refusal("freeze"), ada.refusal("preview", room=ada.room)) == ("conflict",) * 2
    ada.ok("leave")
    assert "closed" in bob.event("left")["reason"]


def test_a_demo_runs_for_a_preview(arcade):
    bob = arcade.peer("bob")
    bob.ok("preview", room="demo-invaders")
    bob.until(lambda: bob.view["tick"] > 3)
    bob.ok("preview")
    assert bob.read(0.2) is None
