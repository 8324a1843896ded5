"""The server is killed at random moments, among saves, forks and rewinds, beside many live rooms.

ARCADE_KILLS says how many times.
"""
import contextlib
import json
import os
import random
import socket
import threading
import time

from wire import wait_for

KILLS = int(os.environ.get("ARCADE_KILLS", 6))
LIVE_ROOMS = 400
ENDLESS = {"game": "snake", "clock": "lockstep", "view": "state", "options": {"wrap": True}}


class Bystander:
    """The owner of a live room. It checks nothing against the schema, so that 400 are quick."""

    def __init__(self):
        self.secrets, self.link = {}, None

    def send(self, **request):
        self.link.sendall(json.dumps(request).encode() + b"\n")

    def connect(self, port):
        self.close()
        self.link = socket.create_connection(("127.0.0.1", port))
        self.send(type="hello", protocol=1, **self.secrets)

    def enter(self):
        hello = next(line for line in map(json.loads, self.link.makefile()) if line["type"] == "ok")
        assert not self.secrets or "room" in hello, "a live room was lost"
        self.send(type="resume") if self.secrets else self.send(type="create", **ENDLESS)
        self.secrets = {key: hello[key] for key in ("token", "ticket")}

    def close(self):
        self.link and self.link.close()


class Player:
    """Plays, rewinds, forks and saves. It remembers where it has been, and what was stored."""

    def __init__(self, arcade, chance):
        self.peer, self.chance = arcade.peer(), chance
        self.peer.ok("create", **ENDLESS)
        for _ in range(3):
            self.peer.step(1000)
        self.saved, self.places = {}, [(time.monotonic(), self.place())]

    def place(self):
        peer = self.peer
        return peer.heard("room")[-1]["room"], peer.view["tick"], json.dumps(peer.state)

    def act(self):
        peer, kind = self.peer, self.chance.random()
        if peer.view["mode"] == "frozen":
            peer.ok("resume")
        elif kind < 0.2 or peer.view["status"] != "playing":
            peer.ok("seek", tick=peer.view["tick"] - self.chance.randrange(1, 30))
        elif kind < 0.4:
            peer.ok("fork")
        elif kind < 0.5:
            self.saved[peer.ok("save")["run"]] = peer.view["length"]
        else:
            peer.press(self.chance.choice(["up", "left", "down", "right"]))
            peer.step()

    def play_until_cut_off(self):
        self.failure = None
        try:
            while True:
                self.act()
                self.places.append((time.monotonic(), self.place()))
        except (EOFError, OSError):
            pass
        except AssertionError as failure:
            self.failure = failure

    def come_back(self, arcade, killed_at):
        """To where it was at some moment of the last two seconds."""
        assert not self.failure, self.failure
        older = [place for when, place in self.places if when < killed_at - 2]
        recent = older[-1:] + [place for _, place in self.places[len(older) :]]
        self.peer.close()
        self.peer = arcade.again(self.peer)
        assert "room" in self.peer.hello, "the player's room was lost"
        assert self.place() in recent
        self.places = [(time.monotonic(), self.place())]


def test_kills_among_saves_forks_and_rewinds_lose_nothing(arcade):
    seed = random.randrange(1 << 32)
    print("seed", seed)
    chance = random.Random(seed)
    player, others = Player(arcade, chance), [Bystander() for _ in range(LIVE_ROOMS)]
    with contextlib.ExitStack() as stack:
        for other in others:
            stack.callback(other.close)
        for _ in range(KILLS):
            for other in others:
                other.connect(arcade.server.port)
            for other in others:
                other.enter()
            wait_for(lambda: len(arcade.server.ask("SELECT id FROM rooms")) > LIVE_ROOMS)
            worker = threading.Thread(target=player.play_until_cut_off)
            worker.start()
            end = time.monotonic() + 1.5 * chance.random()
            while time.monotonic() < end:
                for other in others:
                    other.send(type="step")
                worker.join(0.2 * chance.random())
            killed_at = time.monotonic()
            arcade.restart()
            worker.join()
            player.come_back(arcade, killed_at)
    stored = dict(arcade.server.ask("SELECT id, length FROM runs"))
    assert player.saved.items() <= stored.items()
    for run in list(player.saved)[:: 1 + len(player.saved) // 200]:
        assert json.loads(player.peer.ok("download", run=run)["replay"].splitlines()[-1])
    print(f"{KILLS} kills, {len(player.saved)} runs saved, tick {player.place()[1]}")
