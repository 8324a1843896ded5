"""HTTP and WebSocket by hand, so that tests can break their rules."""
import http.client
import json
import struct

from wire import Peer

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "keep-alive, Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}


def head(path, headers, method="GET"):
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {text}" for name, text in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode()


def get(peer, path, headers=None, method="GET"):
    """The answer, with its `body` read."""
    peer.socket.sendall(head(path, {"Host": "localhost", **(headers or {})}, method))
    answer = http.client.HTTPResponse(peer.socket, method=method)
    answer.begin()
    answer.body = answer.read()
    return answer


def frame(payload, opcode=TEXT, final=True):
    size = (
        struct.pack("!B", 0x80 | len(payload))
        if len(payload) < 126
        else struct.pack("!BH", 0xFE, len(payload))
    )
    mask = b"\x01\x02\x03\x04"
    masked = bytes(byte ^ mask[i % 4] for i, byte in enumerate(payload))
    return bytes([final << 7 | opcode]) + size + mask + masked


class WebPeer(Peer):
    """`status` is the answer to its upgrade, and `controls` has the pongs and closes it heard."""

    def __init__(self, port, headers=None, **options):
        super().__init__(port, **options)
        self.socket.sendall(
            head("/ws", {"Host": f"127.0.0.1:{port}", **UPGRADE, **(headers or {})})
        )
        self.wire, self.controls = b"", []
        while b"\r\n\r\n" not in self.wire:
            self.wire += super().receive()
        self.answer, self.wire = self.wire.split(b"\r\n\r\n", 1)
        self.status = int(self.answer.split()[1])

    def send(self, type, **fields):
        self.socket.sendall(frame(json.dumps({"type": type, **fields}).encode()))

    def take_frame(self):
        extra = {126: 2, 127: 8}.get(self.wire[1], 0) if len(self.wire) >= 2 else 0
        size = int.from_bytes(self.wire[2:][:extra] or self.wire[1:2], "big")
        if len(self.wire) < 2 + extra + size:
            return None
        opcode, rest = self.wire[0] & 15, self.wire[2:][extra:]
        self.wire = rest[size:]
        return opcode, rest[:size]

    def receive(self):
        while not (taken := self.take_frame()):
            self.wire += super().receive()
        opcode, payload = taken
        if opcode >= CLOSE:
            self.controls.append(taken)
            return b""
        assert opcode == BINARY or payload.endswith(b"\n")
        return payload
