"""What the server says that a room is doing, what each person may do, and what it would cost."""
import pytest

from party import party, places, play_round, said
from wire import wait_for


def cost(peer, type, **fields):
    """The question that the request raises, or None if it went ahead."""
    reply = peer.ask(type, careful=True, **fields)
    assert reply["type"] == "ok" or reply["cause"] == "cost", reply
    return reply.get("message")


def running_snake(arcade, **fields):
    ada = arcade.create("snake", clock="timer", seed=None, **fields)
    ada.ok("start")
    ada.until(lambda: ada.view["tick"] > 1)
    return ada


def test_a_round_that_was_rewound_is_nobodys_and_says_so(arcade):
    ada, bob = party(arcade, "bob")
    ada.press("up")
    ada.step(9)
    ada.ok("seek", tick=0), ada.ok("resume")
    bob.press("down")
    ada.step(100)
    assert (ada.view["winner"], ada.event("room")["match"]["wins"]) == (0, {})
    assert "this round was rewound, so it is nobody's" in said(bob)
    assert "winners" not in bob.view["notice"]
    assert play_round(ada, bob)["wins"] == {"ada": 1}


def test_a_round_that_is_played_again_has_no_new_winner(arcade):
    ada, bob = party(arcade, "bob")
    play_round(ada, ada)
    assert bob.sync().view["notice"]["winners"] == [bob.hello["person"]]
    ada.ok("seek", tick=0), ada.ok("resume")
    bob.press("down")
    ada.step(100)
    assert "bob's win stands" in said(ada)[1] and "winners" not in ada.view["notice"]


def test_a_dead_host_is_named_at_once_and_the_others_go_on(arcade):
    ada, bob, cy = party(arcade, "bob", "cy")
    play_round(ada, bob)
    assert "start" not in cy.event("you")["may"]
    ada.close()
    bob.until(lambda: "ada has lost the connection" in said(bob), seconds=5)
    cy.until(lambda: "start" in cy.sync().event("you")["may"], seconds=15)
    cy.ok("start")
    assert cy.view["phase"] == "running" and cy.event("room")["match"]["round"] == 2


def test_a_new_owner_is_told(arcade):
    ada, bob = party(arcade, "bob")
    ada.ok("leave")
    assert bob.event("you", owner=True)["news"] == "you are now the room's owner"


@pytest.mark.parametrize("mishap", ["reload", "restart"])
def test_a_finished_game_is_still_over_after(arcade, mishap):
    ada = arcade.create("snake", clock="timer", options={"speed": 60})
    ada.ok("start")
    ada.until(lambda: ada.view["phase"] == "over")
    before = said(ada)
    arcade.restart(crash=False) if mishap == "restart" else ada.close()
    ada = arcade.again(ada)
    assert (said(ada), ada.view["phase"], ada.view["mode"]) == (before, "over", "live")
    ada.ok("start")
    assert ada.view["phase"] == "ready" and ada.refusal("start") is None
    assert ada.refusal("start") == "conflict"


@pytest.mark.parametrize("countdown, phase", [(10, "countdown"), (0, "running")])
def test_a_doubled_start_is_no_error_to_a_person(arcade, countdown, phase):
    ada = arcade.create("snake", clock="timer", options={"wrap": True}, countdown=countdown)
    assert [ada.refusal("start", careful=True) for _ in range(2)] == [None, None]
    assert ada.sync().view["phase"] == phase and ada.refusal("start") == "conflict"


def test_the_queue_votes_and_is_back_in_line_afterwards(arcade):
    ada, _, cy, di = party(arcade, "bob", "cy", "di")
    before = places(ada)
    ada.ok("configure", control="vote")
    for voter in (cy, di):
        voter.press("up")
    ada.ok("configure", control="seats")
    assert places(ada) == before


def test_next_up_names_all_who_will_play_and_nobody_who_has_gone(arcade):
    ada, bob, cy, *_ = party(arcade, "bob", "cy", "di", "ed", "flo", rotate="all")
    play_round(ada, bob)
    assert "next up: cy, di" in said(ada)
    cy.close()
    ada.until(lambda: "next up: di, ed" in said(ada))
    ada.ok("start")
    assert {name for name, (seat, _) in places(ada).items() if seat is not None} == {"di", "ed"}


def test_lowering_the_match_to_a_score_that_someone_has_crowns_them(arcade):
    ada, bob = party(arcade, "bob", first_to=5)
    play_round(ada, ada), play_round(ada, ada), play_round(ada, bob)
    ada.ok("configure", first_to=2)
    assert said(ada)[:2] == ["★ WE HAVE A CHAMPION ★", "bob wins the match"]
    assert ada.event("room")["standings"][0]["matches"] == 1


def test_what_would_cost_a_rank_is_asked_first_and_nothing_happens(arcade):
    ada = running_snake(arcade)
    ada.ok("freeze")
    length = ada.view["length"]
    assert "solo board" in cost(ada, "retry") and "solo board" in cost(ada, "fork")
    assert "Give up" in cost(ada, "restart", fresh=True)
    ada.ok("seek", tick=0)
    assert "solo board" in cost(ada, "resume")
    ada.ok("seek", tick=length)
    assert (ada.view["length"], ada.view["board"]) == (length, "solo")
    assert cost(ada, "resume") is None and cost(ada, "leave") is None


def test_a_hint_is_asked_about_only_while_there_is_a_rank_to_lose(arcade):
    ada = arcade.create("fifteen", clock="timer", seed=None)
    assert "solo board" in cost(ada, "key", key="tab")
    ada.press("tab")
    assert ada.view["board"] is None and cost(ada, "key", key="tab") is None


def test_leaving_is_asked_about_only_if_a_seat_or_a_place_would_be_lost(arcade):
    ada, bob, cy = party(arcade, "bob", "cy")
    assert "place in line" in cost(cy, "leave") and "place in line" in cost(cy, "fork")
    assert "seat" in cost(bob, "create", game="snake")
    assert cost(cy, "join", room="friday", role="watch") is None
    ada.step()
    assert "seat" in cost(bob, "leave") and cost(cy, "leave") is None
    play_round(ada, bob)
    assert cost(bob, "leave") is None


@pytest.mark.parametrize(
    "fields, why",
    [
        ({"options": {"speed": 10}}, "it has its own options"),
        ({"seed": "1"}, "it has a chosen seed"),
        ({"seats": 2}, "it has several seats"),
    ],
)
def test_a_run_that_misses_its_board_says_why(arcade, fields, why):
    ada = arcade.create("snake", **{"seed": None} | fields)
    ada.press("up")
    ada.step(600)
    assert ada.event("saved")["why"] == why


@pytest.mark.parametrize("flags, control", [((), "seats"), (("--default-control", "vote"), "vote")])
def test_a_party_has_the_servers_defaults(arcade, flags, control):
    arcade.start(*flags)
    room = arcade.create("snake", party=True).event("room")
    assert (room["control"], room["first_to"], room["rotate"]) == (control, 3, "losers")
    assert len(room["seats"]) > 1 and room["countdown"] == 3
    assert arcade.create("snake", auto_party=True).event("room")["match"] is None


def test_a_stranger_does_not_share_a_remote_creators_seat(arcade):
    for hello, control in [({}, "shared"), ({"address": "203.0.113.5"}, "seats")]:
        peer = arcade.peer(**hello)
        peer.ok("create", game="snake")
        assert peer.event("room")["control"] == control


def test_a_fork_of_a_demo_has_the_newest_rules(arcade):
    ada = arcade.join("demo-snake")
    room = ada.ok("fork")["room"]
    assert ada.event("room", room=room)["rules"] == ada.ok("games")["games"][0]["rules"] > 1


def test_a_game_is_kept_without_asking(arcade):
    ada = running_snake(arcade)
    ada.ok("leave")
    wait_for(lambda: "stored" in ada.ok("unfinished"))


def test_a_persons_game_is_featured_but_not_to_someone_kicked_from_it(arcade):
    screen = arcade.peer("tv")
    assert screen.ok("rooms")["featured"].startswith("demo-")
    ada = running_snake(arcade, room="here", options={"wrap": True})
    assert screen.ok("rooms")["featured"] == "here"
    screen.ok("join", room="here")
    ada.ok("kick", name="tv")
    assert screen.ok("rooms")["featured"].startswith("demo-")
    assert screen.ok("rooms", shared=True)["featured"] == "here"


def test_stepping_through_the_lengths_of_a_match_crowns_nobody_for_good(arcade):
    ada, bob = party(arcade, "bob", first_to=3)
    play_round(ada, ada), play_round(ada, ada)
    for first_to in (5, 0, 2, 3):
        ada.ok("configure", first_to=first_to)
    room = ada.event("room")
    assert (room["match"]["champion"], room["standings"][0]["matches"]) == (None, 0)
    assert play_round(ada, ada)["champion"] == "bob"
    ada.ok("configure", first_to=5)
    assert said(ada)[1] == "bob wins the match"


def test_a_player_can_still_start_when_a_host_without_a_seat_drops(arcade):
    ada, _, cy = party(arcade, "bob", "cy")
    ada.ok("join", room="friday", role="watch")
    ada.close()
    cy.until(lambda: cy.ok("people")["people"][0]["away"])
    assert "start" in cy.event("you")["may"]


def test_a_finished_board_keeps_the_names_of_its_players(arcade):
    ada, bob, cy = party(arcade, "bob", "cy")
    play_round(ada, bob)
    bob.ok("leave")
    cy.event("you", seat=1)
    top = "".join(cy.sync().screen.get((x, 0), " ")[0] for x in range(cy.view["width"]))
    assert "bob" in top and "cy" not in top


def test_taking_over_a_finished_round_wins_nothing(arcade):
    ada, bob = party(arcade, "bob")
    play_round(ada, bob)
    cy = arcade.join("friday", "cy")
    cy.ok("fork")
    assert said(cy)[1] == "ada wins" and "winners" not in cy.view["notice"]


def test_clearing_a_round_or_a_daily_says_what_is_lost(arcade):
    ada, bob = party(arcade, "bob")
    play_round(ada, bob)
    assert "nobody's" in cost(ada, "restart") and cost(ada, "restart", fresh=True) is None
    assert "one attempt" in cost(running_snake(arcade, daily=True), "restart", fresh=True)
