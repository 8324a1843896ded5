"""The real server on loopback, and peers that speak to it as a bot would.

Everything that a peer hears, and every request that succeeds, is held against proto/schema.json.
"""
import contextlib
import functools
import hashlib
import json
import os
import pathlib
import re
import select
import socket
import sqlite3
import ssl
import subprocess
import time
import zlib

import jsonschema

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ.get("ARCADE_BUILD", ROOT / "build")).resolve()
SERVER, CLIENT = BUILD / "arcade-server", BUILD / "arcade"
DEADLINE = 20
ONE_MOVE_LEFT = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"

DEFINITIONS = json.loads((ROOT / "proto/schema.json").read_text())["$defs"]


def inline(schema):
    """Following a reference is slow, so a frame's are put in place once."""
    if isinstance(schema, list):
        return [inline(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    own = {key: inline(value) for key, value in schema.items() if key != "$ref"}
    return inline(DEFINITIONS[schema["$ref"].split("/")[-1]]) | own if "$ref" in schema else own


@functools.cache
def validator(definition):
    schema = {"$ref": f"#/$defs/{definition}", "$defs": DEFINITIONS}
    return jsonschema.Draft202012Validator(
        inline(DEFINITIONS["frame"]) if definition == "frame" else schema
    )


def conform(value, definition):
    validator(definition).validate(value)


def wait_for(condition, what="the condition", seconds=DEADLINE):
    """Polls until the condition gives something true, and returns that."""
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, f"waited {seconds} s for {what}"
        time.sleep(0.02)
    return result


def lose_at_snake(peer, **fields):
    """Plays a run for the bot board, and returns its `saved` event."""
    peer.events.clear()
    peer.ok("create", game="snake", clock="lockstep", **fields)
    peer.step(1000)
    return peer.event("saved")


def run_server(*arguments):
    return subprocess.run([SERVER, *arguments], capture_output=True, text=True, timeout=DEADLINE)


def make_certificate(stem, host="localhost"):
    """Returns the paths of a new self-signed certificate and of its key."""
    certificate, key = stem.with_suffix(".crt"), stem.with_suffix(".key")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
        f" -subj /CN={host} -addext subjectAltName=DNS:{host}"
    ).split()
    subprocess.run([*command, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key


class Server:
    def __init__(self, folder, *flags, port=0, program=SERVER, prefix=(), **popen):
        self.data, self.log_path = folder / "data", folder / "server.log"
        with open(self.log_path, "ab") as log:
            self.process = subprocess.Popen(
                [*prefix, program, "--listen", f"127.0.0.1:{port}", "--data", self.data, *flags],
                stdout=subprocess.PIPE,
                stderr=log,
                **popen,
            )
        select.select([self.process.stdout], [], [], DEADLINE)
        found = re.match(rb"listening on 127\.0\.0\.1:(\d+)\n", self.process.stdout.readline())
        assert found, self.log()
        self.port = int(found[1])
        self.address = f"127.0.0.1:{self.port}"

    def log(self):
        return self.log_path.read_text(errors="replace")

    def logs(self, *texts):
        """Waits until the log has all of these, and returns it."""
        wait_for(lambda: all(text in self.log() for text in texts), f"{texts} in the log")
        return self.log()

    def admin(self, *words):
        return run_server("admin", "--data", self.data, *words)

    @contextlib.contextmanager
    def database(self):
        with contextlib.closing(sqlite3.connect(self.data / "arcade.db")) as database, database:
            yield database

    def ask(self, sql):
        with self.database() as database:
            return database.execute(sql).fetchall()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        """A clean exit shows that the sanitizers found nothing, leaks included."""
        self.process.terminate()
        try:
            assert self.process.wait(DEADLINE) in (0, -9), self.log()
        finally:
            self.kill()


class Peer:
    """One connection. `view`, `state` and `screen` are the sum of the frames read so far."""

    def __init__(self, port, receive_buffer=None, tls=False, connected=None):
        self.socket = connected or socket.socket()
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if not connected:
            self.socket.connect(("127.0.0.1", port))
        if tls:
            trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
            self.socket = trusting.wrap_socket(self.socket)
        self.unread = self.blocks = b""
        self.inflater, self.bytes_read = None, 0
        self.view, self.state, self.screen = {}, {}, {}
        self.events = []
        self.frames = self.full_frames = self.last_id = 0

    def close(self):
        self.socket.close()

    def fingerprint(self):
        digest = hashlib.sha256(self.socket.getpeercert(binary_form=True)).digest()
        return "SHA256:" + digest.hex(":").upper()

    def send(self, type, **fields):
        self.socket.sendall(json.dumps({"type": type, **fields}).encode() + b"\n")

    def receive(self):
        if not (data := self.socket.recv(1 << 16)):
            raise EOFError
        return data

    def take_in(self, data):
        """Inflates any compressed frames, as proto/REFERENCE.md says."""
        self.bytes_read += len(data)
        self.blocks += data
        while self.blocks:
            end = re.match(rb"[^\x01\x02]*", self.blocks).end()
            line = self.blocks[:end]
            if not end:
                end = 5 + int.from_bytes(self.blocks[1:3], "big")
                if len(self.blocks) < end:
                    return
                self.inflater = zlib.decompressobj(-15) if self.blocks[0] == 2 else self.inflater
                line = self.inflater.decompress(self.blocks[5:end] + b"\0\0\xff\xff")
                assert len(line) == int.from_bytes(self.blocks[3:5], "big")
                assert re.fullmatch(rb'{"type":"(frame|tile|director)".*\n', line)
            self.unread, self.blocks = self.unread + line, self.blocks[end:]

    def read(self, seconds=DEADLINE):
        """The next message, or None if none comes in time. Raises EOFError once closed."""
        while b"\n" not in self.unread:
            self.socket.settimeout(max(seconds, 0.001))
            try:
                self.take_in(self.receive())
            except socket.timeout:
                return None
            finally:
                self.socket.settimeout(DEADLINE)
        line, self.unread = self.unread.split(b"\n", 1)
        message = json.loads(line.decode())
        conform(message, "frame" if message["type"] == "frame" else "message")
        if message["type"] == "frame":
            self.apply(message)
        elif message["type"] == "beat":
            self.send("beat", n=message["n"])
        else:
            self.events.append(message)
        return message

    def apply(self, frame):
        self.frames += 1
        if frame.get("full"):
            self.view, self.state, self.screen = {}, {}, {}
            self.full_frames += 1
        else:
            assert frame["seq"] == self.view["seq"] + 1
        self.view = {**self.view, **frame}
        self.state = {**self.state, **frame.get("state", {})}
        for x, y, text, *colours in frame.get("cells", []):
            fg, bg = [*colours, -1, -1][:2]
            assert x + len(text) <= self.view["width"] and y < self.view["height"]
            for column, glyph in enumerate(text, x):
                self.screen[column, y] = (glyph, -1 if glyph == " " else fg, bg)
                if (glyph, bg) == (" ", -1):
                    del self.screen[column, y]

    def reply(self):
        while (message := self.read()) and message["type"] not in ("ok", "error"):
            pass
        assert message, "no reply"
        return message

    def ask(self, type, **fields):
        self.last_id += 1
        self.send(type, id=self.last_id, **fields)
        reply = self.reply()
        assert reply.get("id") == self.last_id, reply
        return reply

    def ok(self, type, **fields):
        reply = self.ask(type, **fields)
        assert reply["type"] == "ok", reply
        conform({"type": type, **fields}, "request")
        if type in DEFINITIONS["results"]["$defs"]:
            conform(reply, f"results/$defs/{type}")
        return reply

    def refusal(self, type, **fields):
        """The error code, or None if the request succeeds."""
        return self.ask(type, **fields).get("code")

    def press(self, *keys):
        for key in keys:
            self.ok("key", key=key)

    def step(self, ticks=1):
        self.ok("step", ticks=ticks)

    def sync(self):
        """Reads all that the server had for this peer by now."""
        self.ok("ping")
        return self

    def until(self, condition, seconds=DEADLINE):
        end = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < end, f"still not so at tick {self.view.get('tick')}"
            self.read(0.05)

    def until_closed(self):
        """Returns the last things said."""
        try:
            self.until(lambda: False)
        except EOFError:
            return self.events

    def heard(self, type):
        return [event for event in self.events if event["type"] == type]

    def event(self, type, **fields):
        """Waits until the latest event of that type has these fields, and returns it."""
        self.until(lambda: self.heard(type) and fields.items() <= self.heard(type)[-1].items())
        return self.heard(type)[-1]


class Arcade:
    """One test's server and peers."""

    def __init__(self, folder):
        self.folder = folder
        self.servers, self.peers = [], []

    def start(self, *flags, **options):
        self.servers.append(Server(self.folder, *flags, **options))
        return self.server

    def start_guarded(self, password_file):
        (self.folder / "password").write_bytes(password_file)
        return self.start("--password-file", self.folder / "password")

    @property
    def server(self):
        return self.servers[-1] if self.servers else self.start("--no-rate-limits")

    def restart(self, *flags, crash=True):
        """Another server on the same port and data."""
        old = self.server
        old.kill() if crash else old.stop()
        return self.start("--no-rate-limits", *flags, port=old.port)

    def connect(self, kind=Peer, **options):
        self.peers.append(kind(self.server.port, **options))
        return self.peers[-1]

    def peer(self, name="ada", receive_buffer=None, tls=False, **hello):
        peer = self.connect(receive_buffer=receive_buffer, tls=tls)
        peer.hello = peer.ok("hello", protocol=1, name=name, **hello)
        return peer

    def again(self, peer):
        """A new connection with that peer's token and ticket."""
        return self.peer(**{key: peer.hello[key] for key in ("name", "token", "ticket")})

    def create(self, game, name="ada", **fields):
        """The owner of a new room: in lockstep with a fixed seed, unless those are given."""
        peer = self.peer(name)
        fields = {"clock": "lockstep", "seed": "1", "view": "both", **fields}
        given = {key: value for key, value in fields.items() if value is not None}
        peer.room = peer.ok("create", game=game, **given)["room"]
        return peer

    def join(self, room, name="bob", role="watch", **hello):
        peer = self.peer(name, **hello)
        peer.place = peer.ok("join", room=room, role=role, view="both")
        return peer

    def environment(self, **changes):
        """For a client that should use this test's server and home."""
        return {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
            "ARCADE_SERVER": self.server.address,
            **changes,
        }

    def close(self):
        for peer in self.peers:
            peer.close()
        for server in self.servers:
            server.stop()
