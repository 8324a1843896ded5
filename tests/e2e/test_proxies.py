"""The server behind a proxy, under a path, and with many people at one address."""
import contextlib
import re
import socket
import sys

import pytest
from selenium.webdriver.common.keys import Keys

from browser import Chromium
from far import Far, allow_descriptors, isolated
from nginx import DEBIAN_PROXY_PARAMS, Nginx
from web_wire import UPGRADE, WebPeer, frame, get, head
from wire import ROOT, Peer, lose_at_snake, run_server, wait_for

HELLO = b'{"type":"hello","protocol":1,"name":"eve"}'
NAME = "arcade.example.org"
SITE = {"Host": NAME, "Origin": f"https://{NAME}"}
FORWARDED = {"X-Forwarded-For": "203.0.113.5"}
OWN_HOST = "proxy_set_header Host $http_host;"
SHOWN = (
    "return document.body.innerText + [...document.querySelectorAll('input')].map((i) => i.value)"
)


@pytest.fixture
def nginx(arcade):
    with contextlib.closing(Nginx(arcade.folder)) as made:
        yield made


@pytest.fixture
def far(arcade):
    with contextlib.closing(Far(arcade)) as made:
        yield made


def visit(arcade, port, kind=Peer, **options):
    arcade.peers.append(kind(port, **options))
    return arcade.peers[-1]


def say_hello(visitor, headers=None):
    """Upgrades, and returns whether the server then lets the visitor in."""
    assert get(visitor, "/ws", {"Host": "192.0.2.1", **UPGRADE, **(headers or {})}).status == 101
    visitor.socket.sendall(frame(HELLO))
    return b'"token"' in visitor.socket.recv(4096)


@pytest.mark.parametrize(
    "flags, claim, origin",
    [
        ("--behind-proxy", "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        ("--behind-proxy", "192.0.2.7, 127.0.0.1", "a proxy"),
        ("--behind-proxy", "192.0.2.7, nonsense", "a proxy"),
        ("--behind-proxy", "[2001:db8::7]:4000", "2001:db8::"),
        ("--behind-proxy", None, "a proxy"),
        ("", "192.0.2.7", "a proxy"),
        ("--proxy-from 10.0.0.0/8", "192.0.2.7", "a proxy"),
        ("--proxy-from 127.0.0.1", None, "a proxy"),
        ("--proxy-from 127.0.0.0/8", "1.1.1.1,192.0.2.7:80 , 127.0.0.9", "192.0.2.7"),
        ("--behind-proxy --proxy-from 10.0.0.0/9", "1.1.1.1, 10.128.0.1, 10.127.0.1", "10.128.0.1"),
        ("--behind-proxy --proxy-from 10.0.0.0/8", "10.0.0.2, 10.0.0.1", "10.0.0.2"),
        ("--behind-proxy --proxy-from fd00::/8", "192.0.2.7, fd12::1", "192.0.2.7"),
    ],
)
def test_only_trusted_proxies_are_believed_and_none_passes_on_loopbacks_trust(
    arcade, flags, claim, origin
):
    headers = {"X-Forwarded-For": claim} if claim else {}
    arcade.start(*flags.split())
    eve = arcade.connect(WebPeer, headers=headers)
    assert "url" not in eve.ok("hello", protocol=1, name="eve", address="203.0.113.9")["web"]
    arcade.server.logs(f"eve connected from {origin}\n")
    assert get(arcade.connect(), "/metrics", headers).status == 403


@pytest.mark.parametrize(
    "flag, value, named",
    [
        ("--proxy-from", "proxy.example", "IP address"),
        ("--proxy-from", "10.0.0/8", "IP address"),
        ("--proxy-from", "10.0.0.1,10.0.0.2", "IP address"),
        ("--proxy-from", "10.0.0.0/33", "0 to 32"),
        ("--proxy-from", "10.0.0.0/", "0 to 32"),
        ("--proxy-from", "fd00::/129", "0 to 128"),
        ("--max-per-address", "0", "from 1"),
        ("--metrics-listen", "127.0.0.1", "port"),
        ("--public-url", "example.org", "https://"),
        ("--public-url", "http://a b", "host"),
        ("--public-url", "https://example.org/a?b", "path"),
        ("--public-url", "https://example.org/a/../b", "path"),
        ("--public-url", "https://example.org//b", "path"),
        ("--public-url", 'https://example.org/"><b>', "path"),
    ],
)
def test_a_value_that_cannot_work_is_refused(flag, value, named):
    result = run_server(flag, value, "--version")
    assert result.returncode == 2
    assert flag in result.stderr and f"'{value}'" in result.stderr and named in result.stderr


def test_the_host_can_open_up_the_metrics(arcade):
    arcade.start("--behind-proxy", "--public-metrics")
    assert get(arcade.connect(), "/metrics", FORWARDED).status == 200


def test_behind_a_proxy_metrics_have_a_port_that_serves_nothing_else(arcade):
    server = arcade.start("--behind-proxy", "--metrics-listen", "127.0.0.1:0")
    port = int(re.search(r":(\d+)/metrics", server.logs("/metrics"))[1])
    assert b"--metrics-listen" in get(arcade.connect(), "/metrics").body
    reader = visit(arcade, port)
    assert b"arcade_clients 0" in get(reader, "/metrics").body
    assert [get(reader, path).status for path in ("/healthz", "/", "/ws")] == [200, 404, 404]
    assert get(reader, "/metrics", {"Host": "evil.example"}).status == 403
    reader = visit(arcade, port)
    reader.socket.sendall(HELLO + b"\n\n")
    assert reader.socket.recv(4096).startswith(b"HTTP/1.1 400 ")


def test_a_proxys_odd_first_line_opens_no_session(arcade):
    arcade.start("--behind-proxy")
    visitor = arcade.connect()
    visitor.socket.sendall(b"PROXY TCP4 192.0.2.7 192.0.2.1 1 2\r\n\r\n" + HELLO + b"\n")
    assert visitor.socket.recv(4096).startswith(b"HTTP/1.1 ")


def test_a_ban_follows_the_real_address_behind_a_proxy(arcade):
    arcade.start("--behind-proxy")
    assert say_hello(arcade.connect(), FORWARDED)
    assert arcade.server.admin("ban", "eve").returncode == 0
    assert arcade.connect(WebPeer, headers=FORWARDED).ask("hello", protocol=1)["cause"] == "banned"
    assert say_hello(arcade.connect(), {"X-Forwarded-For": "203.0.113.6"})


def test_a_proxy_elsewhere_has_no_cap_of_its_own_and_its_visitors_do(far):
    named = "--proxy-from 192.0.2.8/30 --proxy-from 2001:db8::1 --max-per-address 1"
    server = far.start(*named.split())
    waiting = [far.connect("192.0.2.9") for _ in range(40)]
    assert {get(each, "/").status for each in waiting} == {200}
    for i, each in enumerate(waiting):
        assert say_hello(each, {"X-Forwarded-For": f"203.0.113.{i}"})
    assert not say_hello(far.connect("2001:db8::1"), FORWARDED)
    assert say_hello(far.connect("192.0.2.12"), FORWARDED)
    server.logs("from 203.0.113.39\n", "refused 203.0.113.5: your address", "from 192.0.2.12\n")
    assert re.findall(r"proxy at (\S+) count as one address", server.log()) == ["192.0.2.12"]
    assert get(far.connect("192.0.2.9"), "/metrics").status == 403


def test_behind_a_proxy_tls_is_required_of_the_visitor_and_not_of_the_proxy(far):
    url = f"https://{NAME}/games"
    far.start("--proxy-from", "192.0.2.9", "--require-tls", "--public-url", url)
    assert say_hello(far.connect("192.0.2.9"), FORWARDED)
    assert say_hello(far.connect("192.0.2.9"), {**FORWARDED, "X-Forwarded-Proto": "https"})
    for path in ("/room/a?play", "/games/room/a?play"):
        answer = get(far.connect("192.0.2.9"), path, {**FORWARDED, "X-Forwarded-Proto": "http"})
        assert (answer.status, answer.headers["Location"]) == (307, f"{url}/room/a?play")
    direct = get(
        far.connect("192.0.2.7"), "/", {"Host": "192.0.2.1:1", "X-Forwarded-Proto": "https"}
    )
    assert direct.headers["Location"] == "https://192.0.2.1:1/games/"
    terminal = far.connect("192.0.2.9").socket
    terminal.sendall(HELLO + b"\n")
    assert b"only TLS" in terminal.recv(4096)


def test_a_school_opens_the_page_at_once_and_spare_sockets_take_no_places(far):
    allow_descriptors(2000)
    far.start("--max-clients", "300")
    sockets = [far.connect("192.0.2.7") for _ in range(200 * 6)]
    players = [far.connect("192.0.2.7") for _ in range(257)]
    assert [say_hello(each) for each in players[:256]] == [True] * 256
    assert {get(each, "/icon.svg").status for each in sockets} == {200}
    assert not say_hello(players[256])


def test_the_sockets_of_one_address_are_bounded(far):
    far.start("--max-per-address", "2")
    allowed = [far.connect("192.0.2.7") for _ in range(14)]

    def one_more():
        with contextlib.suppress(ConnectionError):  # it has only a moment to speak
            return get(far.connect("192.0.2.7"), "/").status

    assert wait_for(one_more) == 429
    assert far.connect("192.0.2.7").socket.recv(1) == b""
    assert {get(each, "/").status for each in [*allowed, far.connect("192.0.2.8")]} == {200}


# Does to a program what systemd's RestrictAddressFamilies does.
ONLY_FAMILIES = """
import ctypes, errno, os, socket, sys
seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p
rules = ctypes.c_void_p(seccomp.seccomp_init(0x7FFF0000))
call = seccomp.seccomp_syscall_resolve_name(b"socket")
for family in set(range(1, 46)) - {getattr(socket, name) for name in sys.argv[1].split()}:
    first_equals = (ctypes.c_uint64 * 3)(4 << 32, family, 0)
    refuse = 0x50000 | errno.EAFNOSUPPORT
    assert seccomp.seccomp_rule_add_array(rules, refuse, call, 1, first_equals) == 0
assert seccomp.seccomp_load(rules) == 0
os.execv(sys.argv[2], sys.argv[2:])
"""


def on_a_lan(address, families):
    card = ["ip link add eth0 type veth peer eth1", "ip link set eth0 up", "ip link set eth1 up"]
    ready = "timeout 10 sh -c 'until ip link show eth0 | grep -q \"state UP\"; do sleep .02; done'"
    lan = isolated(*card, f"ip address add {address} dev eth0", ready)
    return [*lan, sys.executable, "-c", ONLY_FAMILIES, families]


@pytest.mark.parametrize(
    "unit, address, host",
    [("server", "192.0.2.1/24", "192.0.2.1"), ("relay", "2001:db8::1/64", "[2001:db8::1]")],
)
def test_a_service_finds_its_own_address(arcade, unit, address, host):
    text = (ROOT / f"server/dist/arcade-{unit}.service").read_text()
    families = re.search("^RestrictAddressFamilies=(.*)", text, re.MULTILINE)[1]
    server = arcade.start("--listen", "::", prefix=on_a_lan(address, families))
    assert f"open http://{host}:27223/" in server.log()


def test_an_address_that_cannot_be_found_is_not_passed_off_as_localhost(arcade):
    prefix = on_a_lan("192.0.2.1/24", "AF_INET AF_INET6 AF_UNIX")
    log = arcade.start("--listen", "::", prefix=prefix).log()
    assert re.search("can't find this machine's address.*family not supported.*--public-url", log)
    assert f"open http://{socket.gethostname()}:27223/" in log


def test_behind_the_shipped_nginx_claims_fail_and_no_log_has_a_key(arcade, nginx):
    nginx.start(arcade.start("--behind-proxy", "--public-url", f"https://{NAME}"))
    eve = visit(arcade, nginx.port, WebPeer, headers={**SITE, **FORWARDED}, tls=True)
    eve.ok("hello", protocol=1, name="eve")
    arcade.server.logs("eve connected from a proxy")
    visitor = visit(arcade, nginx.port, tls=True)
    assert [get(visitor, path, SITE).status for path in ("/room/KEY", "/metrics")] == [200, 403]
    assert get(visitor, "/run/KEY", {"Host": "evil.example"}).status == 403
    arcade.server.stop()
    failure = get(visitor, "/room/KEY", SITE)
    too_long = get(visitor, "/run/KEY", {**SITE, "Cookie": "x" * 9000})
    plain = get(visit(arcade, nginx.plain_port), "/room/KEY", SITE)
    nginx.stop()
    assert "KEY" not in nginx.logs() + arcade.server.log()
    assert (failure.status, too_long.status) == (502, 400)
    assert failure.headers["Referrer-Policy"] == "no-referrer"
    assert plain.headers["Location"] == f"https://{NAME}/room/KEY"


def test_one_worker_of_the_shipped_nginx_holds_thousands(arcade, nginx):
    allow_descriptors(16384)
    server = arcade.start("--behind-proxy", "--no-demo", "--max-per-address", "2000")
    nginx.start(server, {"443 ssl": "443"})
    crowd = [visit(arcade, nginx.port) for _ in range(2000)]
    for each in crowd:
        each.socket.sendall(head("/ws", {"Host": NAME, **UPGRADE}))
    assert {each.socket.recv(12) for each in crowd} == {b"HTTP/1.1 101"}
    assert arcade.peer().ok("stats")["clients"] == 2001


@pytest.mark.parametrize(
    "host_lines", [DEBIAN_PROXY_PARAMS, OWN_HOST + DEBIAN_PROXY_PARAMS], ids="12"
)
def test_debians_proxy_params_work_on_another_port(arcade, nginx, host_lines):
    nginx.start(arcade.start("--behind-proxy"), {OWN_HOST: host_lines})
    for page, status in [(nginx.url, 101), (f"https://evil.example:{nginx.port}", 403)]:
        eve = visit(arcade, nginx.port, WebPeer, headers={"Origin": page}, tls=True)
        assert eve.status == status


@pytest.mark.parametrize(
    "flags, headers, status, cause",
    [
        ("", {"Host": "localhost", "host": "localhost"}, 400, "more than one Host"),
        ("--behind-proxy", {"Host": NAME, "host": "localhost"}, 400, "more than one Host"),
        ("--behind-proxy", {"Host": "a:1", "host": "a:2"}, 400, "more than one Host"),
        ("", {"Host": NAME, **FORWARDED}, 403, f"the name {NAME}"),
        ("", {"Host": "localhost", "Origin": "http://localhost:81"}, 403, "has no port"),
        ("--behind-proxy", {"Host": "[::1]:1", "Origin": "http://[::1]:2"}, 403, "http://[::1]:2"),
        (
            f"--behind-proxy --public-url https://{NAME}",
            {"Host": NAME, "Origin": f"https://{NAME}:8443"},
            403,
            "has no port",
        ),
        ("--behind-proxy", {"Connection": "close"}, 426, "Upgrade and Connection"),
    ],
)
def test_a_refused_websocket_and_the_log_name_the_cause(arcade, flags, headers, status, cause):
    server = arcade.start(*flags.split())
    answer = get(arcade.connect(), "/ws", {**UPGRADE, **headers})
    assert answer.status == status and cause in answer.body.decode()
    server.logs(cause)


def test_the_page_says_why_its_websocket_fails_and_comes_in_once_it_can(arcade, nginx):
    server = arcade.start("--behind-proxy", "--max-clients", "1")
    nginx.start(server, {"proxy_set_header Upgrade $http_upgrade;": ""})
    with contextlib.closing(Chromium(nginx.url)) as page:
        page.open("/").shows("Can't connect", "Upgrade and Connection").hides("Reconnecting")
        nginx.stop()
        nginx.start(server, {OWN_HOST: ""})
        page.shows(f"page at {nginx.url}", "--public-url")
        server.logs("Upgrade and Connection", f"page at {nginx.url}")
        nginx.stop()
        page.shows("Reconnecting")
        ada = arcade.peer()
        nginx.start(server, {OWN_HOST: DEBIAN_PROXY_PARAMS})
        page.shows("Can't connect: the server is full")
        ada.close()
        page.shows("Daily").hides("Can't connect")


@pytest.mark.parametrize("prefix", ["/games", "/play", "/room", "/a/b.c", "/" + "x" * 200], ids=len)
def test_under_a_path_all_is_served_with_or_without_it(arcade, prefix):
    arcade.start("--public-url", f"https://{NAME}{prefix}/")
    assert arcade.peer().hello["web"]["url"] == f"https://{NAME}{prefix}"
    visitor = arcade.connect()
    assert get(visitor, prefix + "?watch").status == 200
    for start in (prefix, "", "/"):
        for path in ("/", "/tv", "/room/friday", "/run/abc?at=1"):
            page = get(visitor, start + path)
            assert f'src="{prefix}/main.js"'.encode() in page.body
        script = get(visitor, f"{start}/play/room.js").body
        assert script == (ROOT / "client/web/play/room.js").read_bytes()
        assert get(visitor, f"{start}/healthz").body == b"ok\n"
        assert say_hello(arcade.connect(), SITE)
    assert len(str(page.headers)) < 4000, "more than nginx takes"
    assert all(link.startswith(f"<{prefix}/") for link in page.headers["Link"].split(","))
    assert f"at {prefix}/".encode() in get(visitor, f"{prefix}x/main.js").body


@pytest.mark.parametrize("strip", ["", "/"], ids=["kept", "stripped"])
def test_under_a_path_a_browser_and_a_terminal_stay_there(arcade, nginx, terminal, strip):
    url = f"{nginx.url}/play"
    server = arcade.start("--behind-proxy", "--no-rate-limits", "--public-url", url + strip)
    nginx.start(server, {"location / {": "location /play/ {", ":27223;": f":27223{strip};"})
    run = lose_at_snake(arcade.peer())["run"]
    terminal("play", "snake", "--room", "a").shows("READY").type("m").shows(f"{url}/room/a")
    with contextlib.closing(Chromium(url)) as page:
        page.open("").shows("Daily").click("Scores").until(lambda: "/play/?scores=" in page.path)
        links = page.run("return [...document.links].map((link) => link.href)")
        assert links and all(link.startswith(f"{url}/") for link in links)
        page.click("ARCADE").shows("Daily").type(Keys.ENTER).shows("READY")
        room = page.path
        assert room.startswith("/play/room/")
        page.driver.refresh()
        page.shows("READY", "you play").click("Share")
        page.until(lambda: nginx.url + room in page.run(SHOWN))
        page.type(Keys.ESCAPE).click("Back to the lobby").shows("Daily")
        assert page.path == "/play/"
        page.open("/tv").shows(f"Play at {url.removeprefix('https://')}")
        page.open(f"/run/{run}?at=1").find("History: drag to rewind")
        assert page.path == f"/play/run/{run}?at=1"
        assert page.run("return Object.keys(localStorage).every((key) => key.includes('/play'))")
