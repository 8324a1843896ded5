"""Peers that stall, flood and crowd in, under plain TCP and TLS alike."""
import os
import resource
import socket

import pytest

from wire import DEADLINE, wait_for

either_way = pytest.mark.parametrize("tls", [False, True], ids=["tcp", "tls"])


def stall_a_watcher(arcade, tls):
    """An owner, and a watcher who has stopped reading for long enough that frames were skipped."""
    ada = arcade.create("asteroids", role="watch")
    bob = arcade.join(ada.room, receive_buffer=2048, tls=tls)

    def skipping():
        for _ in range(20):
            ada.ok("restart", fresh=True)
            ada.step(5)
        return ada.ok("stats")["skipped_frames"] > 100

    wait_for(skipping)
    return ada, bob


def write_until_blocked(peer, line, most=64 << 20):
    """Returns how many whole lines went."""
    peer.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    peer.socket.settimeout(1)
    for count in range(most // len(line)):
        try:
            peer.socket.sendall(line)
        except TimeoutError:
            return count
    pytest.fail("the server never stopped reading")


@either_way
def test_a_stalled_watcher_catches_up_in_one_frame_though_the_room_has_stopped(arcade, tls):
    ada, bob = stall_a_watcher(arcade, tls)
    bob.until(lambda: bob.full_frames > 1 and bob.state == ada.state)
    bob.sync()
    assert bob.screen == ada.screen and bob.frames < ada.frames


@either_way
def test_a_stalled_watcher_does_not_hold_up_a_shutdown(arcade, tls):
    stall_a_watcher(arcade, tls)
    arcade.server.process.terminate()
    assert arcade.server.process.wait(DEADLINE) == 0


@either_way
def test_asking_without_reading_stops_the_server_reading_and_loses_no_reply(arcade, tls):
    ada, eve = arcade.create("snake"), arcade.peer("eve", receive_buffer=2048, tls=tls)
    asked = write_until_blocked(eve, b'{"type":"games"}'.ljust(1000) + b"\n")
    ada.step()
    assert ada.view["tick"] == 1 and ada.ok("stats")["bytes"] < 1 << 20
    eve.socket.settimeout(DEADLINE)
    with eve.socket.makefile("rb") as replies:
        for _ in range(asked):
            assert replies.readline().startswith(b'{"type":"ok"')


@either_way
def test_a_flood_is_told_why_it_is_closed(arcade, tls):
    arcade.start()
    ada, eve = arcade.create("snake"), arcade.peer("eve", tls=tls)
    eve.socket.sendall(b'{"type":"ping"}\n' * 4000)
    with eve.socket.makefile("rb") as replies:
        *_, refusal, bye = replies
    assert b'"limit"' in refusal and b'"bye"' in bye
    ada.sync()


@either_way
def test_an_endless_line_is_refused(arcade, tls):
    eve = arcade.connect(tls=tls)
    eve.socket.sendall(b"x" * 100_000)
    assert eve.until_closed()[0]["code"] == "limit"


@either_way
def test_at_the_descriptor_limit_newcomers_are_told_that_it_is_full(arcade, tls):
    arcade.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100)))
    answers = []
    for _ in range(150):
        peer = arcade.connect(tls=tls)
        peer.send("hello", protocol=1)
        answers.append(peer.reply().get("code"))
    admitted = answers.count(None)
    assert admitted > 20 and answers[admitted:] == ["full"] * (150 - admitted)
    first = arcade.peers[0]
    first.ok("create", game="snake")
    first.ok("save")
    arcade.peers[1].close()
    wait_for(lambda: first.ok("stats")["clients"] < admitted)
    arcade.peer()


def test_waves_of_visitors_leave_no_descriptor_or_room_behind(arcade):
    """The sanitizers look for leaked memory when the server stops."""
    ada = arcade.peer()
    ada.ok("runs")
    folder = f"/proc/{arcade.server.process.pid}/fd"
    descriptors, rooms = len(os.listdir(folder)), ada.ok("stats")["rooms"]
    for wave in range(6):
        visitors = [arcade.join("demo-invaders", tls=number % 2) for number in range(12)]
        for visitor in visitors[:4]:
            visitor.ok("fork")
            visitor.ok("leave")
        for visitor in visitors[4:8]:
            visitor.ok("seek", tick=wave)
            visitor.socket.sendall(b'{"type":"rooms"}\n{"type":"le')
        for visitor in [*visitors, arcade.connect()]:
            visitor.close()
    wait_for(lambda: len(os.listdir(folder)) == descriptors)
    assert ada.ok("stats")["rooms"] == rooms
