#!/usr/bin/env python3
"""Plays Snake from the state view: alone for an audience, in a duel or a cup, or on many seeds."""
import argparse
import json
import socket
import statistics
import sys
from typing import Any
from urllib.parse import urlsplit

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
LONGEST_GAME = 5000  # in ticks; on some seeds it would circle for ever

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("host", nargs="?", default="localhost", help="or the link to a room")
parser.add_argument("port", nargs="?", type=int, default=27223)
parser.add_argument("--name", default="snake-bot")
modes = parser.add_mutually_exclusive_group()
modes.add_argument("--duel", metavar="ROOM", help="open that room, and wait for a second bot")
modes.add_argument("--join", metavar="ROOM", help="take a seat in that room")
modes.add_argument("--seeds", metavar="N", type=int, help="print the scores of seeds 1 to N")
arguments = parser.parse_args()
if "/" in arguments.host:
    url = urlsplit(arguments.host if "://" in arguments.host else "//" + arguments.host)
    arguments.host, arguments.port = url.hostname, url.port or arguments.port
    arguments.join = url.path.rpartition("/")[2]

link = socket.create_connection((arguments.host, arguments.port))
link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
lines = link.makefile(encoding="utf-8")
known: dict[str, dict[str, Any]] = {"frame": {}, "state": {}, "room": {}, "you": {}}


def read() -> dict[str, Any]:
    """Takes in the next message. A frame has only what changed."""
    message: dict[str, Any] = json.loads(lines.readline() or '{"type":"bye","reason":"closed"}')
    if message["type"] in ("bye", "left"):
        sys.exit(message["reason"])
    known.get(message["type"], {}).update(message)
    known["state"].update(message.get("state", {}))
    return message


def ask(**request: Any) -> None:
    """Waits for the reply. A move that comes too late is no disaster."""
    link.sendall(json.dumps({"id": 1, **request}).encode() + b"\n")
    while "id" not in (reply := read()):
        pass
    late = request["type"] in ("move", "key") and reply.get("code") in ("conflict", "denied")
    if reply["type"] == "error" and not late:
        sys.exit(reply["message"])


def cost(key: str) -> tuple[bool, int]:
    """Staying alive comes first, and then getting nearer to an apple."""
    state = known["state"]
    (x, y), (dx, dy) = state["snakes"][known["you"]["seat"]]["body"][0], STEPS[key]
    x, y = x + dx, y + dy
    inside = 0 <= x < state["width"] and 0 <= y < state["height"]
    taken = [state.get("walls", []), *(snake["body"] for snake in state["snakes"])]
    distances = (abs(x - apple_x) + abs(y - apple_y) for apple_x, apple_y in state["apples"])
    return not inside or any([x, y] in squares for squares in taken), min(distances, default=0)


def play() -> int:
    """Plays one game, and returns the score. Only a room that people made runs on a timer."""
    frame, answered = known["frame"], None
    while frame["phase"] != "over" and known["room"]["game"] == "snake":
        tick, phase = frame["tick"], frame["phase"]
        if arguments.seeds and tick >= LONGEST_GAME:
            break
        if known["room"]["clock"] == "turns":
            ask(type="move", tick=tick, keys=[min(STEPS, key=cost)])
        elif known["state"]["snakes"] != answered:
            answered = known["state"]["snakes"]
            ask(type="key", key=min(STEPS, key=cost))
        while (frame["tick"], frame["phase"]) == (tick, phase):
            read()
    return int(frame["scores"][known["you"]["seat"] or 0])


def play_cup() -> str:
    """Plays each round that is of Snake, and returns how it stands on the podium."""
    while known["room"]["cup"]["champion"]:
        read()
    while not known["room"]["cup"]["champion"]:
        has_board = known["you"]["seat"] is not None and known["frame"]["phase"] == "running"
        if has_board and known["room"]["game"] == "snake":
            play()
        else:
            read()
    ask(type="ping")
    return str(known["you"]["standing"])


ask(type="hello", protocol=1, name=arguments.name, bot=True)
if arguments.seeds:
    ask(type="create", game="snake", view="state", clock="turns", private=True)
    scores = []
    for seed in range(1, arguments.seeds + 1):
        ask(type="configure", game="snake", seed=str(seed))
        scores.append(play())
    print(f"median {statistics.median(scores)}, from {min(scores)} to {max(scores)}")
elif arguments.duel:
    duel = {"room": arguments.duel, "seats": 2, "control": "seats", "clock": "turns"}
    ask(type="create", game="snake", view="state", **duel)
    ask(type="configure", max_hz=known["frame"]["hz"])  # slowly enough to watch
    while not all(seat["name"] for seat in known["room"]["seats"]):
        read()
    print("score", play())
elif arguments.join:
    ask(type="join", room=arguments.join, role="play", view="state")
    print(play_cup() if known["room"]["cup"] else f"score {play()}")
else:
    ask(type="create", game="snake", view="state", clock="turns")
    ask(type="configure", max_hz=known["frame"]["hz"])
    print("score", play())
