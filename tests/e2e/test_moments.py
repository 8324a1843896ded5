"""What a link or a way back leads to: a moment, a room, and a game that was left."""
import pytest

from party import party, said


def runs_of(peer):
    return [row["run"] for row in peer.ok("runs")["runs"]]


def test_a_moment_opens_still_and_is_no_ending(arcade):
    ada, bob = arcade.create("snake"), arcade.peer("bob")
    ada.step(10)
    run = ada.ok("save")["run"]
    for tick in (0, 7, 10):
        bob.ok("open", run=run, tick=tick, still=True)
        assert (bob.view["tick"], bob.view["mode"], said(bob)) == (tick, "frozen", None)


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("ends_first", [False, True])
def test_a_branch_of_a_shared_moment_is_listed_on_the_whole_run(arcade, ends_first, private):
    ada, bob = arcade.create("snake", seed=None, private=private), arcade.peer("bob")
    ada.step(10)
    moment = ada.ok("save")["run"]
    ada.step(1000 if ends_first else 1)
    bob.ok("open", run=moment, tick=5, still=True)
    bob.ok("fork", private=False, clock="lockstep")
    bob.ok("resume")
    bob.step(1000)
    branch = bob.event("saved")["run"]
    ada.ask("step", ticks=1000)
    whole = ada.event("saved")["run"]
    for run in (moment, whole):
        assert [row["run"] for row in bob.ok("forks", run=run)["runs"]] == [branch]
    assert not private or bob.ok("runs")["runs"][0]["parent"] == moment


def test_a_game_that_is_left_and_continued_is_one_row_and_keeps_its_par(arcade):
    ada = arcade.create("fifteen", seed=None, clock="timer")
    ada.ok("par")
    ada.until(lambda: ada.view.get("par"))
    par, earlier = ada.view["par"], []
    for _ in range(3):
        ada.press("left", "right", "left")
        earlier.append(ada.ok("leave", keep=True)["run"])
        assert runs_of(ada) == earlier[-1:]
        ada.ok("continue", run=earlier[-1])
        assert ada.view["par"] == par
        ada.ok("resume")
    saved = ada.ok("save")["run"]
    while ada.view["status"] != "won":
        ada.press("tab")
    assert runs_of(ada) == [ada.event("saved")["run"], saved]
    ada.ok("open", run=earlier[0])


def test_a_continued_fork_is_one_branch(arcade):
    ada = arcade.create("snake", options={"wrap": True})
    ada.step(10)
    parent = ada.ok("save")["run"]
    ada.ok("fork")
    for _ in range(2):
        ada.ok("resume")
        ada.step(5)
        ada.ok("continue", run=(branch := ada.ok("leave", keep=True)["run"]))
    assert [row["run"] for row in ada.ok("forks", run=parent)["runs"]] == [branch]


def test_a_room_is_known_by_its_id_through_a_restart_and_a_continue(arcade):
    ada = arcade.create("snake", room="here")
    where = {"room": "here", "room_id": ada.event("room")["room_id"]}
    ada.step(3)
    arcade.restart(crash=False)
    ada, eve = arcade.again(ada), arcade.peer("eve")
    assert ada.event("room")["room_id"] == where["room_id"]
    run = ada.ok("leave", keep=True)["run"]
    assert ada.ok("unfinished", room="here")["stored"]["run"] == run
    eve.ok("create", game="snake", room="here")
    assert ada.refusal("join", **where) == "not_found"
    assert "stored" not in ada.ok("unfinished", room="here")
    ada.ok("continue", run=ada.ok("unfinished", **where)["stored"]["run"])
    assert ada.event("room")["room_id"] == where["room_id"]


def test_the_server_does_not_give_a_name_twice(arcade):
    ada = arcade.peer()
    names = {ada.ok("create", game="snake")["room"] for _ in range(3) if ada.ask("leave")}
    assert len(names) == 3


def test_reclaim_moves_a_place_in_line_from_another_connection(arcade):
    ada, _, cy, _ = party(arcade, "bob", "cy", "di")
    twin = arcade.peer("cy", token=cy.hello["token"])
    twin.ok("join", room="friday", reclaim=True)
    assert twin.event("you")["place"] == 1
    assert "another window" in cy.sync().event("you")["news"] and "place" not in cy.event("you")


def test_going_again_keeps_a_chosen_seed_or_says_that_it_will_not(arcade):
    for seed, kept in [("abc", True), (None, False)]:
        ada = arcade.create("snake", seed=seed)
        before = ada.event("room")["seed"]
        ada.step(1000)
        ada.ok("start")
        assert (ada.ok("rooms", player=ada.hello["name"])["rooms"][0]["seed"] == before) == kept
    (host,) = party(arcade, seed="abc")
    host.step(1000)
    assert "the next round has a new seed" in said(host)


def test_a_game_is_kept_though_someone_has_asked_to_steer_it(arcade):
    ada = arcade.create("snake", control="seats")
    ada.step(3)
    arcade.peer("bob").ok("join", room=ada.room, role="play", queue=True)
    assert ada.ask("join", room="gone", careful=True)["code"] == "not_found"
    assert ada.ok("leave", keep=True)["run"] == ada.ok("unfinished")["stored"]["run"]


def test_a_playable_fork_of_an_ending_begins_before_it(arcade):
    ada = arcade.create("snake")
    ada.step(1000)
    for back, tick in [(3 * ada.view["hz"], ada.view["length"]), (0, ada.view["length"] - 1)]:
        bob = arcade.join(ada.room)
        bob.ok("seek", tick=tick)
        bob.ok("fork", playable=True)
        assert (bob.view["tick"], bob.view["status"]) == (tick - back, "playing")
