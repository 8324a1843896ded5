"""TLS, the password, the log and `arcade-server admin`."""
import re
import shutil
import socket
import ssl
import stat

import pytest

from wire import lose_at_snake, make_certificate, run_server, wait_for


def fails_to_start(tmp_path, *flags):
    result = run_server("--listen", "127.0.0.1:0", "--data", tmp_path / "data", *flags)
    assert result.returncode == 1 and not result.stdout
    return result.stderr


def test_tls_and_plain_share_a_port_and_a_room(arcade):
    ada = arcade.create("invaders")
    bob = arcade.join(ada.room, role="play", tls=True)
    bob.press("left")
    ada.step(3)
    assert bob.sync().screen == ada.screen and bob.view["tick"] == 3


def test_its_own_certificate_is_logged_private_and_lasting(arcade):
    first = arcade.peer(tls=True).fingerprint()
    assert first in arcade.server.log() and first in arcade.server.admin("status").stdout
    assert stat.S_IMODE((arcade.server.data / "tls.pem").stat().st_mode) == 0o600
    arcade.restart()
    assert arcade.peer(tls=True).fingerprint() == first


def test_a_given_certificate_is_served(arcade, tmp_path):
    certificate, key = make_certificate(tmp_path / "given")
    server = arcade.start("--tls-cert", certificate, "--tls-key", key)
    trusting = ssl.create_default_context(cafile=certificate)
    with socket.create_connection(("127.0.0.1", server.port)) as plain:
        with trusting.wrap_socket(plain, server_hostname="localhost") as secure:
            assert secure.version() == "TLSv1.3"


def test_a_wrong_or_damaged_certificate_is_named_and_left_alone(tmp_path):
    certificate, _ = make_certificate(tmp_path / "one")
    _, key = make_certificate(tmp_path / "other")
    assert str(key) in fails_to_start(tmp_path, "--tls-cert", certificate, "--tls-key", key)
    assert "No such file" in fails_to_start(tmp_path, "--tls-cert", "absent", "--tls-key", key)
    (tmp_path / "data/tls.pem").write_text("damaged")
    assert "tls.pem" in fails_to_start(tmp_path)
    assert (tmp_path / "data/tls.pem").read_text() == "damaged"


@pytest.mark.parametrize("start", [b"\x16", b"\x16\x03\x01\xff\xff", b"\x16\x03\x01\x00\x02hi"])
def test_a_broken_handshake_harms_nobody(arcade, start):
    ada, eve = arcade.peer(tls=True), arcade.connect()
    eve.socket.sendall(start)
    eve.socket.shutdown(socket.SHUT_WR)
    wait_for(lambda: not eve.socket.recv(4096))
    ada.sync()


def test_requiring_tls_spares_this_machine(arcade):
    arcade.start("--require-tls")
    assert arcade.peer().hello["name"] == "ada"


@pytest.mark.parametrize("guess", [{}, {"password": ""}, {"password": "open sesam"}])
def test_without_the_password_nothing_is_done(arcade, guess):
    server = arcade.start_guarded(b"open sesame\n")
    eve = arcade.connect()
    eve.send("hello", protocol=1, **guess)
    eve.send("hello", protocol=1, password="open sesame")
    refusal, bye = eve.until_closed()
    assert (refusal["code"], refusal["cause"], bye["final"]) == ("denied", "password", True)
    assert arcade.peer(password="open sesame").ok("stats")["clients"] == 1
    assert "sesam" not in server.log()


@pytest.mark.parametrize("content", ["sésame", "sésame \r\n", "\ufeff\nsésame\n\n"])
def test_the_password_file_may_come_from_any_editor(arcade, content):
    arcade.start_guarded(content.encode())
    assert arcade.peer(password="sésame").hello["name"] == "ada"


@pytest.mark.parametrize(
    "content, named", [(b" \n", "empty"), (b"x" * 600, "longer"), ("x".encode("utf-16"), "UTF-8")]
)
def test_a_password_file_that_would_guard_nothing_is_refused(tmp_path, content, named):
    (tmp_path / "password").write_bytes(content)
    assert named in fails_to_start(tmp_path, "--password-file", tmp_path / "password")


def test_a_private_room_is_in_no_list_log_or_status(arcade):
    ada = arcade.create("snake", private=True)
    bob = arcade.join(ada.room)
    fork = bob.ok("fork")["room"]
    ada.step(1000)
    ada.event("saved")
    public = str(bob.ok("rooms")) + arcade.server.log() + arcade.server.admin("status").stdout
    assert len(ada.room) >= 20 and ada.room not in public and fork not in public


def test_the_log_has_a_line_per_event_and_no_secret(arcade):
    ada = arcade.create("snake", name="%s%n", room="friday")
    arcade.join("friday")
    ada.ok("kick", name="bob")
    eve = arcade.connect()
    eve.send("hello", protocol=1, name="a\nb\x1b[2J")
    eve.send("hello", protocol=2)
    eve.until_closed()
    log = arcade.server.logs(
        "--listen", "%s%n connected", "friday", "kicked bob", "protocol 1 only"
    )
    assert all(re.match(r"\d{4}-\d\d-\d\d[^\x00-\x1f]+$", line) for line in log.splitlines())
    assert ada.hello["token"] not in log and ada.hello["ticket"] not in log


def test_status_comes_over_a_socket_that_only_the_user_can_open(arcade):
    arcade.create("snake", room="friday")
    assert "ada, from this machine, playing in friday" in arcade.server.admin("status").stdout
    assert stat.S_IMODE((arcade.server.data / "admin.sock").stat().st_mode) == 0o600
    arcade.server.kill()
    result = arcade.server.admin("status")
    assert result.returncode == 1 and "no server is running" in result.stderr


def test_admin_works_in_a_folder_too_deep_for_a_sockets_name(arcade):
    arcade.folder /= "deep" * 30
    arcade.folder.mkdir()
    assert "clients: 0" in arcade.server.admin("status").stdout


def test_a_ban_outlasts_a_crash_and_so_does_lifting_it(arcade):
    eve, ada = arcade.create("snake", name="eve"), arcade.peer()
    assert arcade.server.admin("ban", "Eve").returncode == 0
    assert eve.until_closed()[-1]["final"]
    assert all(room["demo"] for room in ada.ok("rooms")["rooms"])
    arcade.restart()
    again = arcade.connect()
    assert again.ask("hello", protocol=1, name="eva", token=eve.hello["token"])["cause"] == "banned"
    assert arcade.server.admin("unban", "eve").returncode == 0
    arcade.restart()
    assert arcade.again(eve).hello["token"] == eve.hello["token"]


@pytest.mark.parametrize(
    "words, code, named",
    [(["ban", "nobody"], 1, "nobody"), (["unban", "x"], 1, "'x'"), (["ban"], 2, "NAME")],
)
def test_a_wrong_order_names_its_fault(arcade, words, code, named):
    result = arcade.server.admin(*words)
    assert result.returncode == code and named in result.stderr


def test_a_backup_made_during_play_is_a_whole_server(arcade, tmp_path):
    ada = arcade.peer()
    run = lose_at_snake(ada)["run"]
    ada.ok("create", game="asteroids", room="friday")
    ada.press("space")

    def backup():
        assert arcade.server.admin("backup", tmp_path / "copy").returncode == 0
        return (tmp_path / "copy").read_bytes()

    backup()
    wait_for(lambda: b"friday" in backup())
    replay = ada.ok("download", run=run)["replay"]
    arcade.server.stop()
    shutil.rmtree(arcade.server.data)
    arcade.server.data.mkdir()
    shutil.copy(tmp_path / "copy", arcade.server.data / "arcade.db")
    arcade.start()
    back = arcade.again(ada)
    assert back.hello["room"] == "friday" and back.ok("download", run=run)["replay"] == replay


def test_a_backup_replaces_nothing_but_a_backup(arcade, tmp_path):
    (tmp_path / "notes").write_text("mine")
    for path in (tmp_path / "notes", arcade.server.data / "arcade.db", tmp_path / "absent/copy"):
        result = arcade.server.admin("backup", path)
        assert result.returncode == 1 and str(path) in result.stderr
    assert (tmp_path / "notes").read_text() == "mine"
