"""Faults in a NATS cluster of three nodes. test_relays.py runs this in a network namespace.

usage: cluster.py FOLDER
"""
import contextlib
import pathlib
import signal
import subprocess
import sys
import time

from relays import Nats, keeps_moving, relay_of
from wire import DEADLINE, Arcade

HOSTS = ["10.0.0.1", "10.0.0.2", "10.0.0.3"]
ENDLESS = {"clock": "timer", "options": {"wrap": True, "speed": 30}}


def set_address(verb, host):
    subprocess.run(["ip", "address", verb, f"{host}/32", "dev", "lo"], check=True)


def start_node(folder, host):
    set_address("add", host)
    return Nats.as_shipped(folder / "secret", host, HOSTS)


FAULTS = {
    "killed": (Nats.close, Nats.start),
    "frozen": (
        lambda node: node.process.send_signal(signal.SIGSTOP),
        lambda node: node.process.send_signal(signal.SIGCONT),
    ),
    "cut off": (
        lambda node: set_address("del", node.host),
        lambda node: set_address("add", node.host),
    ),
}


def main(folder):
    (folder / "secret").write_text("arcade:sesame\n")
    with contextlib.ExitStack() as stack:
        nodes = [
            stack.enter_context(contextlib.closing(start_node(folder, host))) for host in HOSTS
        ]
        flags = ["--nats", ",".join(node.url for node in nodes), "--nats-secret", folder / "secret"]
        arcade = stack.enter_context(contextlib.closing(Arcade(folder)))
        arcade.start(*flags)
        relays = [stack.enter_context(relay_of(folder / name, *flags)) for name in "ab"]
        ada = arcade.create("snake", **ENDLESS)
        ada.press("space")
        watchers = [relay.join(ada.room) for relay in relays]

        for name, (strike, heal) in FAULTS.items():
            for node in nodes:
                strike(node)
                began = time.monotonic()
                for watcher in watchers * 2:
                    keeps_moving(watcher, DEADLINE)
                print(f"{node.host} {name}: moving again within {time.monotonic() - began:.1f} s")
                heal(node)

        ada.ok("freeze")
        for watcher in watchers:
            watcher.until(lambda: (watcher.view["mode"], watcher.screen) == ("frozen", ada.screen))
        assert ada.full_frames == 1


if __name__ == "__main__":
    main(pathlib.Path(sys.argv[1]))
