"""Continuing, racing, practising and sharing, on the wire."""
import json

from wire import ONE_MOVE_LEFT, lose_at_snake, run_server, wait_for

LAP = ("left", "up", "right", "down")
WRAP = {"wrap": True}


def puzzle(arcade, moves=6, **fields):
    ada = arcade.create("fifteen", **{"clock": "timer", "seed": None, **fields})
    for key in LAP * moves:
        if ada.state["moves"] < moves:
            ada.press(key)
    return ada


def same_person(arcade, peer, **hello):
    return arcade.peer(peer.hello["name"], token=peer.hello["token"], **hello)


def frozen_snake(arcade, **fields):
    """A ranked game that has just begun."""
    ada = arcade.create("snake", clock="timer", seed=None, **fields)
    ada.press("up")
    ada.ok("freeze")
    return ada


def test_a_kept_game_ranks_once_even_after_a_crash(arcade):
    ada = frozen_snake(arcade)
    state, run = ada.state, ada.ok("leave", keep=True)["run"]
    arcade.restart()
    ada = same_person(arcade, ada)
    assert ada.ok("unfinished").keys() - {"type", "id"} == {"stored"}
    assert arcade.peer("bob").refusal("continue", run=run) == "denied"
    assert ada.ok("continue", run=run, view="state")["seat"] == 0
    assert (ada.state, ada.view["mode"], ada.view["marks"]) == (state, "frozen", [])
    ada.ok("resume")
    saved = ada.event("saved")
    assert saved["board"] == "solo"
    assert "stored" not in ada.ok("unfinished")
    ada.ok("continue", run=run)
    assert ada.view["marks"] == ["rewound"]
    assert ada.refusal("continue", run=saved["run"]) == "conflict"
    assert ada.refusal("continue", run="nothing") == "not_found"


def test_of_many_who_continue_at_once_only_one_can_rank(arcade):
    ada = puzzle(arcade)
    run = ada.ok("leave", keep=True)["run"]
    selves = [same_person(arcade, ada) for _ in range(6)]
    for one in selves:
        one.send("continue", run=run)
    assert [one.reply()["type"] for one in selves] == ["ok"] * 6
    assert sorted(one.view["marks"] for one in selves) == [[]] + [["rewound"]] * 5


def test_a_game_that_is_continued_and_left_again_still_waits(arcade):
    ada = puzzle(arcade, daily=True)
    run = ada.ok("leave", keep=True)["run"]
    for _ in range(2):
        ada.ok("continue", run=run)
        assert ada.view["marks"] == ["daily"]
        ada.ok("leave")
        wait_for(lambda: "stored" in ada.ok("unfinished"))


def test_no_other_copy_of_a_game_can_rank(arcade):
    ada = puzzle(arcade)
    bob = arcade.join(ada.room)
    saved = ada.ok("save")["run"]
    twin = same_person(arcade, ada)
    twin.ok("continue", run=saved)
    assert twin.view["marks"] == ["rewound"]
    assert ada.ok("leave", keep=True)["run"] == saved
    assert bob.sync().view["marks"] == ["rewound"]
    bob.ok("save")
    assert bob.refusal("continue", run=saved) == "denied"
    ada.ok("continue", run=saved)
    assert ada.view["marks"] == []


def test_nothing_is_kept_for_a_bot_or_of_a_game_that_others_play_on(arcade):
    ada = puzzle(arcade, seed="1")
    bob = arcade.join(ada.room, role="play", bot=True)
    assert "run" not in ada.ok("leave", keep=True)
    bob.ok("leave")
    ada.ok("create", game="snake")
    assert "run" not in ada.ok("leave", keep=True)
    assert ada.ok("runs")["total"] == bob.ok("runs")["total"] == 0


def test_the_game_left_last_is_offered_and_the_rest_still_wait(arcade):
    ada = arcade.peer()
    for game in ("snake", "invaders", "snake"):
        ada.ok("create", game=game, clock="lockstep")
        ada.step(2)
    ada.ok("leave", keep=True)
    offered = []
    while stored := ada.ok("unfinished").get("stored"):
        offered.append(stored["game"])
        ada.ok("dismiss", run=stored["run"])
    assert offered == ["snake", "invaders"]
    assert [row["unfinished"] for row in ada.ok("runs", game="snake")["runs"]] == [True, True]


def test_a_game_is_listed_as_unfinished_only_while_it_waits(arcade):
    def waiting():
        return [row["run"] for row in ada.ok("runs")["runs"] if row.get("unfinished")]

    ada = arcade.create("snake", clock="lockstep")
    ada.step(2)
    first = ada.ok("leave", keep=True)["run"]
    assert waiting() == [first]
    ada.ok("continue", run=first)
    wait_for(lambda: waiting() == [])
    ada.ok("resume")
    ada.step(2)
    second = ada.ok("leave", keep=True)["run"]
    assert waiting() == [second]


def test_a_room_that_keeps_the_seat_is_offered_after_a_restart(arcade):
    ada = puzzle(arcade)
    arcade.restart(crash=False)
    assert same_person(arcade, ada).ok("unfinished")["waiting"]["room"] == ada.room


def test_a_private_game_goes_on_in_private_with_its_time(arcade):
    ada = puzzle(arcade, private=True)
    ada.until(lambda: ada.press(*LAP) or ada.view["played_ms"] > 50)
    played = ada.view["played_ms"]
    ada.ok("continue", run=ada.ok("leave", keep=True)["run"])
    assert ada.event("room")["private"] and ada.view["played_ms"] >= played


def test_the_daily_attempt_is_spent_by_playing_and_not_by_looking(arcade):
    ada = arcade.create("snake", seed=None, daily=True)
    other = same_person(arcade, ada)
    other.ok("create", game="snake", daily=True, clock="lockstep")
    assert "rewound" not in other.view["marks"]
    assert not ada.ok("progress", game="snake")["daily_spent"]
    ada.step()
    other.step()
    assert "rewound" not in ada.view["marks"] and "rewound" in other.view["marks"]
    assert ada.ok("progress", game="snake")["daily_spent"]


def test_an_ending_tells_of_the_best_and_the_next_rank(arcade):
    pilot = arcade.create("invaders", "cy", seed=None)
    pilot.ok("key", key="space", event="press")
    ada = arcade.create("invaders", seed=None)
    for peer in (pilot, ada):
        while peer.view["status"] == "playing":
            peer.step(1000)
        peer.event("saved")
    assert "next" not in pilot.event("saved")
    assert ada.event("saved")["next"] == pilot.event("saved")["best"]
    ada.events.clear()
    ada.ok("restart", fresh=True)
    ada.ok("key", key="space", event="press")
    while ada.view["status"] == "playing":
        ada.step(1000)
    saved = ada.event("saved")
    assert (saved["previous_best"], saved["best"]["score"]) == (0, ada.view["scores"][0])
    assert ada.ok("progress", game="invaders")["bests"] == {"bot": saved["best"]}


def test_the_streak_counts_days_in_a_row_up_to_yesterday(arcade):
    ada = arcade.create("snake", clock="timer", seed=None, daily=True)
    ada.press("up")
    ada.event("saved")
    with arcade.server.database() as database:
        for back in (1, 2, 4):
            database.execute(
                "INSERT INTO board_bests SELECT game, rules, board, date(max(day), ?), player,"
                " standing, run FROM board_bests",
                [f"-{back} days"],
            )
    assert ada.ok("progress", game="snake")["streak"] == 3


def test_the_puzzle_keeps_its_par(arcade):
    ada = arcade.create("fifteen", clock="timer", options={"tiles": ONE_MOVE_LEFT})
    ada.ok("par")
    ada.until(lambda: ada.view.get("par") == 1)
    ada.press("left")
    ada.event("saved")
    row = ada.ok("runs")["runs"][0]
    assert (row["par"], row["seconds"]) == (1, 0)


def ghost_cells(peer):
    return {place for place, (_, colour, _) in peer.screen.items() if colour == 242}


def race(arcade):
    ada = arcade.create("snake", rules=1, options=WRAP)
    ada.press("up")
    ada.step(30)
    bob = arcade.peer("bob")
    bob.run = ada.ok("save")["run"]
    bob.room = bob.ok("create", ghost=bob.run, clock="lockstep", view="both")["room"]
    bob.step(6)
    return bob


def test_a_ghost_touches_nothing_and_follows_the_time_machine(arcade):
    bob, plain = race(arcade), arcade.create("snake", "cy", rules=1, options=WRAP)
    plain.step(6)
    assert bob.state == plain.state and bob.view["ghost"] == {"name": "ada", "score": 0}
    then = ghost_cells(bob)
    assert then - ghost_cells(plain)
    bob.step(3)
    dan = arcade.join(bob.room, "dan")
    assert ghost_cells(dan) == ghost_cells(bob) != then
    dan.ok("seek", tick=6)
    dan.ok("fork")
    assert ghost_cells(dan) == then
    bob.ok("restart")
    assert bob.view["ghost"]
    bob.ok("restart", fresh=True)
    assert not bob.view.get("ghost")


def test_a_ghost_comes_back_with_its_race(arcade):
    bob = race(arcade)
    screen = bob.screen
    arcade.restart(crash=False)
    bob = arcade.again(bob)
    bob.until(lambda: bob.view.get("ghost") and bob.screen == screen)
    bob.ok("continue", run=bob.ok("leave", keep=True)["run"])
    bob.until(lambda: bob.view.get("ghost") and bob.screen == screen)


def test_a_race_that_contradicts_its_ghost_is_refused(arcade):
    bob = race(arcade)
    for fields in ({"game": "fifteen"}, {"rules": 2}, {"seed": "x"}, {"daily": True}):
        assert bob.refusal("create", ghost=bob.run, **fields) == "bad_request"
    assert bob.refusal("create", ghost="nothing") == "not_found"


def test_retry_goes_back_three_seconds_or_to_the_fork(arcade):
    ada = arcade.create("asteroids")
    while not ada.view.get("deaths"):
        ada.step(20)
    death = ada.view["deaths"][0]
    ada.ok("retry")
    assert (ada.view["length"], ada.view["mode"]) == (death - 3 * ada.view["hz"], "live")
    assert ada.view["deaths"] == [] and "rewound" in ada.view["marks"]
    ada.ok("seek", tick=10)
    ada.ok("fork")
    ada.ok("resume")
    ada.step(5)
    ada.ok("retry", from_fork=True)
    assert ada.view["tick"] == ada.view["parent_tick"] == 10


def branch(peer, tick, **fields):
    peer.ok("seek", tick=tick)
    peer.ok("fork", clock="lockstep", **fields)
    peer.ok("resume")
    peer.step(1000)
    return peer.event("saved", room=peer.event("room")["room"])["run"]


def forks_of(peer, run):
    return [(row["run"], row["parent"]) for row in peer.ok("forks", run=run)["runs"]]


def test_a_fork_belongs_to_the_history_that_it_left(arcade):
    ada = arcade.create("snake")
    ada.step(6)
    early, late = branch(arcade.join(ada.room), 2), branch(arcade.join(ada.room, "cy"), 5)
    ada.ok("seek", tick=3)
    ada.ok("resume")
    ada.press("up")
    ada.step(1000)
    parent = ada.event("saved")["run"]
    assert forks_of(ada, parent) == [(early, parent)] and forks_of(ada, late) == []
    assert arcade.server.ask("SELECT id FROM runs WHERE kept") == [(parent,)]
    ada.ok("open", run=early)
    assert (ada.event("room")["parent"], ada.view["parent_tick"]) == (parent, 2)
    assert ada.refusal("forks", run="nothing") == "not_found"


def test_private_branches_stay_private(arcade):
    ada, bob = arcade.peer(), arcade.peer("bob")
    parent, secret = lose_at_snake(ada)["run"], lose_at_snake(ada, private=True)["run"]
    made = []
    for run, fields in ((parent, {}), (parent, {"private": False}), (secret, {"private": False})):
        bob.ok("open", run=run)
        made.append((branch(bob, 3, **fields), run))
    assert forks_of(bob, parent) == made[:2] and forks_of(ada, parent) == made[1:2]
    assert bob.event("room")["private"] and forks_of(ada, secret) == []
    stranger = arcade.peer("cy")
    stranger.ok("open", run=made[2][0])
    assert stranger.event("room")["parent"] is None


def test_a_downloaded_cast_is_the_one_that_the_command_makes(arcade):
    ada = arcade.create("invaders", role="watch")
    ada.step(400)
    run, file = ada.ok("save")["run"], arcade.folder / "run.replay"
    file.write_text(ada.ok("download", run=run)["replay"])
    cast = ada.ok("download", run=run, format="cast", from_ms=2000, to_ms=5000)["cast"]
    assert cast == run_server("cast", file, "--from", "0:02", "--to", "5").stdout
    assert json.loads(cast.splitlines()[-2])[0] <= 3
    assert ada.refusal("download", run=run, format="cast", from_ms=99000) == "bad_request"
    assert ada.refusal("download", run=run, from_ms=1) == "bad_request"
