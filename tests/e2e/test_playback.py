"""Playing the past in replays and behind a relay. tests/unit has what depends on the clock."""
import signal

import pytest

from cup import cup, shoot


@pytest.fixture
def relay(arcade, start_nats, start_relay):
    nats = start_nats()
    arcade.start("--no-rate-limits", "--nats", nats.url)
    return start_relay("relay", "--nats", nats.url)


def test_a_replays_owner_sets_its_speed_and_a_guest_only_their_own(arcade):
    ada = arcade.create("invaders", role="watch")
    ada.step(200)
    room = ada.ok("open", run=ada.ok("save")["run"], still=True)["room"]
    bob = arcade.join(room)
    bob.ok("playback", speed=8)
    bob.until(lambda: bob.view["mode"] == "review"), bob.until(lambda: bob.view["mode"] == "frozen")
    assert (ada.sync().view["tick"], ada.view["speed"]) == (0, 1)
    frames = ada.frames
    ada.ok("playback", speed=8)
    assert (bob.sync().view["mode"], bob.view["speed"]) == ("replay", 8)
    ada.until(lambda: ada.view["tick"] == 200)
    assert ada.frames - frames < 30
    ada.ok("playback", again=True, speed=0.25)
    assert ada.view["mode"] == "replay" and ada.view["tick"] < 60


def test_a_relay_plays_a_puzzle_back_by_itself(arcade, relay):
    ada = arcade.create("fifteen")
    ada.press("tab", "tab", "tab", "tab")
    bob = relay.join(ada.room)
    arcade.server.process.send_signal(signal.SIGSTOP)
    bob.ok("playback", again=True, speed=4)
    assert (bob.view["again"], bob.view["tick"], bob.view["speed"]) == (True, 0, 4)
    bob.until(lambda: bob.view["mode"] == "live")
    arcade.server.process.send_signal(signal.SIGCONT)
    assert bob.view["tick"] == 4 and bob.refusal("playback", speed=0) == "bad_request"


def test_a_reviewer_behind_a_relay_keeps_their_table_in_a_cup(arcade, relay):
    players = cup(arcade, 3, seconds=60)
    cy, tv = relay.join("friday", "cy"), relay.join("friday", "tv")
    players[0].ok("start"), players[0].step(5)
    cy.ok("seek", tick=2)
    shown = cy.view["showing"]
    leaver = next(one for one in players if one.hello["person"] == shown)
    leaver.ok("join", room="friday", role="watch")
    shoot(next(one for one in players if one is not leaver))
    tv.until(lambda: players[0].step(2) or tv.sync().view["showing"] != shown)
    assert (cy.sync().view["showing"], cy.view["tick"], cy.view["mode"]) == (shown, 2, "review")
    cy.ok("playback", speed=8)
    cy.until(lambda: cy.view["showing"] == tv.sync().view["showing"])
