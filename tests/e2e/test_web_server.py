"""HTTP and WebSocket on the game's own port."""
import email.utils
import json
import subprocess
import time

import pytest

from programs import need
from web_wire import BINARY, CLOSE, PING, PONG, UPGRADE, WebPeer, frame, get, head
from wire import ROOT

HELLO = b'{"type":"hello","protocol":1}'


def web_peer(arcade, name="eve", headers=None, **options):
    peer = arcade.connect(WebPeer, headers=headers, **options)
    peer.hello = peer.ok("hello", protocol=1, name=name)
    return peer


@pytest.mark.parametrize("tls", [False, True])
def test_the_page_and_only_its_own_files_are_served(arcade, tls):
    visitor = arcade.connect(tls=tls)
    for path in ("/", "/tv", "/room/friday?play", "/run/abc?at=3", "/?scores=x"):
        page = get(visitor, path)
        assert (page.status, page.body) == (200, (ROOT / "client/web/index.html").read_bytes())
        assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    for path in ("/../Makefile", "/tsconfig.json", "/room/", "/room/a/b", "/link/", "/%2e%2e/x"):
        assert get(visitor, path).status == 404
    assert get(visitor, "/", {"If-None-Match": page.headers["ETag"]}).status == 304
    assert get(visitor, "/", method="HEAD").body == b""

    files = [p for p in (ROOT / "client/web").rglob("*") if p.suffix in (".js", ".css", ".svg")]
    for path in files:
        assert get(visitor, f"/{path.relative_to(ROOT / 'client/web')}").body == path.read_bytes()
    assert len(page.body) + sum(path.stat().st_size for path in files) < 230_000


@pytest.mark.parametrize(
    "sent, status",
    [
        (head("/", {"Host": "localhost", "Cookie": "x" * 9000}), 431),
        (head("/" + "x" * 9000, {}), 414),
        (head("http://localhost/" + "x" * 9000, {}), 414),
        (head("/", {"Host": "localhost"}, "whatever") + HELLO + b"\n", 501),
        (head("/", {"Host": "localhost", "Content-Length": "30"}, "POST") + HELLO + b"\n", 405),
        (head("*", {"Host": "localhost", "Connection": "close"}, "OPTIONS"), 405),
        (head("localhost:1", {"Host": "localhost"}, "CONNECT"), 405),
        (head("/", {"Host": "localhost", "Content-Length": "30"}) + HELLO + b"\n", 400),
        (head("/", {"Host": "localhost", "Content-Length ": "30"}) + HELLO + b"\n", 400),
        (head("/", {"Host": "localhost", "Transfer-Encoding": "gzip"}), 400),
        (head("/", {"Host": "local\r\n host"}), 400),
        (head("/", {"Host": "localhost", "Cookie": "a\rb"}), 400),
        (head("/", {"Host": "local/host"}), 400),
        (head("*", {"Host": "localhost"}), 400),
        (head("ftp://localhost/", {"Host": "localhost"}), 400),
        (head("http://eve@localhost/", {"Host": "localhost"}), 400),
        (head("/", {"Connection": "close"}), 400),
        (b"GET / HTTP/1.1\r\nno colon\r\n\r\n", 400),
        (b"GET / HTTP/2.0\r\nHost: localhost\r\n\r\n", 505),
        (b"GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n", 200),
        (head("/ws", {"Host": "localhost", **UPGRADE}).replace(b"/1.1", b"/1.0"), 426),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_a_bad_or_old_request_gets_one_answer_and_no_more(arcade, sent, status):
    visitor = arcade.connect()
    visitor.socket.sendall(sent)
    answer = visitor.socket.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 %d " % status) and b"token" not in answer
    for header in (b"Date: ", b"Connection: close", b"Referrer-Policy: no-referrer"):
        assert b"\r\n" + header in answer


def test_requests_that_the_standard_allows_are_answered_as_it_says(arcade):
    visitor = arcade.connect()
    for _ in range(2):
        visitor.socket.sendall(b"\r\n\r\n")
        sent = email.utils.parsedate_to_datetime(get(visitor, "/").headers["Date"])
        assert abs(sent.timestamp() - time.time()) < 60
    for target in ("http://localhost", "HTTP://[::1]:80/tv?follow=a", "https://localhost?watch"):
        assert b"<html" in get(visitor, target, {"Host": "evil.example"}).body
    assert get(visitor, "http://evil.example/").status == 403
    refusal = get(visitor, "/", method="POST")
    assert (refusal.status, refusal.headers["Allow"]) == (405, "GET, HEAD")
    assert get(visitor, "/", {"If-None-Match": "*"}).status == 304
    assert get(visitor, "/", {"If-Match": '"other"'}).status == 412
    assert "upgrade" in get(visitor, "/ws").headers["Connection"].lower()
    visitor.socket.sendall(head("/", {"Host": "localhost", "Content-Length": "1"}, "HEAD"))
    assert visitor.socket.makefile("rb").read().endswith(b"\r\n\r\n")


def test_empty_lines_may_come_before_the_protocol_too(arcade):
    ada = arcade.connect()
    ada.socket.sendall(b"\r\n\n")
    assert ada.ok("hello", protocol=1, name="ada")["name"] == "ada"


def test_requests_in_pieces_or_all_at_once_are_answered_in_order(arcade):
    visitor = arcade.connect(receive_buffer=2048)
    for byte in head("/healthz", {}):
        visitor.socket.sendall(bytes([byte]))
    visitor.socket.sendall(head("/styles/room.css", {"Host": "localhost"}) * 300)
    answers = visitor.socket.makefile("rb").read().split(b"HTTP/1.1 200 ")[1:]
    assert [b"Connection: close" in answer for answer in answers] == [False] * 199 + [True]


def test_borrowed_names_and_other_sites_are_refused(arcade):
    port = arcade.start("--public-url", "HTTPS://Arcade.example.org/").port
    for host, status in [
        ("evil.example", 403),
        ("localhost.evil.example", 403),
        ("printer.local", 403),
        (f"[::1]:{port}", 200),
        ("192.0.2.7", 200),
        ("arcade.example.org", 200),
    ]:
        assert get(arcade.connect(), "/", {"Host": host}).status == status, host
    for headers, status in [
        ({"Origin": f"http://127.0.0.1:{port}"}, 101),
        ({"Origin": "https://arcade.example.org"}, 101),
        ({"Origin": f"http://127.0.0.1:{port + 1}"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": ""}, 403),
        ({"Origin": "http://evil.example", "Host": "evil.example"}, 403),
        ({"Sec-WebSocket-Version": "8"}, 426),
        ({"Sec-WebSocket-Key": "short"}, 400),
        ({"Sec-WebSocket-Key": "!" * 22 + "=="}, 400),
        ({"Sec-WebSocket-Key": "A" * 24}, 400),
        ({"Upgrade": "h2c, WebSocket"}, 101),
    ]:
        assert arcade.connect(WebPeer, headers=headers).status == status, headers
    assert arcade.peer().hello["web"] == {"scheme": "https", "url": "https://Arcade.example.org"}


@pytest.mark.parametrize("tls", [False, True])
def test_a_websocket_plays_in_the_same_room_as_a_socket(arcade, tls):
    ada, eve = arcade.create("invaders"), web_peer(arcade, tls=tls)
    assert b"s3pPLMBiTxaQ9kYGzzhZRbK+xOo=" in eve.answer
    eve.ok("join", room=ada.room, role="play", view="both")
    eve.press("space")
    ada.step(50)
    assert (eve.sync().screen, eve.state) == (ada.screen, ada.state)
    eve.close()
    assert arcade.again(eve).hello["room"] == ada.room


def test_a_message_may_come_in_fragments_around_a_ping(arcade):
    eve = arcade.connect(WebPeer)
    text = json.dumps({"type": "hello", "protocol": 1, "name": "Zoë"}, indent=1, ensure_ascii=False)
    first, rest = text.encode()[:-4], text.encode()[-4:]
    for byte in frame(first, final=False) + frame(b"hi", PING) + frame(rest, 0):
        eve.socket.sendall(bytes([byte]))
    assert eve.reply()["name"] == "Zoë" and eve.controls == [(PONG, b"hi")]


def test_requests_before_a_close_are_all_answered(arcade):
    eve = arcade.connect(WebPeer)
    eve.socket.sendall(frame(HELLO) + frame(b'{"type":"games"}') * 30 + frame(b"\x03\xe8", CLOSE))
    assert len(eve.until_closed()) == 31 and eve.controls == [(CLOSE, b"\x03\xe8")]


@pytest.mark.parametrize(
    "sent, code",
    [
        (frame(HELLO, BINARY), 1003),
        (frame(b"\xff"), 1007),
        (b"\x81\x02{}", 1002),
        (frame(b"", 0), 1002),
        (frame(b"\x03", CLOSE), 1002),
        (frame(b"\x03\xed", CLOSE), 1002),
        (frame(b"\x03\xe8\xff", CLOSE), 1007),
    ],
)
def test_a_broken_frame_closes_with_its_code(arcade, sent, code):
    eve = arcade.connect(WebPeer)
    eve.socket.sendall(sent)
    assert eve.until_closed() == [] and eve.controls == [(CLOSE, code.to_bytes(2, "big"))]


def test_a_huge_message_is_refused_before_it_has_come(arcade):
    eve = arcade.connect(WebPeer)
    eve.socket.sendall(b"\x81\xff" + (1 << 30).to_bytes(8, "big") + bytes(4) + b"x" * 5000)
    assert [event.get("code") for event in eve.until_closed()] == ["limit", None]


def test_half_a_request_or_message_is_given_up_on_and_silence_gets_no_json(arcade):
    silent, visitor, eve = arcade.connect(), arcade.connect(), web_peer(arcade)
    visitor.socket.sendall(b"GET / HTTP/1.1\r\n")
    eve.socket.sendall(frame(b"{", final=False))
    assert "10 seconds" in eve.until_closed()[-1]["reason"]
    silent.socket.settimeout(40)
    assert visitor.socket.recv(1) == silent.socket.recv(1) == b""


def test_a_full_server_still_serves_the_page_and_says_why_to_a_websocket(arcade):
    arcade.start("--max-clients", "1")
    ada = arcade.peer()
    for _ in range(40):
        assert get(arcade.connect(), "/healthz").status == 200
    assert get(arcade.connect(tls=True), "/").status == 200
    assert arcade.connect(WebPeer).until_closed()[0]["code"] == "full"
    ada.sync()


def test_metrics_count_what_happens(arcade):
    ada = arcade.join("demo-invaders")
    ada.until(lambda: ada.frames > 3)
    ada.refusal("join", room="nowhere")
    text = get(arcade.connect(), "/metrics").body.decode()
    figures = dict(line.split() for line in text.splitlines() if line[0] != "#")
    assert figures["arcade_clients"] == figures['arcade_refusals_total{code="not_found"}'] == "1"
    assert (
        min(int(figures[f"arcade_{n}"]) for n in ("ticks_total", "sent_bytes_total", "rooms")) > 0
    )
    subprocess.run([need("promtool"), "check", "metrics"], input=text, text=True, check=True)


def test_the_server_and_the_terminal_show_the_link(arcade, terminal):
    link = f"http://{arcade.server.address}"
    arcade.server.logs(f"open {link}/")
    screen = terminal("play", "snake", "--room", "friday").shows("READY").type("m")
    screen.shows(f"{link}/room/friday?play").click("Save").shows(f"{link}/run/", "?tick=0")
