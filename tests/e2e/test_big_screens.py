"""The director, the wall and the slow replays, through a relay and in both clients."""
from browser import PHONE
from cup import cup, finish_round, reach, shoot
from wire import lose_at_snake

ENDLESS = {"clock": "timer", "seed": None, "options": {"wrap": True}}


def playing(arcade, *names):
    """Each has a live room, such as `at-ada`."""
    players = [arcade.create("snake", name, room=f"at-{name}", **ENDLESS) for name in names]
    for player in players:
        player.ok("start")
    return players


def wall_of(peer):
    """What each slot shows, as its state and its cells."""
    tiles = {}
    for tile in peer.heard("tile"):
        if tile.get("full"):
            tiles[tile["slot"]] = ({}, {})
        state, cells = tiles[tile["slot"]]
        state.update(tile.get("state", {}))
        for x, y, text, *_ in tile.get("cells", []):
            cells.update({(column, y): glyph for column, glyph in enumerate(text, x)})
    return {
        state["label"]: {at: glyph for at, glyph in cells.items() if glyph != " "}
        for state, cells in tiles.values()
    }


def test_a_wall_through_a_relay_has_each_players_board(arcade, start_nats, start_relay):
    nats = start_nats()
    arcade.start("--no-rate-limits", "--nats", nats.url)
    relay = start_relay("relay", "--nats", nats.url)
    players = cup(arcade, 3, seconds=60)
    early, late, small = (relay.peer(name, compress=True) for name in ("early", "late", "small"))
    early.ok("join", room="friday", view="wall"), small.ok("join", room="friday", view="show")
    players[0].ok("start"), shoot(players[1])
    for watcher in early, late:
        players[0].step(40)
        watcher.ok("join", room="friday", view="wall")
        boards = {
            player.hello["name"]: {at: cell[0] for at, cell in player.sync().screen.items()}
            for player in players
        }
        watcher.until(lambda: wall_of(watcher) == boards)
    assert boards["p0"] != boards["p1"]
    assert small.event("director", tiles=[1, 2, 3]) and not small.heard("tile")


def test_the_director_knows_the_best_scores_and_when_a_record_is_in_reach(arcade):
    run = lose_at_snake(arcade.peer("old"))["run"]
    rules = {game["id"]: game["rules"] for game in arcade.peer().ok("games")["games"]}
    with arcade.server.database() as database:
        database.execute("UPDATE runs SET scores = '[5]'")
        database.execute(
            "INSERT INTO board_bests SELECT 'invaders', ?, 'solo', '', 'old', -5, number"
            " FROM runs WHERE id = ?",
            [rules["invaders"], run],
        )
    playing(arcade, "ada")
    bob, tv = arcade.create("invaders", "bob", clock="timer", seed=None), arcade.peer("tv")
    bob.ok("start"), bob.ok("key", key="space", event="press")
    tv.ok("join", room=bob.room, view="show")
    best = [{"name": "old", "score": 5}]
    tv.event("director", featured=bob.room, why="past the record", best=best)


def test_a_terminal_has_a_wall_if_it_is_large_and_steps_stays_and_hands_back(arcade, terminal):
    ada, bob, cy = playing(arcade, "ada", "bob", "cy")
    screen = terminal("watch", size=(132, 43)).shows("at-ada · ada", "⡇", "h stay")
    screen.type("]").shows("at-bob · bob", "h director").click("cy ").shows("at-cy · cy")
    screen.resize(80, 24)
    screen.hides("⡇").type("[").shows("at-bob · bob")
    bob.ok("freeze"), ada.ok("freeze")
    screen.shows("PAUSE")
    cy.until(lambda: cy.ok("rooms")["featured"] == "at-cy")
    screen.type("h").shows("at-cy · cy")


def test_the_page_has_a_wall_and_then_a_replay_unless_motion_is_reduced(arcade, browser):
    def prefer(motion):
        feature = {"name": "prefers-reduced-motion", "value": motion}
        page.devtools("Emulation.setEmulatedMedia", features=[feature])

    host, bob, cy = cup(arcade, 3, seconds=5)
    page = browser("/?watch", PHONE).shows("Join the cup")
    host.ok("start"), shoot(bob)
    page.until(lambda: page.evaluate("document.querySelectorAll('.tile canvas').length") == 3)
    page.click("Next").until(lambda: page.state("state.frame.showing_name") == "p1")
    assert not page.out_of_reach()
    page.click("Follow the action").shows("Stay")
    page.open("/tv").shows("Round 1 of 1"), prefer("reduce")
    other = arcade.peer("other")
    other.ok("join", room="friday", view="show"), finish_round(host, "podium")
    other.until(lambda: len(other.heard("tile")) > 3)
    assert "wins the cup" in page.text and "wins Invaders" not in page.text
    prefer("no-preference")
    page.shows("REPLAY", "p1 wins Invaders").hides("wins the cup")


def test_a_clip_during_a_slow_replay_is_of_that_replay(arcade, terminal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    host, bob = cup(arcade, 2, seconds=5, final=True)
    screen = terminal("watch").shows("2 players")
    host.ok("start"), shoot(bob), finish_round(host, "break")
    reach(host, "final"), finish_round(host, "podium")
    invaders = host.ok("rounds")["rounds"][0]["run"]
    screen.shows("best moments, 1 of 2").shows("wins Invaders").type("m").click("Clip")
    screen.shows(f"Saved as arcade-{invaders[:6]}")
