"""--kiosk, and the shipped sshd configuration under a real sshd of the test's own."""
import contextlib
import getpass
import os
import re
import socket
import subprocess

import pytest

from programs import need
from terminal import ENTER, LEFT, PUZZLE, Terminal, failure_of, output_of, start
from wire import BUILD, DEADLINE, ONE_MOVE_LEFT, ROOT, wait_for


def test_guests_are_strangers_who_leave_and_read_no_files(arcade, terminal):
    output_of(start(arcade.environment(), "list"))
    settings = arcade.folder / ".config/arcade/settings.conf"
    settings.parent.mkdir(parents=True)
    settings.write_text("a mistake")
    token = next(arcade.folder.rglob("*.token"))
    before = sorted(arcade.folder.glob(".*/**/*")), token.read_text()
    terminal("--kiosk", USER="play").shows("playing as guest on")
    terminal("--kiosk", USER="play").shows("playing as guest2 on")
    assert (sorted(arcade.folder.glob(".*/**/*")), token.read_text()) == before


@pytest.mark.parametrize("given_by_guest", [False, True])
@pytest.mark.parametrize(
    "command, named",
    [("127.0.0.1:1", "server"), ("save run file", "files"), ("replay ./file", "files")],
)
def test_a_kiosk_refuses_other_servers_and_files(arcade, command, named, given_by_guest):
    environment = arcade.environment(SSH_ORIGINAL_COMMAND=command)
    words = [] if given_by_guest else environment.pop("SSH_ORIGINAL_COMMAND").split()
    code, message = failure_of(start(environment, "--kiosk", *words))
    assert code == 2 and "a guest can't" in message and named in message


def test_the_host_chooses_a_kiosks_server_and_the_guest_does_not(arcade):
    def kiosk(command):
        environment = arcade.environment(ARCADE_SERVER="", SSH_ORIGINAL_COMMAND=command)
        return start(environment, "--kiosk", "--server", arcade.server.address)

    assert "demo-snake" in output_of(kiosk("arcade list"))
    assert "can't choose the server" in failure_of(kiosk("list --server=127.0.0.1:1"))[1]
    assert "too long" in failure_of(kiosk("list " * 99))[1]


def test_a_kiosk_starts_no_server(arcade, reserved):
    port = str(reserved.getsockname()[1])
    environment = arcade.environment(ARCADE_SERVER="", ARCADE_LOCAL_PORT=port)
    assert "can't reach" in failure_of(start(environment, "--kiosk", "list"))[1]


def test_a_guest_cannot_suspend(terminal):
    guest = terminal("--kiosk", *PUZZLE).shows("Steps 0")
    guest.type("\x1a", LEFT).shows("YOU WIN!")
    assert b"?1049l" not in guest.output


def test_a_guest_is_asked_for_a_name_and_comes_back_by_their_code(arcade, terminal):
    def guest(*words):
        return terminal("--kiosk", *words, SSH_CONNECTION="198.51.100.7 1 127.0.0.1 22").shows(
            "Your name"
        )

    first = guest("play", "snake").type(" mira \r").shows("READY").type(" ").shows("solo board")
    assert first.type("q").exit_code() == 0
    code = re.search(r"come back as mira.*code: (\S+)", first.output.decode())[1]

    again = guest().type("mira\r").shows("you would be mira2", "or Enter:")
    again.type("1234-5678-9abc\r").shows("no such code").type(code.upper().replace("-", " "), ENTER)
    again.shows("playing as mira on").type("r").shows("Snake", "lost")
    assert "mira, from 198.51.100.7" in arcade.server.admin("status").stdout

    assert arcade.server.admin("ban", "mira").returncode == 0
    stranger = guest().type("someone\r")
    assert stranger.exit_code() == 1 and b"someone else at your address" in stranger.output


@pytest.mark.parametrize("order", ["kick", "ban"])
def test_a_guest_who_is_put_out_of_a_room_still_gets_their_code(arcade, terminal, order):
    host = arcade.create("fifteen", options={"tiles": ONE_MOVE_LEFT}, control="shared")
    guest = terminal("--kiosk", "join", host.room, SSH_CONNECTION="198.51.100.7 1 127.0.0.1 22")
    guest.shows("Your name").type("rex\r").shows("you play").type(LEFT).shows("saved")
    host.ok("kick", name="rex") if order == "kick" else arcade.server.admin("ban", "rex")
    assert guest.exit_code() == 1
    assert (b"come back as rex" in guest.output) == (order == "kick")


def test_a_guests_address_has_its_limit_of_connections(arcade):
    arcade.start("--max-per-address", "5")
    for _ in range(5):
        arcade.peer(address="2001:db8::1")
    assert arcade.connect().refusal("hello", protocol=1, address="2001:db8::2%eth0") == "full"
    assert arcade.connect().refusal("hello", protocol=1, address="example.org") == "bad_request"


def test_a_code_carries_a_player_to_another_machine(arcade, terminal):
    player = terminal(*PUZZLE).shows("Steps 0").type(LEFT).shows("saved").type("m").click("Code")
    code = output_of(start(arcade.environment(), "code", "--name", "ada")).strip()
    player.shows(f"arcade code {code}")
    elsewhere = arcade.environment(HOME=str(arcade.folder / "elsewhere"), USER="other")
    assert "No runs" in output_of(start(elsewhere, "runs"))
    assert "no such code" in failure_of(start(elsewhere, "code", "0000-0000-0000"))[1]
    assert "as ada" in output_of(start(elsewhere, "code", code))
    assert "fifteen" in output_of(start(elsewhere, "runs"))
    assert list(arcade.folder.glob("elsewhere/**/*.token.old"))
    token = next(arcade.folder.glob("elsewhere/**/*.token")).read_bytes().strip()
    stored = b"".join(path.read_bytes() for path in arcade.server.data.glob("arcade.db*"))
    assert token not in stored and code.replace("-", "").encode() not in stored


@pytest.fixture
def ssh(arcade, reserved):
    """The words that reach the test's sshd. There the test's user stands for `play`, with a key."""
    sshd, _ = need("sshd"), need("ssh")
    folder, user, port = arcade.folder, getpass.getuser(), reserved.getsockname()[1]
    for name in ("host", "guest"):
        keygen = [need("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", folder / name]
        subprocess.run(keygen, check=True)
    shipped = (ROOT / "server/dist/sshd.conf").read_text()
    (folder / "arcade.conf").write_text(
        shipped.replace("User play", f"User {user}").replace("@BINDIR@", str(BUILD))
    )
    (folder / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {folder}/guest.pub\nSubsystem sftp internal-sftp\nAcceptEnv *\n"
        f"SetEnv ARCADE_LOCAL_PORT={arcade.server.port}\nInclude {folder}/arcade.conf\n"
    )
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # as root, sshd insists on it

    def listens():
        assert daemon.poll() is None, (folder / "sshd.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [sshd, "-D", "-f", folder / "sshd_config", "-E", folder / "sshd.log"]
    with subprocess.Popen(command) as daemon:
        try:
            wait_for(listens)
            known = f"UserKnownHostsFile={folder}/known StrictHostKeyChecking=no BatchMode=yes"
            options = [
                word for option in [*known.split(), "SendEnv=LANG"] for word in ("-o", option)
            ]
            yield ["-F", "none", "-q", "-i", folder / "guest", *options, f"-p{port}", "127.0.0.1"]
        finally:
            daemon.terminate()


def visit(arcade, words):
    return contextlib.closing(Terminal(words, arcade.environment(), program="ssh"))


def test_ssh_opens_the_arcade_and_its_invitation_works(arcade, ssh):
    with visit(arcade, ssh) as first:
        first.shows("Your name").type(ENTER).shows("playing as guest on").type(ENTER).shows(
            "press space"
        ).type("m")
        first.shows("ssh -t -p", f"{getpass.getuser()}@127.0.0.1 join snake-1")
        first.type("m").hides("ssh -t -p")
        with visit(arcade, ["-t", *ssh, "join", "snake-1"]) as second:
            second.shows("Your name").type(ENTER).shows("guest +1", "you play").type(
                "i", "hello", ENTER
            )
            first.shows("guest2: hello")
            assert second.type(ENTER, "q").exit_code() == 0
        assert first.type("\x03").exit_code() == 0


def test_ssh_gives_a_guest_nothing_else(arcade, ssh):
    def attempt(before, after=()):
        process = start(arcade.environment(), *before, *ssh, *after, program="ssh")
        out, errors = process.communicate(timeout=DEADLINE)
        return process.returncode, out + errors

    assert attempt([], ["list;", "touch", arcade.folder / "mark"])[0] == 2
    assert not (arcade.folder / "mark").exists()
    assert attempt(["-s"], ["sftp"])[0] == 2
    assert attempt(["-W", arcade.server.address])[0] == 255
    assert "demo-snake" in attempt(["-o", "SetEnv=ARCADE_SERVER=127.0.0.1:1"], ["list"])[1]
