"""`make install`, the Debian package, the manual pages and the completion."""
import contextlib
import os
import re
import shlex
import shutil
import subprocess

import pytest

from terminal import LEFT, PUZZLE, Terminal
from wire import BUILD, CLIENT, DEADLINE, ROOT, SERVER, wait_for

PACKAGING_SECONDS = 300
FOLDERS = {"arcade": ROOT / "client/dist", "arcade-server": ROOT / "server/dist"}
UNIT = "lib/systemd/system/arcade-server.service"
INSTALLED = {
    "bin/arcade": 0o755,
    "bin/arcade-server": 0o755,
    "share/man/man6/arcade.6": 0o644,
    "share/man/man6/arcade-server.6": 0o644,
    "share/bash-completion/completions/arcade": 0o644,
    "share/bash-completion/completions/arcade-server": 0o644,
    "share/arcade/sshd.conf": 0o644,
    "share/arcade/guest-shell": 0o755,
    "share/arcade/copy-secrets": 0o755,
    "share/arcade/nginx.conf": 0o644,
    "share/arcade/nats.conf": 0o644,
    "share/arcade/make-nats-conf": 0o755,
    "lib/systemd/system/arcade-relay.service": 0o644,
    UNIT: 0o644,
}


def run(*words, timeout=DEADLINE, **options):
    done = subprocess.run(words, capture_output=True, text=True, timeout=timeout, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make(*words, home="/nonexistent"):
    """Uses the programs under test as they are, and a umask that would keep others out."""
    command = ("make", "-C", ROOT, "--assume-old=all", f"BUILD={BUILD}", *words)
    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    run(*command, env=environment, umask=0o077, timeout=PACKAGING_SECONDS)


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.stat().st_mode & 0o777 for path in found}


def plays(prefix, home, port):
    """The client in `prefix` starts the server beside it, which goes once the game is over."""
    environment = {"PATH": "/nonexistent", "HOME": str(home), "ARCADE_LOCAL_PORT": str(port)}
    environment |= {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
    with contextlib.closing(Terminal(PUZZLE, environment, program=prefix / "bin/arcade")) as player:
        player.shows("Steps 0").type(LEFT).shows("YOU WIN!")
        server = (home / ".local/share/arcade/server.pid").read_text()
        assert os.path.samefile(f"/proc/{server}/exe", prefix / "bin/arcade-server")
    wait_for(lambda: not os.path.exists(f"/proc/{server}/exe"), "the local server to exit")


def test_the_guests_shell_gives_the_kiosk_whatever_it_is_asked(arcade, tmp_path):
    make("install", f"PREFIX={tmp_path}/a prefix")
    shell, words = tmp_path / "a prefix/share/arcade/guest-shell", ("-c", "echo a real shell")
    with contextlib.closing(Terminal(words, arcade.environment(), program=shell)) as guest:
        guest.shows("playing as guest on")


def test_an_installed_arcade_plays_and_uninstalls(tmp_path, reserved):
    where = (f"DESTDIR={tmp_path}/a stage", "PREFIX=/opt/fun")
    prefix = tmp_path / "a stage/opt/fun"
    make("install", *where)
    assert files_in(prefix) == INSTALLED
    assert (prefix / "share/man").stat().st_mode & 0o777 == 0o755
    assert "\nExecStart=/opt/fun/bin/arcade-server " in (prefix / UNIT).read_text()
    plays(prefix, tmp_path, reserved.getsockname()[1])
    (prefix / "bin/other").touch()
    make("uninstall", *where)
    assert list(files_in(prefix)) == ["bin/other"]


def test_a_prefix_may_start_with_a_tilde(tmp_path):
    make("install", "PREFIX=~/.local", home=tmp_path)
    assert files_in(tmp_path / ".local") == INSTALLED


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs Debian's tools")
def test_the_debian_package_plays(tmp_path, reserved):
    make("deb-of-build", f"DEBDIR={tmp_path}", "MAINTAINER=A Host <host@example.org>")
    (package,) = tmp_path.glob("arcade_*.deb")
    fields = dict(re.findall(r"^(\S+): (.*)", run("dpkg-deb", "--field", package), re.MULTILINE))
    assert run(CLIENT, "--version") == f"arcade {fields['Version']}\n"
    assert fields["Maintainer"] == "A Host <host@example.org>"
    for library in ("libuv", "libcjson", "libncursesw", "libsqlite3", "libssl"):
        assert library in fields["Depends"]
    for entry in run("dpkg-deb", "--contents", package).splitlines():
        assert re.match(r"(.rwxr-xr-x|-rw-r--r--) root/root ", entry)

    root = tmp_path / "root"
    run("dpkg-deb", "--extract", package, root)
    assert set(files_in(root / "usr")) >= {name.replace(".6", ".6.gz") for name in INSTALLED}
    assert list(files_in(root / "etc")) == ["arcade/server.conf"]
    assert not re.search(r"^[^#\n]", (root / "etc/arcade/server.conf").read_text(), re.MULTILINE)
    plays(root / "usr", tmp_path, reserved.getsockname()[1])


def test_the_service_accepts_each_example_of_its_options(tmp_path):
    text = (ROOT / "server/dist/debian/server.conf").read_text()
    examples = re.findall(r'(?:ARCADE_OPTIONS="|add: )([^"\n]*)', text)
    assert examples
    for example in examples:
        run(SERVER, *example.split(), "--version")
        for path in re.findall(r"/etc/\S+", example):
            name = os.path.basename(path)
            (tmp_path / name).write_text(example)
            run(ROOT / "server/dist/copy-secrets", tmp_path, tmp_path / "run")
            assert (tmp_path / "run/copies" / name).read_text() == example
    assert (tmp_path / "run").stat().st_mode & 0o777 == 0o700


def flags_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


def help_of(program):
    """Its flags, its commands, and the orders of `admin`."""
    text = run(BUILD / program, "--help")
    commands = set(re.findall(rf"^ +{program} ([a-z]+)", text, re.MULTILINE))
    orders = set(re.findall(r"(?:DIR\]|\|) ([a-z]+)", text))
    assert flags_in(text) and commands
    return flags_in(text), commands, orders


@pytest.mark.parametrize("program", FOLDERS)
def test_the_manual_page_has_all_of_the_help(program):
    page = FOLDERS[program] / f"{program}.6"
    assert run("mandoc", "-Tlint", "-Wwarning", page) == ""
    entries = "\n".join(re.findall(r"^\.It .*", page.read_text(), re.MULTILINE))
    flags, commands, orders = help_of(program)
    assert flags <= flags_in(entries.replace("Fl ", "-").replace("\\", ""))
    assert commands | orders <= set(entries.split())


def complete(line, environment, folder=None):
    """What Tab offers at the end of the line."""
    words = re.findall(r"[=:]+|[^ =:]+", line) + [""] * line.endswith(" ")
    script = f"""
        . "$(pkg-config --variable=completionsdir bash-completion)/../bash_completion"
        . {shlex.quote(str(FOLDERS[words[0]] / words[0]))}.bash
        COMP_LINE={shlex.quote(line)} COMP_POINT={len(line)}
        COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
        _{words[0].replace("-", "_")}
        printf '%s\n' "${{COMPREPLY[@]}}"
    """
    environment = {**environment, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    return set(run("bash", "-c", script, env=environment, cwd=folder).split())


@pytest.mark.parametrize("program", FOLDERS)
def test_completion_offers_all_of_the_help(program):
    flags, commands, orders = help_of(program)
    assert complete(f"{program} ", {}) == commands
    offered = [complete(f"{program} {command} --", {}) for command in ("", *commands)]
    assert flags <= set().union(*offered)
    if orders:
        assert complete(f"{program} admin --data here ", {}) == orders


@pytest.mark.parametrize("program", FOLDERS)
def test_completion_offers_no_command_or_flag_as_a_flags_value(program):
    _, commands, _ = help_of(program)
    flags = re.findall(r"(--[a-z-]+) [A-Z]", run(BUILD / program, "--help"))
    assert len(flags) > 20
    for flag in flags:
        assert not complete(f"{program} {flag} ", {}) & commands, flag
        assert not complete(f"{program} {flag} --", {}), flag


@pytest.mark.parametrize(
    "line, offers",
    [
        ("arcade --name play wa", "watch"),
        ("arcade play --control ", "shared vote seats"),
        ("arcade scores --board=r", "rewound"),
        ("arcade list --se", "--server"),
        ("arcade play --seats ", ""),
        ("arcade save 1 ", "best.replay"),
        ("arcade-server --default-control s", "shared seats"),
        ("arcade-server --password-file ", "best.replay"),
        ("arcade-server verify one ", "best.replay"),
        ("arcade-server admin backup ", "best.replay"),
        ("arcade-server admin status ", ""),
    ],
)
def test_completion_offers_what_fits(tmp_path, line, offers):
    (tmp_path / "best.replay").touch()
    assert complete(line, {}, tmp_path) == set(offers.split())


def test_completion_asks_a_running_server(arcade):
    owner = arcade.create("snake", room="friday")
    environment = arcade.environment()
    assert complete("arcade play ", environment) == {g["id"] for g in owner.ok("games")["games"]}
    assert complete("arcade play snake -o wr", environment) == {"wrap="}
    assert complete("arcade play snake -o wrap=", environment) == set()
    assert complete("arcade save ", environment) == set()
    del environment["ARCADE_SERVER"]
    assert complete(f"arcade join --server {arcade.server.address} f", environment) == {"friday"}
    environment["ARCADE_LOCAL_PORT"] = str(arcade.server.port)
    assert complete("arcade watch f", environment) == {"friday"}


def test_completion_asks_the_server_in_the_settings(arcade, reserved):
    arcade.create("snake", room="friday")
    settings = arcade.folder / ".config/arcade/settings.conf"
    settings.parent.mkdir(parents=True)
    settings.write_text(f'# server = 127.0.0.1:1\r\nServer = "{arcade.server.address}"\r\n')
    port = str(reserved.getsockname()[1])
    environment = arcade.environment(ARCADE_SERVER="", ARCADE_LOCAL_PORT=port)
    assert complete("arcade watch f", environment) == {"friday"}


def test_completion_starts_no_server_and_gives_up_on_a_silent_one(tmp_path, reserved):
    environment = {"HOME": str(tmp_path), "ARCADE_LOCAL_PORT": str(reserved.getsockname()[1])}
    assert complete("arcade play ", environment) == set()
    assert not list(tmp_path.rglob("server.log"))
    reserved.listen()
    assert complete("arcade play ", environment) == set()
