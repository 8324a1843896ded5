"""Real NATS nodes, and relays of a test's server."""
import contextlib
import socket
import subprocess

from programs import need
from wire import DEADLINE, ROOT, Arcade, wait_for

MAKE_NATS_CONF = ROOT / "server/dist/make-nats-conf"


def listens(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


class Nats:
    def __init__(self, host, port, command):
        self.host, self.port, self.command = host, port, command
        self.url = f"nats://{host}:{port}"
        self.start()

    @classmethod
    def with_flags(cls, port, *flags):
        command = [need("nats-server"), "-a", "127.0.0.1", "-p", str(port), *flags]
        return cls("127.0.0.1", port, command)

    @classmethod
    def as_shipped(cls, secret_file, host, hosts, port=4222):
        """The node at `host` in a cluster of `hosts`."""
        path = secret_file.with_name(f"{host}.conf")
        nodes = [f"{node}:{port}" for node in sorted(hosts, key=lambda node: node != host)]
        subprocess.run([MAKE_NATS_CONF, path, secret_file, *nodes], check=True, timeout=DEADLINE)
        return cls(host, port, [need("nats-server"), "-c", path])

    def start(self):
        self.process = subprocess.Popen(self.command, stderr=subprocess.DEVNULL)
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
