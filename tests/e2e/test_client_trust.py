"""Whom the client tells its secrets: TLS, pins and the password."""
import contextlib
import shutil
import socket
import ssl

import pytest

from terminal import ENTER, PUZZLE, failure_of, output_of, start
from wire import DEADLINE, make_certificate


def over_tls(arcade, host="localhost", **variables):
    server = f"tls://{host}:{arcade.server.port}"
    return start(arcade.environment(**variables), "list", "--server", server)


def pin_file(arcade):
    return arcade.folder / f".local/state/arcade/localhost_{arcade.server.port}.pin"


def first_visit(process):
    """Returns the fingerprint that the client says it has pinned."""
    out, errors = process.communicate(timeout=DEADLINE)
    assert process.returncode == 0 and "demo-snake" in out and "first visit" in errors
    return errors.split()[-1]


def serve_new_certificate(arcade, name):
    certificate, key = make_certificate(arcade.folder / name)
    arcade.restart("--tls-cert", certificate, "--tls-key", key)
    return str(certificate)


def test_the_first_certificate_is_pinned_and_a_changed_one_refused(arcade):
    assert first_visit(over_tls(arcade)) in arcade.server.log()
    arcade.restart()
    output_of(over_tls(arcade))
    serve_new_certificate(arcade, "other")
    code, message = failure_of(over_tls(arcade))
    assert code == 1 and "has changed" in message and message.endswith(f"{pin_file(arcade)}\n")
    pin_file(arcade).unlink()
    assert first_visit(over_tls(arcade)) in message


def test_a_pin_may_be_pasted_in_any_usual_form(arcade):
    pin = first_visit(over_tls(arcade))
    pairs = pin.removeprefix("SHA256:")
    for form in [
        f"\ufeff {pin.lower()}\r\n".encode(),
        f"TLS fingerprint: {pin}\r\n".encode("utf-16"),
        f"sha256 Fingerprint={pairs}\n".encode(),
        pairs.replace(":", "").encode(),
    ]:
        pin_file(arcade).write_bytes(form)
        output_of(over_tls(arcade))


def test_a_pin_file_without_a_fingerprint_is_refused_as_that(arcade):
    pin = first_visit(over_tls(arcade))
    for text in ["junk", pin + "0", pin + ":00", pin[:-3]]:
        pin_file(arcade).write_text(text)
        assert "holds no fingerprint" in failure_of(over_tls(arcade))[1]
        assert pin_file(arcade).read_text() == text


def test_a_trusted_certificate_may_be_renewed_but_not_swapped_for_an_untrusted_one(arcade):
    for name in ("first", "renewed"):
        output_of(over_tls(arcade, SSL_CERT_FILE=serve_new_certificate(arcade, name)))
    serve_new_certificate(arcade, "impostor")
    assert "has changed" in failure_of(over_tls(arcade))[1]


def test_a_certificate_is_trusted_only_for_its_own_host(arcade):
    first_visit(over_tls(arcade))
    trusted = serve_new_certificate(arcade, "for-localhost")
    assert "has changed" in failure_of(over_tls(arcade, "127.0.0.1", SSL_CERT_FILE=trusted))[1]


@contextlib.contextmanager
def in_the_servers_place(arcade):
    """Starts a client that has a token and a pin. Yields it, and the other end of its link."""
    first_visit(over_tls(arcade))
    arcade.server.stop()
    with socket.create_server(("127.0.0.1", arcade.server.port)) as listener:
        listener.settimeout(DEADLINE)
        client = over_tls(arcade, "127.0.0.1", ARCADE_PASSWORD="sesame")
        with listener.accept()[0] as link:
            link.settimeout(DEADLINE)
            yield client, link
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_an_impostor_is_sent_nothing(arcade):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*make_certificate(arcade.folder / "impostor"))
    context.num_tickets = 0  # sending them to a client that has hung up would reset the link
    with in_the_servers_place(arcade) as (client, link):
        with context.wrap_socket(link, server_side=True) as secure:
            assert secure.recv(4096) == b""
        assert "has changed" in failure_of(client)[1]


def test_the_client_never_falls_back_to_plain_tcp(arcade):
    with in_the_servers_place(arcade) as (client, link):
        assert link.recv(4096).startswith(b"\x16")
        link.sendall(b'{"type":"error","code":"bad_json","message":"not JSON"}\n')
        assert "tcp://" in failure_of(client)[1]


def test_a_game_over_tls_outlives_a_restart_but_not_a_new_certificate(arcade, terminal):
    player = terminal(*PUZZLE, "--server", f"tls://{arcade.server.address}").shows("Steps 0")
    player.type("m").shows(f"arcade join here --server tls://{arcade.server.address}")
    arcade.restart(crash=False)
    player.shows("connected again")
    shutil.rmtree(arcade.folder / ".local/state")
    serve_new_certificate(arcade, "other")
    assert player.exit_code() == 1 and b"has changed" in player.output and player.is_restored()


def test_a_script_gives_the_password_in_the_environment(arcade):
    arcade.start_guarded(b"sesame")
    assert "demo-snake" in output_of(start(arcade.environment(ARCADE_PASSWORD="sesame"), "list"))
    assert "wrong" in failure_of(start(arcade.environment(ARCADE_PASSWORD="guess"), "list"))[1]
    assert "ARCADE_PASSWORD" in failure_of(start(arcade.environment(), "list"))[1]


def test_a_typed_password_is_hidden_asked_again_and_kept_for_reconnecting(arcade, terminal):
    arcade.start_guarded(b"sesame")
    player = terminal(*PUZZLE).shows("Password for").type("guess", ENTER)
    player.shows("That is wrong. Password for").type("sesame", ENTER).shows("Steps 0")
    arcade.restart("--password-file", arcade.folder / "password", crash=False)
    player.shows("connected again")
    assert b"sesame" not in player.output and b"guess" not in player.output


def test_three_wrong_passwords_or_ctrl_c_end_the_asking(arcade, terminal):
    arcade.start_guarded(b"sesame")
    guesser = terminal()
    for asked in range(1, 4):
        guesser.until(lambda: guesser.text.count("Password for") == asked).type("guess", ENTER)
    quitter = terminal().shows("Password for").type("\x03")
    for client in (guesser, quitter):
        assert client.exit_code() == 1 and client.modes() == client.first_modes


def test_a_password_that_changes_during_a_game_is_not_called_wrong(arcade, terminal):
    arcade.start_guarded(b"sesame")
    player = terminal(*PUZZLE, ARCADE_PASSWORD="sesame").shows("Steps 0")
    (arcade.folder / "password").write_text("barley")
    arcade.restart("--password-file", arcade.folder / "password", crash=False)
    assert player.exit_code() == 1 and b"has a new password" in player.output
