"""The client against a scripted server: what it sends, and what it makes of wrong answers."""
import contextlib
import copy
import json
import random
import socket
import threading
import time

import pytest

from proxy import line
from terminal import BLUR, DOWN, ENTER, ESCAPE, FOCUS, KITTY, LEFT, RIGHT, TAB
from wire import DEADLINE

ACTIONS = [
    {"label": "left", "keys": ["left", "a"], "hold": True},
    {"label": "jump", "keys": ["space"], "hold": False},
]
OPTION = {"name": "size", "type": "int", "default": 3, "min": 1, "max": 9, "help": "how big"}
GAME = {"id": "mock", "title": "Mock", "help": "rules", "seats": 2}
GAME.update(options=[OPTION], actions=ACTIONS)
ROOM = {"room": "here", "game": "mock", "owner": "ada", "control": "shared", "seed": "1"}
ROOM.update(seats=[{"name": "ada", "count": 1}], watchers=1, status="playing", scores=[0])
FRAME = {"seq": 0, "full": True, "tick": 1, "length": 1, "hz": 30, "status": "playing"}
FRAME.update(mode="live", scores=[0], marks=[], winner=None, votes=None, focus=[[0, 0]])
FRAME.update(phase="running", board=None, notice=None)
FRAME.update(width=40, height=10, cells=[[0, 0, "picture", 10, 4]])
RUN = {"run": "r1", "game": "mock", "names": ["ada"], "scores": [1], "marks": ["bot"]}
RUN.update(length=9, time=1800000000, hz=30, status="lost")
SHOWN = {"board": "bot", "rules": 1, "title": "bot", "day": "2020-01-02"}
BOARDS = {"groups": [{"title": "other", "boards": [SHOWN, {**SHOWN, "rules": 2}]}], "runs": [RUN]}
BOARDS.update(shown={**SHOWN, "about": "programs", "day_before": "2020-01-01", "instead": SHOWN})
RESULTS = {
    "hello": {"protocol": 1, "name": "ada", "token": "t", "ticket": "t"},
    "games": {"games": [GAME]},
    "rooms": {"total": 1, "rooms": [ROOM]},
    "scores": {"runs": [RUN]},
    "boards": BOARDS,
    "runs": {"total": 1, "runs": [RUN]},
}
ATTACK = "\x1b]0;owned\x07\x1b[?9h\x9b?9h\x0e\u202e\r\n%s%n"
WRONG = [None, True, -1, 0, 2**31 - 1, -(2**31), 1e300, 0.5, "", ATTACK, "世\u0301" * 900]
WRONG += [[], {}, [[]], [None, {}, ATTACK], {ATTACK: 5}, [{}] * 300]


class Mock:
    """Serves one connection. `spoil` may change any message's fields on their way out."""

    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.settimeout(DEADLINE)
        self.address = "127.0.0.1:%d" % self.listener.getsockname()[1]
        self.requests, self.ping_seconds, self.spoil = [], 0, lambda fields: fields
        self.lock = threading.Lock()
        self.thread = threading.Thread(target=self.serve)
        self.thread.start()

    def serve(self):
        with contextlib.suppress(OSError), self.listener.accept()[0] as self.client:
            for text in self.client.makefile("rb"):
                self.requests.append(json.loads(text))
                self.answer(self.requests[-1])

    def answer(self, request):
        type, playing = request["type"], request.get("role") == "play"
        if type == "ping":
            time.sleep(self.ping_seconds)
        if type in ("join", "create", "open") or type == "preview" and "room" in request:
            self.tell("room", ROOM)
            if type != "preview":
                role = "play" if playing else "watch"
                may = ["steer", "start", "rewind", "manage", "moderate"] if playing else []
                self.tell("you", {"role": role, "seat": 0 if playing else None, "may": may})
            self.tell("frame", FRAME)
        if "id" in request:
            self.say(line("ok", **self.spoil(RESULTS.get(type, {})), id=request["id"]))

    def tell(self, type, fields):
        self.say(line(type, **self.spoil(fields)))

    def say(self, words):
        with self.lock:
            self.client.sendall(words)

    def heard(self, type):
        return [request for request in self.requests if request["type"] == type]

    @property
    def keys(self):
        return [f"{key['key']} {key.get('event', 'tap')}" for key in self.heard("key")]

    def close(self):
        self.thread.join()
        self.listener.close()


@pytest.fixture
def mock():
    with contextlib.closing(Mock()) as made:
        yield made


@pytest.fixture
def client(mock, terminal):
    return lambda *words, **more: terminal(*words, "--server", mock.address, **more)


def sends(mock, player, typed, *keys):
    before = len(mock.keys)
    player.type(typed).until(lambda: len(mock.keys) >= before + len(keys))
    assert mock.keys[before:] == list(keys)


def test_kitty_keys_go_down_and_up_whatever_the_locks_and_shift_do(mock, client):
    player = client("join", "here").shows("picture")
    sends(mock, player, LEFT, "left tap")
    sends(mock, player, KITTY + LEFT, "left press")
    sends(mock, player, "\x1b[1;129:2D\x1b[1;129:3D", "left release")
    sends(mock, player, "\x1b[97;65;65u\x1b[97;2:3u", "a press", "a release")
    sends(mock, player, "\x1b[32;;32u\x1b[32;1:2;32u", "space press", "space press")
    sends(mock, player, "\x1b[57441;2u\x1b[32;1:3u", "space release")


def test_held_keys_come_up_under_a_dialog_and_when_focus_is_lost(mock, client):
    player = client("join", "here").shows("picture")
    sends(mock, player, KITTY + LEFT + "\x1b[97u", "left press", "a press")
    sends(mock, player, "\x1b[109u\x1b[97;1:3u", "a release")
    sends(mock, player.shows("Control"), BLUR, "left release")


def test_kitty_text_reaches_chat_and_ctrl_c_quits(mock, client):
    player = client("join", "here").shows("picture")
    player.type(KITTY, "\x1b[105u\x1b[105;1:3u\x1b[113;2;81u\x1b[113;2:3u\x1b[0;;19990:30028u")
    player.type("\x1b[13u").until(lambda: mock.heard("say"))
    assert mock.heard("say")[0]["text"] == "Q世界"
    assert player.type("\x1b[99;69u").exit_code() == 0
    assert player.is_restored()


def diffs(count):
    ticks = range(1, count + 1)
    return b"".join(line("frame", seq=n, tick=n + 1, cells=[[0, 1, f"<{n}>"]]) for n in ticks)


def test_a_watcher_is_shown_the_frames_of_a_batch_in_turn(mock, client):
    watcher = client("watch", "here").shows("picture")
    mock.say(line("frame", **{**FRAME, "hz": 1}) + diffs(3))
    watcher.shows("<1>").shows("<2>").shows("<3>")


@pytest.mark.parametrize("command, count", [("join", 8), ("watch", 100)])
def test_a_players_frames_and_a_backlog_are_not_held(mock, client, command, count):
    viewer = client(command, "here").shows("picture")
    mock.say(line("frame", **{**FRAME, "hz": 1}) + diffs(count) + line("chat", name="a", text="z"))
    assert f"<{count}>" in viewer.shows("a: z").text


def test_a_poor_round_trip_shows_until_it_mends(mock, client):
    mock.ping_seconds = 0.3
    player = client("join", "here").shows("picture")
    player.until(lambda: mock.say(line("beat", n=1)) or "lag " in player.text)
    mock.ping_seconds = 0
    player.until(lambda: mock.say(line("beat", n=1)) or "lag " not in player.text)


def test_the_preview_rests_while_nobody_looks(mock, client):
    visitor = client().shows("picture")
    visitor.type(BLUR).shows("resting").until(lambda: "room" not in mock.heard("preview")[-1])
    visitor.type(FOCUS).hides("resting").until(lambda: "room" in mock.heard("preview")[-1])


def test_a_watcher_gets_the_board_of_the_run_that_ended(mock, client):
    watcher = client("watch", "here").shows("picture")
    notice = {"title": "GAME OVER", "lines": []}
    mock.say(line("frame", seq=1, status="lost", phase="over", board="rewound", notice=notice))
    watcher.shows("GAME OVER").type(TAB).until(lambda: mock.heard("boards"))
    assert mock.heard("boards")[0]["board"] == "rewound"


def assert_unharmed(viewer):
    for trace in (b"\x1b]0;", b"\x1b[?9h", b"\x07", b"\x0e", b"\xc2\x9b", "\u202e".encode()):
        assert trace not in viewer.output


def test_lines_that_make_no_sense_are_passed_over(mock, client):
    viewer = client("watch", "here").shows("picture")
    mock.say(b'\xff\x00\n[1]\n"x"\n{"type":7}\n{"type":"ok","id":99}\n' + b"[" * 9999 + b"\n")
    mock.say(line("frame", seq=7, cells=[[0, 0, "out of turn"]]) + line("news", text=ATTACK))
    cells = [[0, 0, ATTACK], [-5, 2, "x"], [39, 9, "edge", 999, -7], [0, 3, "世\u0301fine"]]
    mock.say(line("frame", **{**FRAME, "cells": cells}) + line("chat", name=ATTACK, text=ATTACK))
    viewer.shows("??fine", "owned")
    assert "out of turn" not in viewer.text
    assert_unharmed(viewer)


def spoiled(value, chance):
    if isinstance(value, dict):
        return {key: spoiled_part(part, chance) for key, part in value.items()}
    return [spoiled_part(part, chance) for part in value] if isinstance(value, list) else value


def spoiled_part(value, chance):
    return copy.copy(chance.choice(WRONG)) if chance.random() < 0.12 else spoiled(value, chance)


@pytest.mark.parametrize("seed", range(8))
def test_no_wrong_field_harms_any_screen(mock, client, seed):
    chance = random.Random(seed)
    mock.spoil = lambda fields: spoiled(fields, chance)
    viewer = client(size=[(80, 24), (160, 45), (30, 8)][seed % 3]).shows("Games")
    events = {"room": ROOM, "frame": FRAME, "chat": {"name": "bob", "text": "hi"}}
    events.update(saved={"run": "r1", "board": "solo", "rank": 1}, error={"message": "no"})
    tour = ["?", ENTER, "o", RIGHT, DOWN, ESCAPE + "[Z", ENTER, "?", ENTER, "m", "m", "i", ENTER]
    tour += ["t", LEFT, TAB, "s", "v", "[", "g"]
    for key in [*tour, LEFT, DOWN, ENTER, "m", DOWN * 3, ENTER, RIGHT]:
        viewer.type(key)
        for type, fields in events.items():
            mock.tell(type, fields)
        echoes = len(mock.heard("beat"))
        mock.say(line("beat", n=1))
        viewer.until(lambda: len(mock.heard("beat")) > echoes)
    assert viewer.type("\x03").exit_code() == 0
    assert_unharmed(viewer)
