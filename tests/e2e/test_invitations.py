"""A room's link and its code, and opening a local server to the network."""
import contextlib
import os
import subprocess
import time
import urllib.parse

import pytest

from far import PORT
from lan import IS_ROOT, LAPTOP, PHONE, Lan
from web_wire import WebPeer, get
from wire import DEADLINE, SERVER, wait_for

HERE = "127.0.0.1"
OPENED = f"http://{LAPTOP}:{PORT}"


@pytest.fixture
def offline():
    with contextlib.closing(Lan()) as made:
        yield made


@pytest.fixture
def lan(offline):
    offline.plug_in()
    return offline


def start(arcade, lan, *flags):
    return arcade.start("--no-demo", *flags, port=PORT, prefix=lan.laptop.enter)


def greet(peer, name="ada", **hello):
    peer.hello = peer.ok("hello", protocol=1, name=name, **hello)
    return peer


def host_of(lan, room="friday"):
    ada = greet(lan.laptop.connect(HERE))
    ada.ok("create", game="snake", seats=2, room=room)
    return ada


def guest(peer, name="bob", role="watch", **hello):
    greet(peer, name, **hello).ok("join", room="friday", role=role)
    return peer


def scan(rows, folder):
    """What a real decoder reads in the code, drawn with a margin of four."""
    blank = ["0" * len(rows)] * 4
    dots = ["".join(4 * dot for dot in f"0000{row}0000") for row in blank + rows + blank]
    lines = [line for line in dots for _ in range(4)]
    (folder / "code.pbm").write_text(f"P1 {len(lines)} {len(lines)}\n" + "\n".join(lines))
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", folder / "code.pbm"]
    return subprocess.check_output(command, text=True, timeout=DEADLINE).strip()


def test_a_phone_scans_the_code_and_comes_in_once_the_host_opens(arcade, lan):
    server = start(arcade, lan)
    ada, cy = host_of(lan), greet(lan.laptop.connect(HERE), "cy")
    closed = ada.ok("invite")
    assert (closed["reach"], closed["may_open"]) == ("machine", True)
    assert closed["url"] == f"http://{HERE}:{PORT}/room/friday?play"
    assert not lan.phone.reaches(LAPTOP)

    ada.ok("network", open=True), ada.ok("network", open=True)
    assert ada.heard("network") == cy.sync().heard("network") == [dict(type="network", open=True)]
    opened = ada.ok("invite")
    assert (opened["reach"], opened["short"]) == ("opened", f"{LAPTOP}:{PORT}/friday")
    assert scan(opened["qr"], arcade.folder) == opened["url"] == f"{OPENED}/room/friday?play"
    assert len(opened["qr"]) == 29
    assert greet(lan.laptop.connect(HERE), "di").hello["web"]["url"] == OPENED
    server.logs(f"open {OPENED}/")

    link = urllib.parse.urlsplit(opened["url"])
    browser, site = lan.phone.connect(link.hostname), {"Host": link.netloc}
    assert get(browser, "/friday", site).headers["Location"] == f"{link.path}?{link.query}"
    assert get(browser, link.path, site).status == 200
    bob = guest(lan.phone.connect(LAPTOP, WebPeer, headers={**site, "Origin": OPENED}), role="play")
    passed_on = bob.ok("invite")
    assert (passed_on["qr"], passed_on["may_open"]) == (opened["qr"], False)
    assert bob.refusal("network", open=False) == "denied"


def test_closing_sends_away_only_those_from_the_network(arcade, lan):
    start(arcade, lan)
    ada, cy = host_of(lan), guest(lan.laptop.connect(HERE), "cy")
    for _ in range(2):
        ada.ok("network", open=True)
        browser = lan.phone.connect(LAPTOP)
        assert get(browser, "/").status == 200
        bob = guest(lan.phone.connect(LAPTOP), role="play")
        ada.ok("network", open=False)
        bye = bob.until_closed()[-1]
        assert bye["final"] and "closed this arcade to the network" in bye["reason"]
        assert browser.socket.recv(1) == b"" and not lan.phone.reaches(LAPTOP)
        assert cy.sync().event("network", open=False) and ada.ok("invite")["reach"] == "machine"
        assert {row["name"] for row in ada.ok("people")["people"]} == {"ada", "cy"}


def test_an_opened_port_is_shared_with_nobody(arcade, lan):
    start(arcade, lan)
    host_of(lan).ok("network", open=True)
    for address in (HERE, LAPTOP):
        flags = ["--listen", address, "--data", arcade.folder / "rival"]
        command = [*lan.laptop.enter, SERVER, *flags]
        assert b"in use" in subprocess.run(command, capture_output=True, timeout=DEADLINE).stderr


@pytest.mark.parametrize("host", [HERE, "::1"])
def test_the_hosts_own_page_may_open_it(arcade, lan, host):
    start(arcade, lan, "--listen", "::1")
    site = {"Host": f"localhost:{PORT}", "Origin": f"http://localhost:{PORT}"}
    ada = greet(lan.laptop.connect(host, WebPeer, headers=site))
    ada.ok("create", game="snake"), ada.ok("network", open=True)
    assert ada.ok("invite")["url"].startswith(OPENED) and lan.phone.reaches(LAPTOP)


def is_refused(peer):
    return not peer.ok("invite")["may_open"] and peer.refusal("network", open=True) == "denied"


@pytest.mark.skipif(not IS_ROOT, reason="only root can be another user")
def test_another_user_of_the_machine_may_not(arcade, lan):
    start(arcade, lan)
    host_of(lan).sync()
    assert is_refused(guest(lan.laptop.connect(HERE, user=1)))
    unknown = guest(lan.laptop.connect(HERE, user=65534), "cy")
    assert "arcade-server admin open" in unknown.ask("network", open=True)["message"]
    assert not lan.phone.reaches(LAPTOP)


def test_nor_may_a_kiosks_guest_or_a_proxys(arcade, lan):
    start(arcade, lan)
    ada = host_of(lan)
    assert is_refused(guest(lan.laptop.connect(HERE), address=PHONE))
    assert is_refused(guest(lan.laptop.connect(HERE), "cy", address=HERE))
    proxied = lan.laptop.connect(HERE, WebPeer, headers={"X-Forwarded-For": HERE})
    assert is_refused(guest(proxied, "di"))
    assert ada.refusal("network") == ada.refusal("network", open="yes") == "bad_request"
    assert not lan.phone.reaches(LAPTOP)


@pytest.mark.parametrize(
    "flags", ["--listen 192.168.1.5", "--behind-proxy", "--public-url https://arcade.example.org"]
)
def test_a_server_that_was_started_for_the_network_stays_so(arcade, lan, flags):
    server = start(arcade, lan, *flags.split())
    ada = host_of(lan)
    assert (ada.ok("invite")["reach"], ada.ok("invite")["may_open"]) == ("network", False)
    assert ada.refusal("network", open=True) == ada.refusal("network", open=False) == "conflict"
    assert "only a restart" in server.admin("close").stderr


def test_the_admin_opens_and_closes_but_not_on_no_network(arcade, offline):
    server = start(arcade, offline)
    ada = host_of(offline)
    assert "on no network" in ada.ask("network", open=True)["message"]
    assert "on no network" in server.admin("open").stderr
    offline.plug_in()
    assert server.admin("open").stdout == f"open to the network, at {OPENED}/\n"
    assert ada.event("network", open=True) and "reach: opened" in server.admin("status").stdout
    bob = guest(offline.phone.connect(LAPTOP))
    assert server.admin("close").returncode == 0
    assert bob.until_closed()[-1]["final"] and not offline.phone.reaches(LAPTOP)


def test_the_link_has_the_best_address_of_the_moment(arcade, offline):
    def link_has(address):
        wait_for(lambda: ada.ok("invite")["short"].startswith(f"{address}:"), address)

    laptop = offline.laptop
    laptop.add_card("tun0", "10.8.0.2/24")
    laptop.add_card("docker0", "172.17.0.1/16")
    laptop.add_card("eth0", "10.0.0.2/24")
    laptop.run("ip route add default dev tun0 metric 1")
    start(arcade, offline)
    ada = host_of(offline)
    ada.ok("network", open=True)
    link_has("10.0.0.2")
    offline.plug_in()
    laptop.run(
        "ip route add default dev wlan0 metric 600", "ip route add default dev eth0 metric 700"
    )
    link_has(LAPTOP)
    assert offline.phone.reaches(LAPTOP)


def test_a_visitor_passes_on_the_address_that_they_came_by(arcade, lan):
    def base(peer, **fields):
        return peer.ok("invite", **fields)["url"].removesuffix("/room/friday?play")

    stranger = "203.0.113.9"
    lan.phone.run(f"ip address add {stranger} dev wlan0")
    lan.laptop.run(f"ip route add {stranger} dev wlan0")
    start(arcade, lan)
    ada = host_of(lan)
    ada.ok("network", open=True)
    assert base(guest(lan.phone.connect(LAPTOP))) == OPENED
    assert base(guest(lan.laptop.connect(HERE), "cy", address=PHONE)) == OPENED
    site = {"Host": "pi.local:8080", "Origin": "https://pi.local:8080"}
    browser = lan.phone.connect(LAPTOP, WebPeer, headers=site, tls=True)
    assert base(guest(browser, "di")) == "http://pi.local:8080"

    eve = guest(lan.phone.connect(LAPTOP, source=stranger), "eve")
    assert base(eve, host="arcade.example.org:99") == "http://arcade.example.org:99"
    for peer in (eve, guest(lan.laptop.connect(HERE), "fay", address=stranger)):
        for fields in ({}, {"host": "a/b"}, {"host": "x" * 999}):
            refusal = peer.ask("invite", **fields)
            assert refusal["code"] == "not_found" and LAPTOP not in refusal["message"]


def test_behind_a_proxy_the_link_is_the_proxys(arcade):
    arcade.start("--behind-proxy")
    arcade.create("snake", room="friday")
    site = {"Host": "a.example", "Origin": "https://a.example:8443", "X-Forwarded-For": PHONE}
    invitation = guest(arcade.connect(WebPeer, headers=site)).ok("invite")
    assert invitation["url"] == "https://a.example:8443/room/friday?play"
    assert invitation["short"] == "https://a.example:8443/friday"


@pytest.mark.parametrize("crash", [True, False])
def test_an_opened_evening_outlasts_a_restart(arcade, lan, crash):
    server = start(arcade, lan)
    ada = host_of(lan)
    ada.ok("network", open=True)
    bob = guest(lan.phone.connect(LAPTOP), role="play")
    wait_for(lambda: server.ask("SELECT 1 FROM room_people WHERE name = 'bob'"))
    server.kill() if crash else server.stop()
    start(arcade, lan)
    secrets = {key: bob.hello[key] for key in ("token", "ticket")}
    again = greet(lan.phone.connect(LAPTOP), "bob", **secrets)
    assert (again.hello["room"], again.ok("invite")["reach"]) == ("friday", "opened")


@pytest.mark.parametrize("end", ["closed", "long ago", "no rooms", "idle"])
def test_any_other_start_is_closed(arcade, lan, end):
    server = start(arcade, lan, *["--exit-when-idle"] * (end == "idle"))
    ada = host_of(lan)
    ada.ok("network", open=True)
    if end == "closed":
        ada.ok("network", open=False)
    elif end == "long ago":
        os.utime(server.data / "opened", (time.time() - 601,) * 2)
    elif end == "no rooms":
        ada.ok("leave")
    else:
        ada.close()
        server.process.wait(DEADLINE)
    server.stop()
    assert ("brought back" in start(arcade, lan).log()) == (end != "no rooms")
    assert not lan.phone.reaches(LAPTOP) and not (server.data / "opened").exists()


@pytest.mark.parametrize("root", ["", "/games", "/room"])
def test_a_short_address_leads_to_its_room_or_is_not_given(arcade, root):
    arcade.start("--no-rate-limits", "--public-url", f"https://a.example{root}")
    visitor = arcade.connect()
    taken = {"tv", "ws", "metrics", "healthz", root[1:]}
    for room in ("cup-1", "TV2", "tv", "ws", "metrics", "healthz", "games", "room"):
        invitation = arcade.create("snake", room=room).ok("invite")
        path = f"{root}/room/{room}?play"
        assert invitation["url"] == f"https://a.example{path}"
        if room in taken or root == "/room":
            assert invitation["short"] == f"a.example{path}"
            continue
        assert invitation["short"] == f"a.example{root}/{room}"
        for start_of_path in (root, ""):
            assert get(visitor, f"{start_of_path}/{room}").headers["Location"] == path


def test_a_short_address_does_not_tell_whether_a_room_exists(arcade):
    ada = arcade.create("snake", private=True)
    invitation = ada.ok("invite")
    assert scan(invitation["qr"], arcade.folder) == invitation["url"]
    assert len(invitation["qr"]) <= 33
    real, false = (get(arcade.connect(), f"/{name}") for name in (ada.room, "x" * len(ada.room)))
    assert (real.status, real.body) == (false.status, false.body) and real.status == 302


def test_a_room_without_seats_is_linked_to_watch(arcade):
    invitation = arcade.join("demo-snake").ok("invite")
    assert invitation["url"] == f"http://{arcade.server.address}/room/demo-snake"
    assert invitation["short"] == f"{arcade.server.address}/room/demo-snake"


def test_a_relay_gives_its_own_address_failing_a_public_one(arcade, start_nats, start_relay):
    nats = ("--nats", start_nats().url)
    arcade.start(*nats)
    ada = arcade.create("snake", room="friday")
    plain, named = start_relay("a", *nats), start_relay("b", *nats, "--public-url", "http://b.lan")
    invitation = plain.join("friday").ok("invite")
    assert scan(invitation["qr"], arcade.folder) == invitation["url"]
    assert invitation["short"] == f"{plain.server.address}/friday" and not invitation["may_open"]
    assert get(plain.connect(), "/friday").headers["Location"] == "/room/friday?play"
    assert named.join("friday", "cy").ok("invite")["url"] == "http://b.lan/room/friday?play"
    assert plain.peer("di").refusal("invite") == "conflict" and ada.ok("invite")["may_open"]


def test_a_relay_passes_on_the_public_url_and_opens_nothing(arcade, start_nats, start_relay):
    nats = ("--nats", start_nats().url)
    arcade.start(*nats, "--public-url", "https://a.example/games")
    ada = arcade.create("snake", room="friday")
    bob = start_relay("a", *nats).join("friday")
    assert {**bob.ok("invite"), "id": 0} == {**ada.ok("invite"), "id": 0}
    assert is_refused(bob)
