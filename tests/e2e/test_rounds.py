"""A room's finished rounds, and going to see one."""
from cup import cup, finish_round, reach, shoot
from party import party, places, play_round, said


def rounds(peer, **fields):
    return [(row["round"], row["winner"]) for row in peer.ok("rounds", **fields)["rounds"]]


def visit(peer):
    reply = peer.ok("open", run=peer.ok("rounds")["rounds"][0]["run"], still=True, careful=True)
    assert peer.event("room")["replay"]
    return reply


def test_a_partys_rounds_follow_renames_and_outlast_a_restart(arcade):
    ada, bob = party(arcade, "bob", first_to=5)
    assert rounds(bob) == []
    play_round(ada, bob), play_round(ada, ada)
    ada.ok("seek", tick=2), ada.ok("resume"), ada.step(100)
    assert rounds(arcade.join("friday", "cy")) == [(1, "ada"), (2, "bob")]
    bob.ok("rename", name="rob")
    arcade.restart(crash=False)
    ada = arcade.again(ada)
    ada.ok("join", room="friday")
    assert rounds(ada, offset=1) == [(2, "rob")] and rounds(arcade.create("snake", "dee")) == []
    ada.ok("configure", game="snake", seats=1), ada.step(1000)
    assert rounds(ada, offset=2) == [(3, None)]


def test_going_to_see_a_round_costs_no_seat_no_place_in_line_and_no_room(arcade):
    ada, bob, cy, dee = party(arcade, "bob", "cy", "dee", rotate="none")
    play_round(ada, bob)
    before = places(dee)
    visit(ada), visit(cy)
    assert "ada is watching a replay" in said(dee)
    cy.ok("join", room="friday", role="play", queue_if_full=True)
    bob.ok("start")
    ada.ok("join", room="friday", room_id=ada.event("recall")["room_id"])
    assert places(dee) == before and ada.event("you")["owner"]
    assert ada.event("room")["standings"][0]["rounds"] == 1
    bob.ok("rounds"), bob.ok("open", run=bob.event("saved")["run"]), bob.ok("leave")
    cy.event("you", seat=1)


def test_a_room_waits_for_its_only_player_and_closes_when_they_go_elsewhere(arcade):
    ada = arcade.create("snake", room="own", private=False)
    ada.step(1000), visit(ada)
    assert ada.ok("join", room="own")["seat"] == 0
    visit(ada), ada.ok("create", game="snake")
    ada.until(lambda: "own" not in [room["room"] for room in ada.ok("rooms")["rooms"]])


def test_a_cup_lists_each_rounds_best_run_and_its_final(arcade):
    host, other = cup(arcade, 2, seconds=5, final=True)
    host.ok("start"), shoot(other), host.step(5)
    assert rounds(host) == []
    finish_round(host, "break")
    host.ok("start"), reach(host, "final")
    champion = finish_round(host, "podium")["champion"]
    assert rounds(other) == [(1, "p1"), (2, champion)]
    assert [row["names"] for row in host.ok("rounds")["rounds"]] == [["p1"], ["p1", "p0"]]


def test_someone_in_line_who_is_at_a_round_gets_their_turn_and_is_called(arcade):
    ada, bob, cy, dee = party(arcade, "bob", "cy", "dee", first_to=1, rotate="losers")
    play_round(ada, bob), visit(cy), ada.ok("start")
    assert cy.event("call") and cy.event("recall")
    assert cy.ok("join", room="friday")["role"] == "play"


def test_a_party_that_becomes_a_cup_fetches_whoever_is_at_a_round(arcade):
    ada, bob = party(arcade, "bob")
    play_round(ada, bob), visit(bob)
    ada.ok("configure", cup={"games": ["invaders"]}), ada.ok("start")
    assert bob.event("recall") and bob.event("call")
    bob.ok("join", room="friday", role="play")
    assert bob.view["showing_name"] == "bob"


def test_a_seat_is_given_up_once_its_visitor_plays_something_else(arcade):
    ada, bob = party(arcade, "bob")
    play_round(ada, bob), visit(bob), bob.ok("fork", playable=True)
    bob.ok("configure", game="invaders", seats=1)
    ada.until(lambda: ada.event("room")["seats"][1]["name"] is None)


def test_a_tied_round_of_a_cup_is_nobodys_and_ends_every_review(arcade):
    host, bob = cup(arcade, 2, ["invaders"] * 2)
    tv = arcade.join("friday", "tv")
    host.ok("start"), host.step(20), tv.ok("look", step=1), tv.ok("seek", tick=5)
    finish_round(host, "break")
    assert rounds(host) == [(1, None)] and tv.sync().view["mode"] == "live"
