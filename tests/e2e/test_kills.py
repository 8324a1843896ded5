"""The server is killed at random moments, among saves, forks, rewinds, rankings and leavings,
beside many live rooms.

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
LIVE_ROOMS, RANKERS = 400, 6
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


class Worker:
    """Acts in a thread of its own until the server is gone."""

    failure = None

    def act_until_cut_off(self):
        try:
            while True:
                self.act()
        except (EOFError, OSError):
            pass
        except AssertionError as failure:
            self.failure = failure

    def reconnect(self, arcade):
        assert not self.failure, self.failure
        self.peer.close()
        self.peer = arcade.again(self.peer)


class Ranker(Worker):
    """Plays short games for a rank, and leaves, forks and continues some of them."""

    def __init__(self, arcade, name, chance, has_ranked):
        self.peer, self.chance, self.has_ranked = arcade.peer(name), chance, has_ranked
        self.ranked, self.left, self.waiting = set(), set(), None

    def note_endings(self):
        ranked = {event["run"] for event in self.peer.heard("saved") if event["board"] == "solo"}
        if ranked - self.ranked:
            self.has_ranked.set()
        self.ranked |= ranked

    def act(self):
        peer, kind = self.peer, self.chance.random()
        self.note_endings()
        if run := self.waiting:
            self.waiting = None
            peer.ok("continue", run=run)
        elif peer.view.get("status") != "playing" or peer.view["marks"]:
            peer.ok("create", game="snake"), peer.press("up")
        elif kind < 0.004 and (run := peer.ok("leave", keep=True).get("run")):
            self.waiting = run
            self.left.add(run)
        elif kind > 0.998:
            peer.ok("fork"), peer.ok("resume")
        elif peer.ask("resume")["type"] == "ok":
            peer.read(0.05)
        else:
            peer.view = {}

    def come_back(self, arcade, killed_at):
        self.note_endings()
        self.reconnect(arcade)


class Player(Worker):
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
        self.places.append((time.monotonic(), self.place()))

    def come_back(self, arcade, killed_at):
        """To where it was at some moment of the last two seconds."""
        older = [place for when, place in self.places if when < killed_at - 2]
        recent = older[-1:] + [place for _, place in self.places[len(older) :]]
        self.reconnect(arcade)
        assert "room" in self.peer.hello, "the player's room was lost"
        assert self.place() in recent
        self.places = [(time.monotonic(), self.place())]


def test_kills_lose_nothing_and_rank_nothing_twice(arcade):
    seed = random.randrange(1 << 32)
    print("seed", seed)
    chance = random.Random(seed)
    player, others = Player(arcade, chance), [Bystander() for _ in range(LIVE_ROOMS)]
    has_ranked = threading.Event()
    rankers = [Ranker(arcade, f"r{number}", chance, has_ranked) for number in range(RANKERS)]
    with contextlib.ExitStack() as stack:
        for other in others:
            stack.callback(other.close)
        for _ in range(KILLS):
            for other in others:
                other.connect(arcade.server.port)
            for other in others:
                other.enter()
            wait_for(lambda: len(arcade.server.ask("SELECT id FROM rooms")) > LIVE_ROOMS)
            workers = [player, *rankers]
            threads = [threading.Thread(target=worker.act_until_cut_off) for worker in workers]
            has_ranked.clear()
            for thread in threads:
                thread.start()
            # Half of the kills come just after a game has ranked.
            pause = has_ranked if chance.random() < 0.5 else threading.Event()
            end = time.monotonic() + (4 if pause is has_ranked else 1.5 * chance.random())
            while time.monotonic() < end and not pause.wait(0.2 * chance.random()):
                for other in others:
                    other.send(type="step")
            killed_at = time.monotonic()
            arcade.restart()
            for worker, thread in zip(workers, threads):
                thread.join()
                worker.come_back(arcade, killed_at)
    stored = dict(arcade.server.ask("SELECT id, length FROM runs"))
    assert player.saved.items() <= stored.items()
    solo = dict(arcade.server.ask("SELECT id, setup FROM runs WHERE board = 'solo'"))
    assert len(set(solo.values())) == len(solo)
    assert all(each.ranked <= solo.keys() and each.left <= stored.keys() for each in rankers)
    for run in list(player.saved)[:: 1 + len(player.saved) // 200]:
        assert json.loads(player.peer.ok("download", run=run)["replay"].splitlines()[-1])
    print(f"{KILLS} kills, {len(player.saved)} runs saved, {len(solo)} ranked")
    print(f"{sum(len(each.left) for each in rankers)} left to be continued")
