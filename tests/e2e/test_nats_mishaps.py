"""NATS nodes that stall, refuse or take little, and stopping in the midst of things."""
import contextlib
import datetime
import json
import select
import socket
import subprocess
import threading
import time

import pytest

from relays import keeps_moving
from web_wire import get
from wire import DEADLINE, Server, make_certificate, wait_for

INFO = b"INFO %s\r\n" % json.dumps({"tls_required": True, "max_payload": 1 << 20}).encode()


class StalledNode:
    """Says this much to each caller, and then no more."""

    def __init__(self, greeting):
        self.listener, self.callers = socket.create_server(("127.0.0.1", 0)), []
        self.url = "tls://localhost:%d" % self.listener.getsockname()[1]
        self.greeting, self.running = greeting, True
        self.thread = threading.Thread(target=self.run)
        self.thread.start()

    def run(self):
        while self.running:
            if select.select([self.listener], [], [], 0.02)[0]:
                self.callers.append(self.listener.accept()[0])
                with contextlib.suppress(OSError):
                    self.callers[-1].sendall(self.greeting)

    def close(self):
        self.running = False
        self.thread.join()
        for end in (self.listener, *self.callers):
            end.close()


@pytest.fixture(params=[b"", INFO], ids=["before INFO", "in the handshake"])
def stalled(request):
    with contextlib.closing(StalledNode(request.param)) as node:
        yield node


def start_tls_nats(start_nats, certificate, key, *flags):
    nats = start_nats("--tls", "--tlscert", certificate, "--tlskey", key, *flags)
    nats.url = f"tls://localhost:{nats.port}"
    return nats


def test_a_stalled_node_is_passed_over(arcade, stalled, start_nats):
    certificate, key = make_certificate(arcade.folder / "nats")
    nats = start_tls_nats(start_nats, certificate, key)
    server = arcade.start("--nats", f"{nats.url},{stalled.url}", "--nats-ca", certificate)
    server.logs("connected")
    nats.close()
    wait_for(lambda: stalled.callers)
    nats.start()
    wait_for(lambda: server.log().count("NATS: connected") == 2, "another connection")
    server.logs("didn't answer in time")


def test_a_stalled_node_does_not_hold_up_a_stop(arcade, stalled):
    server = arcade.start("--nats", stalled.url)
    wait_for(lambda: stalled.callers)
    if stalled.greeting:
        assert select.select(stalled.callers[:1], [], [], DEADLINE)[0]
    server.process.terminate()
    assert server.process.wait(DEADLINE) == 0


def test_stopping_in_a_flood_of_messages_is_clean(tmp_path, start_nats):
    nats = start_nats()
    burst = b"PUB arcade.main.server 1\r\nx\r\n" * 2000
    for _ in range(5):
        (tmp_path / "server.log").write_text("")
        server = Server(tmp_path, "--nats", nats.url, "--no-demo")
        with contextlib.ExitStack() as stack:
            stack.callback(server.kill)
            flood = stack.enter_context(socket.create_connection((nats.host, nats.port), DEADLINE))
            flood.sendall(b'CONNECT {"verbose":false}\r\n')

            def flood_until(condition):
                end = time.monotonic() + DEADLINE
                while not condition():
                    assert time.monotonic() < end
                    flood.sendall(burst)

            flood_until(lambda: "ignoring a message" in server.log())
            server.process.terminate()
            flood_until(lambda: server.process.poll() is not None)
            assert server.process.returncode == 0, server.log()[-3000:]


def start_with_max_payload(start_nats, folder, size):
    (folder / "small.conf").write_text(f"max_payload: {size}\n")
    return start_nats("-c", folder / "small.conf")


@pytest.mark.parametrize("size", [256, 4096])
def test_relays_work_with_a_small_max_payload(arcade, start_nats, start_relay, size):
    nats = start_with_max_payload(start_nats, arcade.folder, size)
    arcade.start("--no-rate-limits", "--nats", nats.url)
    relay = start_relay("relay", "--nats", nats.url)
    ada = relay.create("invaders")
    ada.ok("games"), ada.ok("say", text="é" * 120), ada.step(1000)
    assert relay.join(ada.room).sync().screen == ada.screen


def test_a_max_payload_too_small_to_use_is_named(arcade, start_nats, start_relay, reserved):
    nats = start_nats()
    arcade.start("--nats", nats.url)
    relay = start_relay("relay", "--nats", nats.url)
    bob = relay.join("demo-snake")
    nats.close()
    small = start_with_max_payload(start_nats, arcade.folder, 50)
    relay.server.logs("max_payload is 50", "at least 256")
    wait_for(lambda: get(relay.connect(), "/healthz").status == 503)
    small.close()
    nats.start()
    keeps_moving(bob, DEADLINE)


def make_expired_certificate(folder):
    certificate, key = make_certificate(folder / "nats")
    (folder / "index").touch()
    (folder / "ca.conf").write_text(
        "[ca]\ndefault_ca=own\n[own]\ndatabase=index\nnew_certs_dir=.\nrand_serial=yes\n"
        "default_md=sha256\npolicy=any\ncopy_extensions=copy\n[any]\ncommonName=supplied\n"
    )
    year = datetime.date.today().year
    for command in [
        f"req -new -key {key} -subj /CN=localhost -addext subjectAltName=DNS:localhost -out csr",
        f"ca -batch -config ca.conf -selfsign -keyfile {key} -in csr -out {certificate}"
        f" -startdate {year - 2}0101000000Z -enddate {year - 1}0101000000Z",
    ]:
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)
    return certificate, key


def test_a_certificate_with_a_wrong_name_or_authority_is_explained(arcade, start_nats):
    certificate, key = make_certificate(arcade.folder / "nats", "elsewhere.example")
    nats = start_tls_nats(start_nats, certificate, key)
    for flags, causes in [
        ([nats.url, "--nats-ca", certificate], ["hostname mismatch", "elsewhere.example"]),
        ([f"tls://127.0.0.1:{nats.port}", "--nats-ca", certificate], ["IP address mismatch"]),
        ([nats.url], ["self-signed", "--nats-ca"]),
        ([f"nats://localhost:{nats.port}"], ["self-signed", "--nats-ca"]),
    ]:
        server = arcade.start("--nats", *flags)
        server.logs(f":{nats.port}, and will keep trying", *causes)
        server.stop()
        server.log_path.write_text("")


def test_an_expired_certificate_is_explained(arcade, start_nats):
    certificate, key = make_expired_certificate(arcade.folder)
    nats = start_tls_nats(start_nats, certificate, key)
    arcade.start("--nats", nats.url, "--nats-ca", certificate).logs("certificate has expired")


def test_a_node_that_wants_a_clients_certificate_is_explained(arcade, start_nats):
    certificate, key = make_certificate(arcade.folder / "nats")
    nats = start_tls_nats(start_nats, certificate, key, "--tlsverify", "--tlscacert", certificate)
    arcade.start("--nats", nats.url, "--nats-ca", certificate).logs(
        "a certificate from its clients"
    )


def test_each_node_gets_its_own_cause_once(arcade, start_nats):
    plain = start_nats()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        urls = f"tls://127.0.0.1:{plain.port},tls://127.0.0.1:{closed.getsockname()[1]}"
        log = arcade.start("--nats", urls).logs("doesn't offer TLS", "nothing accepts")
    assert log.count("doesn't offer TLS") == 1


def test_a_subject_that_is_not_permitted_is_named(arcade, start_nats):
    (arcade.folder / "strict.conf").write_text(
        'authorization {users = [{user: u, password: p, permissions: {subscribe: "other"}}]}'
    )
    nats = start_nats("-c", arcade.folder / "strict.conf")
    server = arcade.start("--nats", f"u:p@127.0.0.1:{nats.port}")
    server.logs("Permissions Violation", "arcade.main.server")
