"""Real NATS nodes, and relays of a test's server."""
import contextlib
import os
import socket
import subprocess

from wire import Arcade, wait_for

NATS_SERVER = "/usr/sbin/nats-server"


def listens(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


class Nats:
    def __init__(self, host, port, *flags, **environment):
        self.host, self.port, self.flags, self.environment = host, port, flags, environment
        self.url = f"nats://{host}:{port}"
        self.start()

    def start(self):
        command = [NATS_SERVER, "-a", self.host, "-p", str(self.port), *self.flags]
        self.process = subprocess.Popen(
            command, stderr=subprocess.DEVNULL, env={**os.environ, **self.environment}
        )
        wait_for(lambda: listens(self.host, self.port), "NATS")

    def close(self):
        self.process.kill()
        self.process.wait()


@contextlib.contextmanager
def relay_of(folder, *flags):
    """An Arcade whose server is a relay."""
    folder.mkdir()
    with contextlib.closing(Arcade(folder)) as relay:
        relay.start("--relay", "--no-rate-limits", *flags)
        yield relay


def keeps_moving(peer, seconds):
    """Waits for frames that the server made from now on, and no word that the picture is stale."""
    while peer.read(0):
        pass
    before = peer.view["tick"]
    fresh = lambda: not (peer.heard("stale") and peer.heard("stale")[-1]["stale"])  # noqa: E731
    peer.until(lambda: peer.view["tick"] > before + 5 and fresh(), seconds)
