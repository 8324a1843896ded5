"""Freezing, seeking, resuming and forking, over the wire and from a terminal."""
from terminal import LEFT, UP
from wire import ONE_MOVE_LEFT

WRAP = {"wrap": True}


def mouse(button, column, row, ending="M"):
    return f"\x1b[<{button};{column + 1};{row + 1}{ending}"


def test_a_seek_shows_everyone_exactly_the_past_in_every_game(arcade):
    for game in arcade.peer().ok("games")["games"]:
        ada, past = arcade.create(game["id"], role="watch"), {}
        bob = arcade.join(ada.room)
        for _ in range(6):
            past[ada.view["tick"]] = (dict(ada.screen), ada.state)
            ada.step(23 if ada.view["hz"] else 3)
        for tick in reversed(past):
            ada.ok("seek", tick=tick)
            assert (bob.sync().screen, bob.state) == past[tick]
            assert (bob.view["tick"], bob.view["mode"]) == (tick, "frozen")


def test_resuming_undoes_a_death_and_says_so(arcade):
    ada = arcade.create("snake")
    ada.step(100)
    death = ada.view["tick"]
    for asked, shown in [(-5, 0), (10**18, death), (death - 3, death - 3)]:
        ada.ok("seek", tick=asked)
        assert (ada.view["tick"], ada.view["length"]) == (shown, death)
    assert [ada.refusal("seek", tick=bad) for bad in (1.5, "3", None)] == ["bad_request"] * 3
    assert ada.refusal("step") == "conflict"
    ada.press("down")
    ada.ok("resume")
    ada.press("up")
    ada.step(5)
    assert (ada.view["length"], ada.view["status"]) == (death + 2, "playing")
    assert ada.state["snakes"][0]["heading"] == "up" and "rewound" in ada.view["marks"]


def test_a_plain_pause_marks_nothing_but_releases_held_keys(arcade):
    ada = arcade.create("invaders")
    ada.ok("key", key="left", event="press")
    ada.step(2)
    ships = ada.state["ships"]
    ada.ok("freeze")
    ada.ok("resume")
    ada.step(2)
    assert ada.state["ships"] == ships and "rewound" not in ada.view["marks"]


def test_a_restart_has_only_the_marks_of_the_new_run(arcade):
    ada = arcade.create("fifteen", clock="timer", seed=None)
    start = ada.state
    ada.press("tab")
    assert ada.view["marks"] == ["hinted"]
    ada.ok("restart")
    assert (ada.view["length"], ada.state, ada.view["marks"]) == (0, start, ["rewound"])
    ada.ok("restart", fresh=True)
    assert ada.state != start and ada.view["marks"] == []


def test_a_review_is_private_hears_the_room_and_ends_with_its_tick(arcade):
    ada = arcade.create("snake", options=WRAP)
    ada.step(20)
    bob, cy = arcade.join(ada.room, role="play"), arcade.join(ada.room, "cy")
    bob.ok("seek", tick=15)
    cy.ok("seek", tick=5)
    bob.press("up")
    assert bob.refusal("restart") == "denied"
    ada.step(10)
    ada.ok("say", text="hello")
    bob.event("chat", text="hello")
    bob.until(lambda: bob.view["length"] == 30)
    assert (bob.view["mode"], bob.view["tick"]) == ("review", 15)
    assert (ada.view["mode"], ada.state["snakes"][0]["heading"]) == ("live", "right")
    ada.ok("seek", tick=10)
    ada.ok("resume")
    assert (bob.sync().view["mode"], bob.screen) == ("live", ada.screen)
    assert (cy.sync().view["mode"], cy.view["tick"]) == ("review", 5)
    cy.ok("resume")
    assert (cy.view["mode"], cy.view["tick"]) == ("live", 10)


def test_a_fork_outlives_its_source(arcade):
    ada = arcade.create("snake", options=WRAP, control="vote")
    ada.step(10)
    at_ten = ada.state
    ada.step(10)
    bob = arcade.join(ada.room)
    bob.ok("seek", tick=10)
    assert bob.refusal("fork", room=ada.room) == "conflict"
    assert bob.ok("fork", room="mine")["seat"] == 0
    bob.event("room", room="mine", owner="bob", control="vote", clock="lockstep")
    assert (bob.view["mode"], bob.view["length"], bob.state) == ("frozen", 10, at_ten)
    ada.ok("leave")
    bob.ok("resume")
    bob.step(3)
    bob.ok("seek", tick=10)
    assert bob.state == at_ten and "rewound" in bob.view["marks"]


def test_a_deputy_has_the_time_machine_and_no_more(arcade):
    ada = arcade.create("snake", options=WRAP)
    ada.step(10)
    bob, cy = arcade.join(ada.room, role="play"), arcade.join(ada.room, "cy")
    ada.close()
    bob.event("you", deputy=True, owner=False)
    bob.ok("seek", tick=4)
    assert (cy.sync().view["tick"], cy.view["mode"]) == (4, "frozen")
    assert {bob.refusal("restart"), bob.refusal("step")} == {"denied"}
    arcade.again(ada)
    bob.ok("seek", tick=2)
    assert bob.view["mode"] == "review" and "deputy" not in bob.heard("you")[-1]


def test_in_the_puzzle_it_is_undo(arcade, terminal):
    player = terminal("play", "fifteen", "-o", "tiles=" + ONE_MOVE_LEFT).shows("move 0 / 0")
    player.type(LEFT).shows("YOU WIN!")
    player.type("t", LEFT).shows("move 0 / 1", "resume here").hides("YOU WIN!")
    player.type("R").shows("move 0 / 0", "rewound")


def test_a_drag_moves_the_room_with_few_seeks_and_stops_at_the_present(arcade, terminal):
    player = terminal("play", "snake", "-o", "wrap=true", "-o", "speed=60", "--room", "here")
    player.shows("press space").type(" ")
    bob = arcade.join("here")
    bob.until(lambda: bob.view["tick"] > 200)
    player.type("t").shows("PAUSE")
    start, before = player.rows[0].index("━"), bob.sync().frames
    wiggle = [mouse(32, start + n % 5, 3) for n in range(300)]
    player.type(mouse(0, start + 3, 0), *wiggle, mouse(32, 0, 9))
    bob.until(lambda: bob.view["tick"] == 0 and not bob.read(0.2))
    assert bob.frames - before < 30
    player.type(mouse(32, 70, 0), mouse(0, 70, 0, "m"))
    bob.until(lambda: bob.view["tick"] == bob.view["length"])
    end = bob.view["length"]
    player.type(mouse(32, start, 0), "\x1b[1;2D", LEFT)
    bob.until(lambda: bob.view["tick"] == end - 66)
    player.type("r")
    bob.until(lambda: bob.view["lead_in"])
    assert bob.view["length"] == end - 66


def test_a_watching_terminal_scrubs_alone_and_takes_over(arcade, terminal):
    ada = arcade.create("snake", rules=1, options=WRAP, room="here")
    ada.step(50)
    watcher = terminal("watch", "here", "--name", "bob").shows("0:05.0 / 0:05.0")
    watcher.type("t", LEFT, LEFT).shows("0:04.8 / 0:05.0", "back to live")
    ada.step(10)
    watcher.shows("0:04.8 / 0:06.0").type("r").shows("0:06.0 / 0:06.0", "live")
    watcher.type("t", "\x1b[H", "f").shows("you play", "0:00.0 / 0:00.0", "rewound").type("r", UP)
    assert (ada.sync().view["mode"], ada.view["tick"]) == ("live", 60)
