"""Relays, with a real NATS."""
import contextlib
import json
import pathlib
import re
import signal
import subprocess
import sys

import pytest

from browser import Chromium
from cluster import ENDLESS
from cup import column, cup, finish_round, shoot
from programs import need
from relays import keeps_moving
from test_remote import ISOLATED, can_isolate
from web_wire import WebPeer, get
from wire import BUILD, DEADLINE, Arcade, lose_at_snake, make_certificate, run_server, wait_for


@pytest.fixture
def nats(start_nats):
    return start_nats()


@pytest.fixture
def relay(arcade, nats, start_relay):
    arcade.start("--no-rate-limits", "--nats", nats.url)
    return start_relay("relay", "--nats", nats.url)


def shows(peer, text):
    return text in "".join(
        cell[0] for _, cell in sorted(peer.screen.items(), key=lambda c: c[0][::-1])
    )


def playing(arcade):
    ada = arcade.create("snake", **ENDLESS)
    ada.press("space")
    return ada


def test_a_watcher_sees_every_game_as_on_the_server_through_rewinds(arcade, relay):
    ada = arcade.create("snake", role="watch", first_to=2)
    bob, cy = relay.join(ada.room, compress=True), arcade.join(ada.room, "cy")
    for game in ada.ok("games")["games"]:
        ada.ok("configure", game=game["id"], rules=game["rules"])
        for type, fields in [
            ("step", {"ticks": 30}),
            ("seek", {"tick": 10}),
            ("resume", {}),
            ("step", {"ticks": 3}),
            ("restart", {}),
        ]:
            ada.ok(type, **fields)
            assert (bob.sync().screen, bob.state) == (cy.sync().screen, cy.state)
            same = ("tick", "length", "mode", "status", "scores", "marks")
            assert [bob.view[name] for name in same] == [cy.view[name] for name in same]


def test_the_status_counts_relays_and_their_clients(arcade, relay):
    relay.join(playing(arcade).room)
    assert "relays: 1, with 1 of the clients" in arcade.server.admin("status").stdout
    status = json.loads(arcade.server.admin("status", "--json").stdout)
    assert (status["relays"], status["relayed_clients"]) == (1, 1)


def test_a_relay_speaks_of_itself_and_not_of_the_server(arcade, relay):
    bob = relay.join(playing(arcade).room)
    relay.server.logs("to let others in, use --listen")
    relay.server.stop()
    assert bob.until_closed()[-1]["reason"] == "this relay is shutting down"


def test_watching_and_scrubbing_ask_nothing_of_the_server(arcade, relay):
    ada = arcade.create("invaders", role="watch")
    ada.step(50)
    past = ada.screen.copy()
    ada.step(1000), ada.step(1000)
    bob = relay.join(ada.room)
    arcade.server.process.send_signal(signal.SIGSTOP)
    bob.ok("ping", round_trip_ms=5), bob.ok("seek", tick=50)
    arcade.server.process.send_signal(signal.SIGCONT)
    assert (bob.view["mode"], bob.screen) == ("review", past)
    bob.ok("fork")
    assert (bob.view["tick"], bob.event("you")["owner"], bob.screen) == (50, True, past)


def test_the_big_screens_audience_shares_one_list_of_rooms(arcade, relay):
    ada = arcade.create("snake")
    bob, cy = relay.peer("bob"), relay.peer("cy")

    def listed(peer, **fields):
        return [row["room"] for row in peer.ok("rooms", shared=True, **fields)["rooms"]]

    assert listed(bob, player="ada") == [ada.room] and listed(cy, player="bob") == []
    assert listed(bob) == listed(cy) == listed(ada)

    def bytes_sent():
        metrics = get(arcade.connect(), "/metrics").body
        return int(re.search(rb"\narcade_relay_sent_bytes_total (\d+)", metrics)[1])

    before, size = bytes_sent(), len(json.dumps(bob.ok("rooms")))
    for _ in range(100):
        listed(cy)
    assert bytes_sent() - before < 30 * size
    newer = arcade.create("invaders")
    wait_for(lambda: newer.room in listed(cy))


def test_people_play_vote_queue_race_and_read_boards_through_it(arcade, relay):
    bob = relay.peer("bob")
    run = lose_at_snake(bob)["run"]
    assert bob.ok("scores", game="snake", board="bot")["runs"][0]["run"] == run
    room = bob.ok("create", ghost=run, clock="lockstep", control="vote", view="both")["room"]
    voters = [relay.join(room, name, "play") for name in ("cy", "di")]
    for voter in voters:
        voter.press("up")
    bob.step(2)
    assert (
        voters[0].sync().view["votes"] == [{"up": 2}] and voters[0].view["ghost"]["name"] == "bob"
    )
    assert voters[0].screen == bob.screen

    bob.ok("leave")
    voters[0].event("you", owner=True)
    voters[0].ok("resume"), voters[0].step()
    assert voters[1].sync().screen == voters[0].screen and voters[1].view["tick"] == 3
    for _ in range(300):
        voters[1].send("key", key="left")
    assert voters[1].ask("nonsense")["code"] == "unknown_type" and voters[1].sync()


def test_names_kicks_bans_the_password_and_limits_hold_across_machines(arcade, nats, start_relay):
    (arcade.folder / "password").write_text("sesame")
    guards = ("--password-file", arcade.folder / "password", "--max-per-address", "8")
    arcade.start("--nats", nats.url, *guards)
    one, other = (start_relay(name, "--nats", nats.url, "--behind-proxy") for name in "ab")
    assert one.connect().ask("hello", protocol=1)["cause"] == "password"
    ada = arcade.peer(password="sesame")
    room = ada.ok("create", game="snake", private=True)["room"]

    def from_afar(relay, name):
        peer = relay.connect(WebPeer, headers={"X-Forwarded-For": "192.0.2.7"})
        peer.hello = peer.ask("hello", protocol=1, name=name, password="sesame")
        return peer

    twin = from_afar(one, "ada")
    twin.ok("join", room=room)
    assert twin.hello["name"] == "ada2" and room not in str(twin.ok("rooms"))
    assert [person["name"] for person in ada.ok("people")["people"]] == ["ada", "ada2"]
    ada.ok("kick", name="ada2")
    twin.event("left")
    assert twin.refusal("join", room=room) == "denied"
    from_afar(other, "eve").ok("join", room=room)

    for i in range(6):
        assert from_afar((one, other)[i % 2], f"p{i}").hello["type"] == "ok"
    browser = other.connect(WebPeer, headers={"X-Forwarded-For": "192.0.2.7"})
    browser.send("hello", protocol=1, password="sesame")
    assert browser.until_closed()[0]["code"] == "full"
    arcade.server.admin("ban", "--address", "eve")
    assert twin.until_closed()[-1]["final"]
    assert from_afar(one, "di").hello["cause"] == "banned"
    one.peer("nearby", password="sesame")


@pytest.mark.parametrize("flags", [(), ("--behind-proxy",)])
def test_a_relays_loopback_has_none_of_the_trust_of_the_servers(arcade, nats, start_relay, flags):
    arcade.start("--no-rate-limits", "--nats", nats.url)
    relay = start_relay("relay", "--nats", nats.url, *flags)
    ada, bob = arcade.create("snake"), relay.create("snake", "bob")
    assert [peer.event("room")["control"] for peer in (ada, bob)] == ["shared", "seats"]

    eve = relay.join(ada.room, "eve", address="192.0.2.7")
    arcade.server.admin("ban", "eve")
    assert eve.until_closed()[-1]["final"]
    assert relay.connect().ask("hello", protocol=1, address="192.0.2.9")["cause"] == "banned"
    arcade.peer("framed", address="192.0.2.7"), ada.sync()


def test_a_balancer_on_a_relays_machine_may_bring_as_many_as_the_relay_takes(
    arcade, nats, start_relay
):
    arcade.start("--nats", nats.url, "--max-per-address", "2")
    relay = start_relay("relay", "--nats", nats.url, "--max-clients", "4")
    for i in range(4):
        relay.peer(f"p{i}")
    late = relay.connect()
    late.send("hello", protocol=1)
    assert late.until_closed()[0]["code"] == "full"


def test_a_relay_draws_for_its_players(arcade, relay):
    bob, ada = playing(relay), arcade.peer()
    before = ada.ok("stats")["frames"]
    keeps_moving(bob, DEADLINE)
    bob.ok("ping", round_trip_ms=100)
    keeps_moving(bob, DEADLINE)
    bob.ok("freeze")
    assert ada.ok("stats")["frames"] == before
    ada.ok("join", room=bob.room, view="both")
    assert (ada.screen, ada.view["tick"]) == (bob.screen, bob.view["tick"])
    bob.ok("seek", tick=2)
    assert (ada.sync().view["tick"], bob.view["tick"], bob.view["mode"]) == (2, 2, "frozen")


def test_a_key_through_a_relay_counts_at_the_tick_after_the_forecast_on_screen(arcade, relay):
    bob = relay.create("snake", clock="timer", rules=1, options={"wrap": True, "speed": 3})
    ada = arcade.join(bob.room)
    bob.ok("ping", round_trip_ms=260), bob.press("space")
    bob.until(lambda: bob.view["tick"] >= 3)
    seen = bob.sync().view["tick"]
    bob.ok("key", key="up", tick=seen)
    bob.until(lambda: bob.view["tick"] >= seen + 2)
    foreseen = bob.view["tick"], bob.screen.copy()
    ada.until(lambda: ada.view["tick"] == seen)
    straight = ada.state
    ada.until(lambda: ada.view["tick"] == seen + 1)
    assert [state["snakes"][0]["heading"] for state in (straight, ada.state)] == ["right", "up"]
    ada.until(lambda: ada.view["tick"] == foreseen[0])
    assert ada.screen == foreseen[1]


@pytest.mark.parametrize("long", [False, True])
def test_with_nats_down_watchers_are_told_and_then_carry_on(arcade, nats, relay, long):
    ada = playing(arcade)
    bob = relay.join(ada.room)
    keeps_moving(bob, DEADLINE)
    nats.close()
    bob.event("stale", stale=True)
    bob.until(lambda: shows(bob, "NOSIGNAL") or shows(bob, "NO SIGNAL"))
    assert get(relay.connect(), "/healthz").status == 503
    assert relay.connect().ask("hello", protocol=1)["code"] == "unavailable"
    bob.ok("seek", tick=1), bob.ok("resume")
    bob.send("say", text="anyone?", id=0)
    if long:
        assert bob.reply()["code"] == "unavailable"
        arcade.server.logs("has gone")
    nats.start()
    keeps_moving(bob, DEADLINE)
    assert long or ada.event("chat", text="anyone?")
    assert not shows(bob, "SIGNAL") and get(relay.connect(), "/healthz").status == 200
    assert ada.ok("rooms")["rooms"][0]["watchers"] == 1 and ada.full_frames == 1


def test_a_relays_people_stay_through_the_servers_crash(arcade, nats, relay):
    ada = relay.create("invaders")
    bob, lobby = relay.join(ada.room), relay.peer("cy")
    lobby.ok("preview", room="demo-snake")
    ada.step(20), ada.ok("save")
    wait_for(lambda: arcade.server.ask("select count(*) from rooms") == [(1,)])
    arcade.restart("--nats", nats.url)
    for peer in (ada, bob, lobby):
        peer.event("stale", stale=False)
    ada.ok("resume"), ada.step(5)
    assert bob.sync().screen == ada.screen and bob.view["tick"] == ada.view["tick"] >= 5
    keeps_moving(lobby, DEADLINE)


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
def test_a_dead_or_stalled_relay_troubles_nobody_else(arcade, nats, relay, start_relay, fault):
    other, ada = start_relay("other", "--nats", nats.url), playing(arcade)
    bob, cy, di = relay.join(ada.room), other.join(ada.room, "cy"), relay.create("invaders", "di")
    ada.event("room", watchers=2)
    relay.server.process.send_signal(fault)
    keeps_moving(cy, DEADLINE)
    ada.event("room", watchers=1)
    assert (
        other.again(di).hello["room"] == di.room and not cy.heard("stale") and ada.full_frames == 1
    )
    if fault == signal.SIGSTOP:
        relay.server.process.send_signal(signal.SIGCONT)
        bob.event("stale", stale=False)
        keeps_moving(bob, DEADLINE)


def test_a_relay_without_a_games_rules_says_so_and_shows_nothing(arcade, nats, start_relay):
    arcade.start("--nats", nats.url, program=BUILD / "tests/template-server")
    relay, ada = start_relay("relay", "--nats", nats.url), arcade.create("template")
    bob = relay.peer("bob")
    bob.send("join", room=ada.room)
    assert "no game 'template'" in bob.until_closed()[-1]["reason"] and bob.frames == 0
    relay.server.logs("same version")
    keeps_moving(relay.join("demo-snake"), DEADLINE)


def test_the_server_draws_for_a_player_whose_relay_lacks_the_rules(arcade, nats, start_relay):
    arcade.start("--nats", nats.url, program=BUILD / "tests/template-server")
    bob = start_relay("relay", "--nats", nats.url).create("template", "bob")
    assert bob.frames > 0
    ada = arcade.join(bob.room)
    bob.step(3)
    assert (bob.view["tick"], bob.screen) == (3, ada.sync().screen)


def test_arcades_share_a_nats_with_tls_and_a_password_that_stays_secret(
    arcade, start_nats, start_relay
):
    certificate, key = make_certificate(arcade.folder / "nats")
    nats = start_nats(
        "--tls", "--tlscert", certificate, "--tlskey", key, "--user", "u", "--pass", "hush"
    )
    (arcade.folder / "secret").write_bytes(b"\xef\xbb\xbf\r\n u:hush \r\n")
    trust = ("--nats-ca", certificate)
    by_file = (
        "--nats",
        f"tls://localhost:{nats.port}",
        "--nats-secret",
        arcade.folder / "secret",
        *trust,
    )
    arcade.start(*by_file, "--nats-name", "north", "--no-demo")
    arcade.create("snake", room="north")
    (arcade.folder / "south").mkdir()
    with contextlib.closing(Arcade(arcade.folder / "south")) as south:
        south.start(*by_file, "--nats-name", "south", "--no-demo")
        relay = start_relay(
            "relay", "--nats", f"tls://u:hush@localhost:{nats.port}", "--nats-name", "north", *trust
        )
        assert [room["room"] for room in relay.peer().ok("rooms")["rooms"]] == ["north"]
        assert b"arcade_relays 0" in get(south.connect(), "/metrics").body
    assert b"arcade_relayed_clients 1" in get(arcade.connect(), "/metrics").body
    assert (
        "hush"
        not in relay.server.log()
        + pathlib.Path(f"/proc/{relay.server.process.pid}/cmdline").read_text()
    )

    arcade.server.stop()
    arcade.start("--nats", f"tls://u:hush@localhost:{nats.port}").logs("can't connect", "SSL")
    arcade.server.stop()
    arcade.start("--nats", f"tls://u:wrong@localhost:{nats.port}", *trust).logs("Authentication")
    arcade.peer()


@pytest.mark.parametrize(
    "flags, cause",
    [
        (["--relay"], "need --nats"),
        (["--nats", "http://u:hush@x"], "nats:// and tls://"),
        (["--nats", "nats://u:hush@x:y"], "needs a host"),
        (["--nats", "x", "--nats-name", "a.b"], "--nats-name"),
    ],
)
def test_wrong_flags_are_explained_without_their_secrets(flags, cause):
    result = run_server(*flags)
    assert result.returncode == 2 and cause in result.stderr and "hush" not in result.stderr


def test_a_page_that_is_reloaded_while_the_server_is_down_comes_back_by_itself(arcade, nats, relay):
    room = arcade.create("snake", seats=2).room
    with contextlib.closing(Chromium(f"http://{relay.server.address}")) as page:
        page.open(f"/room/{room}?play").shows("you play")
        arcade.server.stop()
        wait_for(lambda: get(relay.connect(), "/healthz").status == 503)
        page.driver.refresh()
        page.shows("no connection to the server")
        arcade.start("--no-rate-limits", "--nats", nats.url)
        page.shows("you play").hides("no connection to the server")


def test_a_terminal_and_a_browser_scrub_and_fork_through_two_relays(
    arcade, nats, relay, start_relay, terminal
):
    other, ada = start_relay("other", "--nats", nats.url), playing(arcade)
    screen = terminal("watch", ada.room, ARCADE_SERVER=f"tls://{relay.server.address}")
    with contextlib.closing(Chromium(f"http://{other.server.address}")) as page:
        page.open(f"/room/{ada.room}").shows("2 watching")
        nats.close()
        screen.shows("NO SIGNAL"), page.shows("lost the server")
        nats.start()
        screen.hides("NO SIGNAL").type("t").shows("back to live").type("f").shows("you play")
        page.hides("lost the server").drag_history(0.2).click("Take over").shows("you play")
    assert len([room for room in ada.ok("rooms")["rooms"] if not room["demo"]]) == 3


@pytest.mark.skipif(not can_isolate(), reason="users can't make network namespaces")
def test_watchers_outlast_each_node_of_a_cluster_being_killed_frozen_and_cut_off(tmp_path):
    need("nats-server")
    script = pathlib.Path(__file__).with_name("cluster.py")
    subprocess.run(
        [*ISOLATED, sys.executable, "-B", script, tmp_path], check=True, timeout=12 * DEADLINE
    )


def test_a_cup_is_played_and_watched_through_a_relay(arcade, relay):
    host = cup(arcade, 1, ["invaders", "snake"], seconds=5)[0]
    bob, tv = relay.join("friday", role="play"), relay.join("friday", "tv")
    looker = relay.join("friday", "cy")
    looker.ok("look", person=host.hello["person"])
    host.ok("start"), shoot(bob), finish_round(host, "break")
    assert column(tv, "points") == {"bob": 2, "p0": 1}
    assert tv.screen == bob.sync().screen != host.screen == looker.sync().screen
    host.ok("start"), host.step(5)
    assert tv.sync().event("room")["seed"] is None and tv.refusal("fork") == "denied"
    assert bob.refusal("freeze") == "denied" and tv.view["tick"] == 5
