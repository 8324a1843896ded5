"""A server in a network namespace that holds nothing else, and sockets that reach it from afar."""
import contextlib
import resource
import shutil
import socket
import subprocess
import sys
import types

import pytest

from wire import DEADLINE

HOST, PORT = "192.0.2.1", 27223

SEND_SOCKETS = """
import socket, sys
with socket.socket(fileno=0) as parent:
    while family := parent.recv(1):
        with socket.socket(family[0]) as made:
            socket.send_fds(parent, [b"."], [made.fileno()])
"""


def isolated(*commands):
    """Words to put before a program, to run it in a namespace that these commands have set up."""
    script = " && ".join(["ip link set lo up", *commands, 'exec "$@"'])
    words = ["unshare", "--map-root-user", "--net", "sh", "-c", script, "sh"]
    found = shutil.which("unshare") and shutil.which("nsenter")
    if not found or subprocess.run([*words, "true"], capture_output=True).returncode:
        pytest.skip("users can't make such a network namespace")
    return words


def allow_descriptors(count):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if most < count:
        pytest.skip(f"the descriptor limit is under {count}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


class Far:
    """Every address in 192.0.2.0/24 can call, and so can 2001:db8::1."""

    def __init__(self, arcade):
        self.arcade, self.stack = arcade, contextlib.ExitStack()

    def start(self, *flags):
        prefix = isolated(*(f"ip address add {a} dev lo" for a in (f"{HOST}/24", "2001:db8::1")))
        server = self.arcade.start("--listen", "::", "--no-demo", *flags, prefix=prefix)
        enter = ["nsenter", "-t", str(server.process.pid), "-U", "-n", "--preserve-credentials"]
        self.maker, theirs = socket.socketpair()
        with theirs:
            helper = subprocess.Popen([*enter, sys.executable, "-c", SEND_SOCKETS], stdin=theirs)
        self.stack.callback(helper.wait, DEADLINE)
        self.stack.enter_context(self.maker)
        return server

    def connect(self, source):
        """Something with a `socket`, as web_wire wants."""
        self.maker.sendall(bytes([socket.AF_INET6 if ":" in source else socket.AF_INET]))
        made = self.stack.enter_context(
            socket.socket(fileno=socket.recv_fds(self.maker, 1, 1)[1][0])
        )
        made.settimeout(DEADLINE)
        made.bind((source, 0))
        made.connect((source if ":" in source else HOST, PORT))
        return types.SimpleNamespace(socket=made)

    def close(self):
        self.stack.close()
