"""How the client treats the terminal that it is given."""
import shlex
import signal
import subprocess

import pytest

from terminal import DOWN, ESCAPE, LEFT, UP, Xterm, XtermStream
from wire import CLIENT, DEADLINE, ONE_MOVE_LEFT, wait_for

PUZZLE = ("play", "fifteen", "-o", f"tiles={ONE_MOVE_LEFT}")


@pytest.mark.parametrize("how", ["q", "\x03", signal.SIGTERM, signal.SIGABRT])
def test_the_terminal_is_restored(terminal, how):
    player = terminal(*PUZZLE).shows("you play")
    if isinstance(how, str):
        player.type(how)
    else:
        player.process.send_signal(how)
    assert player.exit_code() == (-how if how == signal.SIGABRT else 0)
    assert player.is_restored()


def test_it_exits_and_gives_up_its_room_when_the_terminal_closes(arcade, terminal):
    player = terminal(*PUZZLE).shows("you play")
    player.hang_up()
    assert player.process.wait(DEADLINE) == 0
    bob = arcade.peer("bob")
    wait_for(lambda: not any(room["owner"] for room in bob.ok("rooms")["rooms"]))


def test_a_lone_game_outlives_its_terminal(arcade, terminal):
    player = terminal(*PUZZLE, "--room", "here").shows("you play").type(DOWN).shows("Steps 1")
    player.hang_up()
    assert player.process.wait(DEADLINE) == 0
    again = terminal("join", "here").shows("Steps 1", "press r to resume")
    again.type("r").hides("PAUSE").type(UP, LEFT).shows("YOU WIN!")


@pytest.mark.parametrize("keys", ["", "o", "o\r", "\r?", "\rm", "\ri", "s"])
def test_every_screen_survives_any_size(terminal, keys):
    player = terminal().shows("Games")
    for key in keys:
        before = player.text
        player.type(key).until(lambda: player.text != before)
    for size in [(1, 1), (30, 8), (200, 50), (31, 50), (200, 8)]:
        written = len(player.output)
        player.resize(*size)
        player.until(lambda: len(player.output) > written)
    player.resize(25, 5)
    player.shows("needs 30x8")
    player.resize(80, 24)
    player.hides("needs 30x8").shows("Snake")


@pytest.mark.parametrize(
    "flags, environment",
    [(["--ascii"], {}), ([], {"LANG": "C", "TERM": "unheard-of"})],
)
def test_it_plays_in_ascii(terminal, flags, environment):
    player = terminal(*PUZZLE, *flags, **environment).shows("you play")
    player.type(LEFT).shows("YOU WIN!")
    assert player.output.isascii()


def test_a_missing_utf8_locale_still_draws_lines(terminal):
    assert "╭" in terminal(LANG="xx_XX.UTF-8").shows("Games", "quit").text


def test_no_color_is_obeyed(terminal):
    cells = terminal(NO_COLOR="1").shows("Games", "quit").screen.buffer
    assert {(c.fg, c.bg) for row in cells.values() for c in row.values()} == {
        ("default", "default")
    }


def inks(client):
    """How bright each colour is that stands on the terminal's own background, from 0 to 255."""
    cells = [c for row in client.screen.buffer.values() for c in row.values() if c.data.strip()]
    colours = {bytes.fromhex(c.fg) for c in cells if c.bg == "default" and c.fg != "default"}
    return [0.3 * red + 0.59 * green + 0.11 * blue for red, green, blue in colours]


def test_pale_colours_darken_when_the_terminal_says_it_is_light(arcade, terminal):
    arcade.start("--no-demo")
    visitor = terminal().shows("No rooms yet", "quit")
    assert max(inks(visitor)) > 190
    visitor.type("\x1b]11;rgb:ffff/ffff/ffff\x1b\\").until(lambda: max(inks(visitor)) < 160)


@pytest.mark.parametrize("term", ["xterm-16color", "xterm", "vt100", "linux"])
def test_it_plays_with_fewer_colours(terminal, term):
    player = terminal(*PUZZLE, TERM=term).shows("you play")
    assert b"38;5;" not in player.type(LEFT).shows("YOU WIN!").output


def test_a_move_redraws_only_what_changed(terminal):
    player = terminal(*PUZZLE).shows("you play", "leave")
    whole = len(player.output)
    assert len(player.type(DOWN).shows("move 1 / 1").output) - whole < whole / 3


def test_no_picture_is_shown_in_part(terminal):
    player = terminal(*PUZZLE).shows("you play").type("m").shows("Save").type(ESCAPE).hides("Save")
    screen = Xterm(80, 24)
    stream, seen = XtermStream(screen), set()
    for byte in player.output:
        stream.feed(bytes([byte]))
        if screen.dirty:
            screen.dirty.clear()
            seen.add("\n".join(screen.display))
    menus = [text for text in seen if "Watch" in text or "People" in text]
    assert menus and all("Watch" in text and "People" in text for text in menus)
    assert all("enter do it" in text for text in menus)


def test_an_idle_client_writes_nothing(terminal):
    player = terminal(*PUZZLE).shows("you play", "leave")
    player.until(lambda: not player.read(0.2))
    player.type(DOWN[:-1] + "15~")
    assert not player.read(0.5)
    assert player.type(ESCAPE).exit_code() == 0


class Tmux:
    def __init__(self, arcade):
        self.command = ["tmux", "-u", "-f", "/dev/null", "-S", arcade.folder / "tmux"]
        self.environment = arcade.environment(SHELL="/bin/sh")

    def __call__(self, *words):
        return subprocess.check_output([*self.command, *words], env=self.environment, text=True)

    def start(self, name, *words):
        self("new-session", "-d", "-s", name, "-x", "80", "-y", "24", shlex.join(map(str, words)))

    def rows(self, name):
        return self("capture-pane", "-p", "-t", name).split("\n")

    def shows(self, name, text):
        wait_for(lambda: any(text in row for row in self.rows(name)), f"{text!r} in {name}")


@pytest.fixture
def tmux(arcade):
    made = Tmux(arcade)
    yield made
    made("kill-server")


def test_in_tmux_one_plays_one_watches_and_one_steers_too(arcade, tmux):
    tmux.start("ada", CLIENT, "play", "snake", "-o", "wrap=true", "--room", "here", "--name", "ada")
    tmux.shows("ada", "press space to start")
    tmux.start("bob", CLIENT, "watch")
    tmux.start("cyd", CLIENT, "join")
    tmux.shows("bob", "you watch")
    tmux.shows("cyd", "you play")
    bot = arcade.join("here", "bot")
    for player, key in [("ada", "Up"), ("cyd", "Left"), ("ada", "Down")]:
        tmux("send-keys", "-t", player, key)
        bot.until(lambda: bot.state["snakes"][0]["heading"] == key.lower())
    tmux("send-keys", "-t", "ada", "t")
    for name in ("ada", "bob", "cyd"):
        tmux.shows(name, "PAUSE")
    wait_for(lambda: tmux.rows("bob")[:22] == tmux.rows("cyd")[:22], "the same board")


@pytest.mark.parametrize("ctrl_z", ["\x1a", "\x1b[122;5u"])
def test_in_tmux_ctrl_z_suspends_and_fg_redraws(tmux, ctrl_z):
    tmux.start("shell", "env", "PS1=prompt>", "bash", "--norc")
    tmux("send-keys", "-t", "shell", shlex.quote(str(CLIENT)), "Enter")
    tmux.shows("shell", "Games")
    tmux("send-keys", "-t", "shell", "-l", ctrl_z)
    tmux.shows("shell", "Stopped")
    tmux("send-keys", "-t", "shell", "fg", "Enter")
    tmux.shows("shell", "Games")
    tmux("send-keys", "-t", "shell", "o")
    tmux.shows("shell", "seed")


def test_in_tmux_ctrl_z_under_a_parent_hands_the_terminal_back_first(tmux):
    tmux.start("shell", "env", "PS1=prompt>", "bash", "--norc")
    under_a_parent = shlex.join(["sh", "-c", '"$0"; true', str(CLIENT)])  # as in `make play`
    tmux("send-keys", "-t", "shell", under_a_parent, "Enter")
    for presses in (1, 1, 2, 1, 3):
        tmux.shows("shell", "Games")
        tmux("send-keys", "-t", "shell", *["C-z"] * presses)
        wait_for(lambda: "".join(tmux.rows("shell")).rstrip().endswith("prompt>"), "a bare prompt")
        assert tmux("display", "-p", "-t", "shell", "#{alternate_on} #{cursor_flag}") == "0 1\n"
        tmux("send-keys", "-t", "shell", "fg", "Enter")
    tmux.shows("shell", "Games")
    tmux("send-keys", "-t", "shell", "o")
    tmux.shows("shell", "seed")


def test_in_tmux_ctrl_z_freezes_a_lone_game(arcade, tmux):
    tmux.start("shell", "env", "PS1=prompt>", "bash", "--norc")
    command = f"{shlex.quote(str(CLIENT))} play snake -o wrap=true --room here"
    tmux("send-keys", "-t", "shell", command, "Enter")
    tmux.shows("shell", "press space to start")
    tmux("send-keys", "-t", "shell", "Space")
    tmux.shows("shell", "t rewind")
    bob = arcade.join("here")
    tmux("send-keys", "-t", "shell", "C-z")
    bob.until(lambda: bob.view["mode"] == "frozen")
    # The server's own freeze, for an overdue beat, would make this player the deputy.
    cyd = arcade.join("here", "cyd", role="play")
    assert not cyd.sync().event("you").get("deputy")
    tmux("send-keys", "-t", "shell", "fg", "Enter")
    tmux.shows("shell", "press r to resume")
