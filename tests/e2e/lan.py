"""A laptop and a phone, each in a network namespace of its own, with a wire between them."""
import contextlib
import os
import socket
import subprocess
import sys

from far import PORT, SEND_SOCKETS, isolated
from wire import DEADLINE, Peer, wait_for

LAPTOP, PHONE = "192.168.1.5", "192.168.1.77"
IS_ROOT = os.geteuid() == 0


class Machine:
    """`enter` goes before a command that is to run on it."""

    def __init__(self, stack, unshare):
        self.stack = stack
        holder = subprocess.Popen(
            [*unshare, "sh", "-c", "ip link set lo up; echo; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert stack.enter_context(holder).stdout.readline()
        self.pid = holder.pid
        as_user = [] if IS_ROOT else ["-U"]
        self.enter = ["nsenter", "-t", str(self.pid), "-n", *as_user, "--preserve-credentials"]
        self.makers = {}

    def run(self, *commands):
        script = " && ".join(commands)
        return subprocess.check_output([*self.enter, "sh", "-c", script], timeout=DEADLINE)

    def await_link(self, name):
        wait_for(lambda: b"state UP" in self.run(f"ip link show {name}"), f"{name} to be up")

    def add_card(self, name, address):
        """One that leads nowhere."""
        self.run(
            f"ip link add {name} type veth peer end-{name}",
            f"ip link set end-{name} up",
            f"ip link set {name} up",
            f"ip address add {address} dev {name}",
        )
        self.await_link(name)

    def maker(self, user):
        if user not in self.makers:
            ours, theirs = socket.socketpair()
            become = ["setpriv", f"--reuid={user}"] if user else []
            with theirs:
                command = [*self.enter, *become, sys.executable, "-c", SEND_SOCKETS]
                self.stack.callback(subprocess.Popen(command, stdin=theirs, cwd="/").wait, DEADLINE)
            ours.settimeout(DEADLINE)
            self.makers[user] = self.stack.enter_context(ours)
        return self.makers[user]

    def connect(self, host, kind=Peer, user=None, source=None, **options):
        self.maker(user).sendall(bytes([socket.AF_INET6 if ":" in host else socket.AF_INET]))
        made = socket.socket(fileno=socket.recv_fds(self.maker(user), 1, 1)[1][0])
        self.stack.enter_context(made).settimeout(DEADLINE)
        if source:
            made.bind((source, 0))
        made.connect((host, PORT))
        return kind(PORT, connected=made, **options)

    def reaches(self, host):
        with contextlib.suppress(ConnectionRefusedError):
            self.connect(host).close()
            return True
        return False


class Lan:
    """Root needs no user namespace, and so keeps its other users."""

    def __init__(self):
        isolated()
        self.stack = contextlib.ExitStack()
        as_user = [] if IS_ROOT else ["--map-root-user"]
        self.laptop = Machine(self.stack, ["unshare", *as_user, "--net"])
        self.phone = Machine(self.stack, [*self.laptop.enter, "unshare", "--net"])

    def plug_in(self):
        self.laptop.run(f"ip link add wlan0 type veth peer wlan0 netns {self.phone.pid}")
        for machine, address in ((self.laptop, LAPTOP), (self.phone, PHONE)):
            machine.run(f"ip address add {address}/24 dev wlan0", "ip link set wlan0 up")
        self.laptop.await_link("wlan0")
        self.phone.await_link("wlan0")

    def close(self):
        self.stack.close()
