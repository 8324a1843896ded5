#!/usr/bin/env python3
"""Plays Snake from the state view while others watch.    usage: snake_bot.py [HOST [PORT]]"""
import json
import socket
import sys
from typing import Any

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
host = sys.argv[1] if len(sys.argv) > 1 else "localhost"
link = socket.create_connection((host, int(sys.argv[2]) if len(sys.argv) > 2 else 27223))
lines = link.makefile(encoding="utf-8")
frame: dict[str, Any] = {}
state: dict[str, Any] = {}


def send(**request: Any) -> None:
    link.sendall(json.dumps(request).encode() + b"\n")


def cost(key: str) -> tuple[bool, int]:
    """Staying alive comes first, and then getting nearer to the apple."""
    body, (apple_x, apple_y) = state["snakes"][0]["body"], state["apples"][0]
    x, y = body[0][0] + STEPS[key][0], body[0][1] + STEPS[key][1]
    inside = 0 <= x < state["width"] and 0 <= y < state["height"]
    return not inside or [x, y] in body, abs(x - apple_x) + abs(y - apple_y)


link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
send(type="hello", protocol=1, name="snake-bot", bot=True)
send(type="create", game="snake", view="state")
for message in map(json.loads, lines):
    if message["type"] in ("error", "bye"):
        sys.exit(message.get("message") or message["reason"])
    if message["type"] == "frame":  # a diff has only what changed
        frame.update(message)
        state.update(message.get("state", {}))
        print("score", frame["scores"][0], end="\r", flush=True)
        if frame["status"] in ("won", "lost"):
            break
        send(type="key", key=min(STEPS, key=cost))
print()
