"""Bots' clocks: leagues, waiting for the start, a capped pace, and lockstep past the rate."""
import subprocess
import sys
import time

from cup import column, cup, reach
from wire import DEADLINE, ROOT


def play_out(bot, keys):
    """Moves until its board stops. Returns the tick that it got to."""
    while bot.sync().view["phase"] == "running":
        bot.ok("move", tick=bot.view["tick"], keys=keys)
    return bot.view["tick"]


def test_each_bot_goes_at_its_own_pace_and_one_that_hangs_loses_only_its_round(arcade):
    host, second, hung = cup(arcade, 3, ["invaders"] * 2, seconds=4, clock="turns")
    host.ok("start")
    assert play_out(host, ["space", "right"]) == 4 * host.view["hz"]
    assert second.sync().view["tick"] == 0
    play_out(second, ["space", "right"])
    reach(host, "break")
    assert column(host, "points") == {"p0": 2, "p1": 2, "p2": 1}
    assert reach(hung, "round")["round"] == 2
    play_out(hung, ["space", "right"]), play_out(host, []), play_out(second, [])
    assert reach(host, "podium")["champion"] == "p2"


def test_a_bots_tries_share_its_ticks(arcade):
    bot, _ = cup(arcade, 2, ["snake"], seconds=6, clock="turns")
    bot.ok("start")
    tries = [play_out(bot, [])]
    while bot.view["seconds_left"]:
        bot.ok("start")
        tries.append(play_out(bot, []))
    assert len(tries) > 1 and sum(tries) == 6 * bot.view["hz"]


def test_a_final_doesnt_wait_for_a_bot_that_hangs(arcade):
    bot, hung = cup(arcade, 2, ["snake"], seconds=30, final=True, clock="turns", turn_ms=1)
    bot.ok("start"), play_out(bot, []), reach(bot, "break"), reach(bot, "final")
    for tick in range(4):
        bot.ok("move", tick=tick, keys=[])
        bot.until(lambda: bot.view["tick"] > tick)
    bot.ok("configure", turn_ms=60000), bot.ok("move", tick=4, keys=[])
    assert bot.view["tick"] == 5
    back = arcade.join("friday", "p1", "play", token=hung.hello["token"])
    bot.ok("move", tick=5, keys=[]), back.ok("move", tick=5, keys=[])
    assert back.view["tick"] == 6


def test_a_bot_that_only_drips_moves_holds_up_no_round(arcade):
    host, slow = cup(arcade, 2, seconds=60, clock="turns")
    host.ok("start")
    for tick in range(5):
        time.sleep(1.2)
        if slow.refusal("move", tick=tick, keys=[]):
            break
    assert reach(host, "podium") and slow.view["tick"] < 4


def test_with_a_countdown_a_turns_room_waits_for_start(arcade):
    owner = arcade.create("snake", role="watch", clock="turns", seats=2, countdown=1)
    early = arcade.join(owner.room, "early", "play")
    assert early.view["phase"] == "ready"
    assert "yet to start" in early.ask("move", tick=0, keys=[])["message"]
    late = arcade.join(owner.room, "late", "play")
    owner.ok("start")
    assert early.refusal("move", tick=0, keys=[]) == "conflict"
    late.until(lambda: late.view["phase"] == "running")
    assert late.view["tick"] == 0
    early.ok("move", tick=0, keys=[]), late.ok("move", tick=0, keys=[])
    assert late.view["tick"] == 1


def test_the_owner_caps_the_pace_and_a_move_still_brings_its_frame(arcade):
    bot = arcade.create("invaders", clock="turns")
    bot.ok("configure", max_hz=20)
    began = time.monotonic()
    for tick in range(11):
        bot.ok("move", tick=tick, keys=[])
        assert bot.view["tick"] == tick + 1
    assert time.monotonic() - began >= 0.49


def test_a_lockstep_bot_past_the_rate_is_slowed_and_keeps_its_order(arcade):
    arcade.start()
    hurried, calm = (arcade.create("invaders", name) for name in ("ada", "bob"))
    keys = ["left", "right", "space"] * 100
    for key in keys:
        hurried.send("key", key=key), hurried.send("step")
    for key in keys:
        calm.press(key), calm.step()
    assert [hurried.reply()["type"] for _ in keys] == ["ok"] * len(keys)
    assert hurried.state == calm.state


def test_the_example_bots_enter_by_the_link_and_play_to_a_podium(arcade):
    (host,) = cup(arcade, 1, ["snake"], seconds=10, final=True, clock="turns", role="watch")
    invitation = host.ok("invite")
    command = [sys.executable, ROOT / "proto/snake_bot.py"]
    bots = [
        subprocess.Popen([*command, invitation[link]], stdout=subprocess.PIPE, text=True)
        for link in ("url", "short")
    ]
    try:
        host.until(lambda: host.event("room")["cup"]["players"] == 2)
        host.ok("start")
        endings = sorted(bot.communicate(timeout=DEADLINE)[0][:8] for bot in bots)
    finally:
        for bot in bots:
            bot.kill(), bot.wait()
    assert endings == ["1st of 2", "2nd of 2"]
