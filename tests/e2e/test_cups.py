"""Cups: a board each, points, the final, and the people who come and go."""
import signal
import socket
import time

import pytest

from cup import column, cup, finish_round, reach, shoot
from party import party, places, said
from wire import wait_for

MOVES = {"left": 1, "right": -1, "up": 4, "down": -4}


def may(peer):
    return set(peer.sync().event("you")["may"])


def test_everyone_plays_one_seed_on_a_board_of_their_own_and_points_go_by_place(arcade):
    host, *others = players = cup(arcade, 4, ["invaders", "snake"], seconds=5)
    assert reach(host, "waiting")["next"] == "invaders" and host.view["phase"] == "ready"
    host.until(lambda: host.event("room")["cup"]["arrivals"] == ["p0", "p1", "p2", "p3"])
    assert others[0].refusal("start") == "denied"
    host.ok("start"), shoot(others[1]), host.step(120)
    assert host.state == others[0].sync().state != others[1].sync().state
    assert host.view["seconds_left"] == 1 and host.view["showing"] == host.hello["person"]
    score = others[1].view["scores"][0]
    assert host.view["standing"] == f"tied 2nd of 4 · best 0 · next: p2 {score}"
    assert column(host, "points") == dict.fromkeys(["p2", "p0", "p1", "p3"], 0)
    assert list(column(host, "place").values()) == [1, 2, 2, 2]

    after = finish_round(host, "break")
    assert (after["round"], after["next"], after["champion"]) == (1, "snake", None)
    assert column(host, "points") == {"p2": 4, "p0": 1, "p1": 1, "p3": 1}
    assert {player.sync().view["tick"] for player in players} == {5 * host.view["hz"]}
    assert said(host)[0] == "ROUND 1 OVER" and said(host)[-1] == "next: Snake"
    assert host.view["standing"] == "tied 2nd in the round, +1 · 2nd of 4 with 1 point"
    host.ok("start")
    assert finish_round(host, "podium")["champion"] == "p2"

    host.ok("start")
    assert reach(others[2], "round")["round"] == 1 and set(column(host, "points").values()) == {0}


def test_whoever_dies_goes_again_in_the_time_left_and_their_best_is_the_replay(arcade):
    host, bob = cup(arcade, 2, ["invaders"], seconds=400)
    host.ok("start"), shoot(bob)
    assert bob.refusal("start") == "conflict"
    while bob.sync().view["phase"] != "over":
        host.step(30)
    best, length, left = bob.view["scores"][0], bob.view["tick"], bob.view["seconds_left"]
    assert said(bob) == ["GAME OVER", f"best {best}", "waiting for p1 to go again"]
    host.step(60), bob.ok("start")
    assert (bob.view["tick"], bob.view["scores"], bob.view["seconds_left"]) == (0, [0], left - 2)
    finish_round(host, "podium")
    assert column(host, "score")["p1"] == best == bob.sync().view["scores"][0]

    cy = arcade.peer("cy")
    run = column(cy, "run", room="friday")["p1"]
    assert bob.event("saved")["run"] == run and bob.event("saved")["board"] is None
    cy.ok("open", run=run, tick=length, still=True)
    assert (cy.view["scores"], cy.event("room")["names"]) == ([best], ["p1"])
    cy.ok("create", ghost=run)
    assert cy.view["ghost"]["name"] == "p1"
    assert cy.event("room")["seed"] == host.event("room")["seed"]


def test_the_quickest_solver_wins_and_the_rest_go_by_how_near_they_came(arcade):
    host, quick, slow, near = cup(arcade, 4, ["fifteen"], seconds=60)
    host.ok("start")
    tiles = host.state["tiles"]
    helper = arcade.create("fifteen", "helper", options={"tiles": " ".join(map(str, tiles))})
    keys = []
    while helper.view["status"] == "playing":
        gap = helper.state["tiles"].index(0)
        helper.press("tab")
        step = helper.state["tiles"].index(0) - gap
        keys.append(next(key for key, change in MOVES.items() if change == step))
    near.press(*keys[:-1], near_miss(keys[-2])[0])
    host.step(20), quick.press(*keys[:-1], *near_miss(keys[-2]), keys[-1])
    host.step(20), slow.press(*keys)
    assert said(quick) == ["SOLVED", "in 0:01.0"] and quick.refusal("start") == "conflict"
    finish_round(host, "podium")
    results = column(host, "result")
    assert list(results) == ["p1", "p2", "p3", "p0"]
    assert (results["p2"], results["p3"]) == ("0:02.0", "1 to go")


def near_miss(key):
    """Takes that move back, and makes it again."""
    return [next(other for other in MOVES if MOVES[other] == -MOVES[key]), key]


def test_nobody_pauses_rewinds_or_learns_the_seed_during_a_round(arcade):
    host, bob = cup(arcade, 2, ["fifteen"], seconds=60, clock="timer", countdown=1)
    tv, outsider = arcade.join("friday", "tv"), arcade.peer("dee")
    decoy = host.state["tiles"]
    host.ok("start"), host.press(*MOVES)
    assert host.view["phase"] == "countdown" and host.view["tick"] == 0
    assert host.state["tiles"] != decoy
    for peer in host, bob, tv:
        assert peer.sync().event("room")["seed"] is None
        assert peer.refusal("fork") == peer.refusal("save") == peer.refusal("retry") == "denied"
    for peer in host, bob:
        assert peer.refusal("freeze") == peer.refusal("seek", tick=0) == "denied"
        assert peer.refusal("key", key="tab") == "denied"
    assert host.refusal("restart") == "conflict"
    assert [room["seed"] for room in outsider.ok("rooms")["rooms"] if room["cup"]] == [None]
    assert outsider.ok("rooms")["featured"] == "friday"


def test_a_stalled_server_or_a_dropped_link_neither_takes_time_nor_stops_it(arcade):
    host, bob = cup(arcade, 2, clock="timer")
    host.ok("start"), shoot(bob), bob.close()
    host.until(lambda: host.view["tick"] > 10)
    arcade.server.process.send_signal(signal.SIGSTOP)
    time.sleep(1.5)
    arcade.server.process.send_signal(signal.SIGCONT)
    reach(host, "podium")
    bob = arcade.again(bob)
    assert host.view["tick"] == bob.view["tick"] == 3 * host.view["hz"]
    assert "bot" not in bob.view["marks"]


def test_the_best_four_who_are_there_play_a_final_that_decides_it(arcade):
    players = cup(arcade, 6, seconds=30, final=True)
    host = players[0]
    host.ok("start"), shoot(players[5])
    finish_round(host, "break")
    players[1].ok("leave")
    host.until(
        lambda: said(host)[-2:] == ["next: the final, in Snake, for the cup", "p5, p0, p2, p3"]
    )
    host.ok("start")
    assert [players[n].sync().event("you")["seat"] for n in (5, 0, 2, 3, 4)] == [0, 1, 2, 3, None]
    assert [seat["name"] for seat in host.event("room")["seats"]] == ["p5", "p0", "p2", "p3"]
    assert players[4].event("you")["entered"] and may(players[4]) == set()
    assert players[4].state == host.state and len(host.view["scores"]) == 4
    for peer in players[5], host, players[3]:
        y = peer.state["snakes"][peer.event("you")["seat"]]["body"][0][1]
        peer.press("up" if y < peer.state["height"] / 2 else "down")
    assert finish_round(host, "podium")["champion"] == "p2"
    points = list(column(host, "points").values())
    assert points[:4] == [10, 9, 8, 7] and points[4:] == [1, 1]
    assert players[4].sync().view["notice"]["winners"] == [players[2].hello["person"]]
    players[4].event("you", role="play", standing="5th of 6 with 1 point")


def test_a_leader_cant_win_by_staying_out_of_the_final(arcade):
    host, bob = cup(arcade, 2, seconds=5, final=True)
    host.ok("start"), shoot(bob), finish_round(host, "break"), bob.ok("leave"), host.ok("start")
    assert [seat["name"] for seat in host.event("room")["seats"]] == ["p1", "p0"]


def test_coming_and_going_from_afar_doesnt_slow_a_board(arcade):
    host, bob = cup(arcade, 2, seconds=60, clock="timer")
    bob.ok("ping", round_trip_ms=300), host.ok("start")
    while host.sync().view["tick"] < 60:
        bob.ok("join", room="friday", role="watch"), bob.ok("join", room="friday", role="play")
        tick = host.view["tick"]
        host.until(lambda: host.view["tick"] > tick + 3)
    assert bob.sync().view["tick"] >= 45


def test_a_latecomer_gets_the_time_left_and_a_person_keeps_one_row(arcade):
    host, bob = cup(arcade, 2, ["invaders"] * 2, seconds=10)
    host.ok("start"), shoot(bob), host.step(120)
    late = arcade.join("friday", "late", "play")
    assert (late.view["phase"], late.view["tick"], late.view["seconds_left"]) == ("running", 0, 6)
    tab = arcade.join("friday", "p1", "play", token=bob.hello["token"])
    assert tab.view["tick"] == 120 and bob.sync().event("you")["role"] == "watch"
    tab.ok("rename", name="robert"), tab.ok("leave")
    finish_round(host, "break")
    assert late.sync().view["tick"] == 180
    assert column(host, "points") == {"robert": 3, "p0": 1, "late": 1}
    host.ok("start"), host.step(30)
    tab.ok("join", room="friday", role="play")
    assert tab.view["seconds_left"] == 9 and column(tab, "points")["robert"] == 3


def test_a_kick_takes_someone_off_the_standings_and_a_lock_keeps_strangers_out(arcade):
    host, troll, cy = cup(arcade, 3, ["invaders"] * 2, seconds=5)
    tv = arcade.join("friday", "tv")
    host.ok("start"), shoot(troll), cy.ok("say", text="hi")
    assert [peer.event("chat")["text"] for peer in (host, troll, tv)] == ["hi"] * 3
    finish_round(host, "break")
    troll.ok("join", room="friday", role="watch")
    host.ok("kick", name="p1"), host.ok("configure", locked=True)
    assert list(column(host, "place").items()) == [("p0", 1), ("p2", 1)]
    for outsider in troll, arcade.peer("dee"):
        assert outsider.refusal("standings", room="friday") == "denied"
    host.ok("unkick", name="p1"), troll.ok("join", room="friday", role="play")
    assert column(host, "points")["p1"] == 3


def test_the_host_holds_a_break_and_the_cup_goes_on_when_they_go(arcade):
    host, bob, cy = cup(arcade, 3, ["snake"] * 2)
    host.ok("start"), finish_round(host, "break"), host.ok("freeze")
    host.ok("start", careful=True)  # meant for another try
    assert bob.sync().event("room")["cup"]["held"] and bob.view["seconds_left"] == 0
    assert said(bob)[-1] == "waiting for p0 to go on" and "start" not in may(bob)
    host.ok("leave")
    assert reach(cy, "round")["round"] == 2 and "moderate" in may(bob)


def test_a_watcher_follows_the_leader_or_looks_at_someone_through_every_round(arcade):
    host, bob, cy = cup(arcade, 3, ["invaders"] * 2, seconds=5)
    tv = arcade.join("friday", "tv")
    host.ok("start"), shoot(bob), finish_round(host, "break")
    assert tv.sync().view["showing_name"] == "p1" and tv.screen == bob.sync().screen
    tv.ok("look", person=cy.hello["person"]), host.ok("start"), cy.press("left"), host.step(9)
    assert tv.sync().view["showing"] == cy.hello["person"] and tv.screen == cy.sync().screen
    assert tv.refusal("look", person="nobody") == "not_found"
    assert bob.refusal("look", person=cy.hello["person"]) == "conflict"
    tv.event("you", looks_at=cy.hello["person"]), tv.ok("look")
    assert tv.view["showing_name"] == "p1"


def test_a_crash_keeps_every_round_shown_and_the_interrupted_one_has_a_new_seed(arcade):
    host, bob = cup(arcade, 2, ["invaders", "fifteen"], seconds=5)
    host.ok("start"), shoot(bob), finish_round(host, "break")
    arcade.restart()
    host, bob = arcade.again(host), arcade.again(bob)
    assert column(host, "points") == {"p1": 2, "p0": 1}
    arcade.peer("cy").ok("open", run=column(host, "run")["p1"])
    host.ok("start")
    tiles = host.state["tiles"]
    wait_for(lambda: arcade.server.ask("SELECT 1 FROM rooms WHERE about ->> '$.cup.round' = 2"))
    arcade.restart()
    host = arcade.again(host)
    assert said(host)[0] == "THE SERVER RESTARTED" and reach(host, "break")["next"] == "fifteen"
    host.ok("start")
    assert reach(host, "round")["round"] == 2 and host.state["tiles"] != tiles
    assert arcade.again(bob).state == host.state
    assert finish_round(host, "podium")["champion"] == "p1"


def test_a_party_offers_to_become_a_cup_and_can_go_back(arcade):
    ada, *others = party(arcade, "bob", "cy", "dee", "eve", first_to=5)
    ada.event("room", offers_cup=True)
    ada.ok("say", text="a cup?"), ada.ok("configure", cup={"games": ["snake"]})
    assert reach(others[-1], "waiting")["players"] == 5 and may(others[-1]) == {"steer"}
    assert others[-1].event("room")["match"] is None
    ada.ok("start")
    assert ada.ask("configure", party=True, careful=True)["cause"] == "cost"
    ada.ok("configure", party=True)
    room = others[-1].sync().event("room")
    assert (room["cup"], room["game"], room["match"]["first_to"]) == (None, "snake", 5)
    assert places(ada)["dee"] == (3, None) and places(ada)["eve"] == (4, None)
    assert ada.ok("recent_chat")["lines"] == [{"name": "ada", "text": "a cup?"}]


def test_coming_and_going_fills_no_cup_and_pushes_out_nobody_with_points(arcade):
    host, bob = cup(arcade, 2, ["invaders"] * 2, seconds=5)
    host.ok("start"), shoot(bob), finish_round(host, "break"), bob.ok("leave"), host.ok("start")
    for number in range(300):
        passer = arcade.connect()
        passer.send("hello", protocol=1, name=f"n{number}")
        passer.send("join", room="friday", role="play", view="state")
        passer.send("leave"), passer.socket.shutdown(socket.SHUT_WR)
        while passer.socket.recv(1 << 16):
            pass
        if number % 50 == 0:
            host.step()
    assert host.ok("standings")["total"] <= 258 and column(host, "points")["p1"] == 2
    finish_round(host, "podium")


def test_two_hundred_from_one_address_have_their_places(arcade):
    host = cup(arcade, 1, seconds=4)[0]
    crowd = [arcade.connect() for _ in range(199)]
    for number, peer in enumerate(crowd):
        peer.send("hello", protocol=1, name=f"n{number}", address="192.0.2.7")
        peer.send("join", room="friday", role="play", view="state")
    wait_for(lambda: host.ok("standings")["total"] == 200)
    host.ok("start"), shoot(host)
    assert finish_round(host, "podium")["champion"] == "p0"
    last = host.ok("standings", offset=100)["standings"]
    assert len(last) == 100 and {row["place"] for row in last} == {2}
    assert column(host, "points")["p0"] == 200


@pytest.mark.parametrize(
    "fields, code, cause",
    [
        ({"cup": True}, "bad_request", "object"),
        ({"cup": {"games": []}}, "bad_request", "1 to 100"),
        ({"cup": {"games": ["snake"] * 101}}, "bad_request", "1 to 100"),
        ({"cup": {"games": [7]}}, "bad_request", "id"),
        ({"cup": {"games": ["pong"]}}, "not_found", "pong"),
        ({"cup": {"seconds": 2}}, "bad_request", "3 to 600"),
        ({"cup": {"final": "no"}}, "bad_request", "final"),
        ({"cup": {}, "game": "snake"}, "bad_request", "game"),
        ({"cup": {}, "seed": "7"}, "bad_request", "seed"),
    ],
)
def test_a_cup_that_makes_no_sense_is_refused_with_the_cause(arcade, fields, code, cause):
    ada = arcade.create("snake")
    for type in "create", "configure":
        reply = ada.ask(type, **fields)
        assert reply["code"] == code and cause in reply["message"]
    assert ada.event("room")["cup"] is None and ada.refusal("standings") == "conflict"


def test_a_host_who_goes_to_see_a_run_is_called_back_and_is_the_host_again(arcade):
    host, bob, _ = cup(arcade, 3, ["invaders", "snake"])
    room_id = host.event("room")["room_id"]
    host.ok("start"), shoot(bob), finish_round(host, "break"), host.ok("freeze")
    host.ok("create", game="snake", careful=True)
    assert bob.sync().event("you")["owner"] and bob.sync().event("room")["cup"]["held"]
    bob.ok("start")
    host.event("recall", room_id=room_id)
    assert "cup in friday" in bob.ask("create", game="snake", careful=True)["message"]
    wait_for(lambda: arcade.server.ask("SELECT 1 FROM rooms WHERE about ->> '$.cup.round' = 2"))
    arcade.restart()
    host, bob = arcade.again(host), arcade.again(bob)
    host.ok("join", room="friday")
    assert not host.sync().event("you")["owner"]
    host.ok("join", room="friday", role="play")
    assert host.sync().event("you")["owner"] and not bob.sync().event("you")["owner"]


def go_to_a_run(peer, how="open"):
    """Without a question, from the standings."""
    run = peer.ok("standings")["standings"][0]["run"]
    peer.ok(how, careful=True, **{"run" if how == "open" else "ghost": run})


def seated(peer):
    return [seat["name"] for seat in peer.sync().event("room")["seats"]]


@pytest.mark.parametrize("how", ["open", "create"])
@pytest.mark.parametrize("stage, games", [("break", 2), ("podium", 1)])
def test_a_cup_stays_open_while_everyone_is_at_its_runs(arcade, how, stage, games):
    host, bob = cup(arcade, 2, ["invaders"] * games, seconds=5)
    host.ok("start"), shoot(bob), finish_round(host, stage)
    go_to_a_run(host, how), go_to_a_run(bob, how)
    bob.ok("fork"), bob.ok("join", room="friday", role="play")
    assert column(bob, "points") == {"p1": 2, "p0": 1}
    if stage == "break":
        assert "Your points wait" in bob.ask("leave", careful=True)["message"]
    bob.ok("leave")
    assert column(bob, "points", room="friday") == {"p1": 2, "p0": 1}
    host.ok("leave")
    assert bob.refusal("join", room="friday") == "not_found"


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_crash_while_everyone_is_at_a_run_loses_no_cup(arcade, comes_back):
    host, bob, cy = cup(arcade, 3, seconds=5, final=True)
    host.ok("start"), shoot(bob), finish_round(host, "break")
    go_to_a_run(host), go_to_a_run(bob, "create"), go_to_a_run(cy)
    wait_for(lambda: len(arcade.server.ask("SELECT DISTINCT room FROM room_people")) == 3)
    wait_for(lambda: len(arcade.server.ask("SELECT 1 FROM rooms")) == 4)
    arcade.restart()
    host, bob, cy = (arcade.again(peer) for peer in (host, bob, cy))
    assert column(cy, "points", room="friday") == {"p1": 3, "p0": 1, "p2": 1}
    if comes_back:
        host.ok("join", room="friday", role="play"), host.ok("start"), bob.event("recall")
        assert seated(host) == ["p1", "p0", "p2"]
    else:
        host.ok("leave"), bob.ok("leave"), cy.ok("leave")
        assert cy.refusal("join", room="friday") == "not_found"


def test_the_next_cup_calls_someone_back_from_a_run_of_the_last(arcade):
    host, bob, cy = cup(arcade, 3, seconds=5)
    host.ok("start"), shoot(bob), finish_round(host, "podium")
    go_to_a_run(bob), cy.ok("create", game="snake"), host.ok("start")
    bob.event("recall", room_id=host.sync().event("room")["room_id"])
    assert set(column(host, "points")) == {"p0", "p1"}


def test_a_seat_in_the_final_waits_for_whoever_is_at_a_run_or_has_just_dropped(arcade):
    host, *others = cup(arcade, 7, ["invaders"] * 2, final=True)
    host.ok("start"), finish_round(host, "break")
    others[0].close()
    wait_for(lambda: column(host, "away")["p1"])
    host.ok("start"), finish_round(host, "break")
    others[1].close(), go_to_a_run(others[2]), go_to_a_run(others[3]), others[3].ok("leave")
    wait_for(lambda: column(host, "away")["p2"])
    host.until(lambda: said(host)[-1] == "p0, p2, p3, p5")
    host.ok("start"), others[2].event("recall")
    assert others[2].ok("join", room="friday", role="play")["seat"] == 2
    assert arcade.again(others[1]).event("you")["seat"] == 1
    assert seated(host) == ["p0", "p2", "p3", "p5"]


def test_a_cup_that_was_handed_over_stays_so(arcade):
    host, bob, cy = cup(arcade, 3)
    host.ok("leave")
    bob.ok("configure", owner="p2")
    host.ok("join", room="friday", role="play")
    assert cy.sync().event("room")["owner"] == "p2" and not host.sync().event("you")["owner"]


def test_an_older_window_has_its_board_back_when_the_newer_one_drops(arcade):
    host, _ = cup(arcade, 2)
    host.ok("start")
    screen = arcade.join("friday", "p0", "watch", token=host.hello["token"])
    newer = arcade.join("friday", "p0", "play", token=host.hello["token"])
    assert host.sync().event("you")["role"] == "watch"
    newer.close()
    host.until(lambda: host.event("you")["role"] == "play")
    assert host.event("you")["owner"] and screen.sync().event("you")["role"] == "watch"


def test_a_drawn_final_is_said_to_be_won_on_a_tie_break(arcade):
    host, bob = cup(arcade, 2, final=True)
    # The seed is random, and now and then puts an apple in one snake's way.
    for _ in range(20):
        host.ok("start"), shoot(bob), finish_round(host, "break"), host.ok("start")
        finish_round(host, "podium")
        if len(set(host.view["scores"])) == 1:
            break
        assert "tie" not in said(host)[1]
    assert said(host)[1] == "p1 wins the cup on a tie-break"
    assert set(column(host, "gained").values()) == {0}


def test_a_final_has_one_clock_which_is_the_sooner_of_two(arcade):
    host, _ = cup(arcade, 2, ["slasher"], seconds=120, final=True)
    host.ok("start"), finish_round(host, "break"), host.ok("start"), host.step(12)
    board = "".join(cell[0] for _, cell in sorted(host.screen.items(), key=lambda at: at[0][::-1]))
    assert host.view["seconds_left"] == 89 and "Lv" in board and "1:29" not in board


def test_a_final_in_which_seats_come_back_goes_by_score_whoever_is_out_at_the_end(arcade):
    players = cup(arcade, 2, ["slasher"], seconds=60, final=True)
    host = players[0]
    host.ok("start"), finish_round(host, "break"), host.ok("start")
    seat = host.sync().event("you")["seat"]
    while host.view["seconds_left"] > 1:
        state = host.state
        hero, enemies = state["heroes"][seat], state["enemies"]
        dies = (
            enemies and host.view["tick"] > 250 and (hero["lives"] > 1 or host.view["tick"] > 630)
        )
        steer_to(host, hero, (enemies[0]["x"], enemies[0]["y"]) if dies else state["snitch"])
        host.step()
    champion = finish_round(host, "podium")["champion"]
    scores = column(host, "score")
    assert scores[champion] == max(scores.values()) > 0


def steer_to(player, hero, place):
    """In Slasher: takes whichever turn ends nearer than going on would."""
    dx, dy = {"left": (-2, 0), "right": (2, 0), "up": (0, -2), "down": (0, 2)}[hero["heading"]]
    ends = {key: turn["path"][0] for key, turn in (hero["turns"] or {}).items()}
    ends = {None: (hero["x"] + dx, hero["y"] + dy), **ends}
    key = min(ends, key=lambda key: abs(ends[key][0] - place[0]) + abs(ends[key][1] - place[1]))
    if key:
        player.press(key)
