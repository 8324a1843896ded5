"""The settings file, as a player meets it."""
import pytest

from terminal import ENTER, PUZZLE, failure_of, output_of, start


@pytest.fixture
def settings(arcade):
    folder = arcade.folder / ".config" / "arcade"
    folder.mkdir(parents=True)
    return folder / "settings.conf"


def test_the_first_visit_leaves_a_commented_file_and_no_later_one_touches_it(terminal, tmp_path):
    file = tmp_path / "elsewhere" / "arcade" / "settings.conf"
    terminal(XDG_CONFIG_HOME=str(file.parent.parent)).shows("Games")
    edited = file.read_text().replace("# name = ada", "name = zoë")
    file.write_text(edited)
    terminal(XDG_CONFIG_HOME=str(file.parent.parent)).shows("playing as zoë")
    assert file.read_text() == edited


def test_the_command_line_and_the_environment_come_first(arcade, terminal, settings, reserved):
    settings.write_text(f"name = zoe\nascii = yes\nserver = {arcade.server.address}\n")
    visitor = terminal(ARCADE_SERVER="", USER="login").shows(f"as zoe on {arcade.server.address}")
    assert visitor.output.isascii()
    terminal("--name", "ada").shows("playing as ada")
    settings.write_text("server = 127.0.0.1:%d" % reserved.getsockname()[1])
    assert "snake" in output_of(start(arcade.environment(), "games"))


def test_rebound_keys_play_show_in_the_hints_and_leave_chat_alone(terminal, settings):
    settings.write_text("key z = left\nkey x = i\nkey q = none\n")
    player = terminal(*PUZZLE).shows("z→↑↓ steer")
    player.type("q", "x", "zq", ENTER).shows("ada: zq").type(ENTER, "Z").shows("YOU WIN!")


def test_every_line_that_names_a_key_follows_the_settings(terminal, settings):
    settings.write_text("key z = space\nkey g = r\nkey j = left\nkey b = f\nkey n = none\n")
    player = terminal("play", "snake", "-o", "wrap=true").shows("press z to start")
    player.type("z").shows("t rewind").type("t").shows("press g to resume", "j→ or drag")
    assert "a new game" not in player.type("?").shows("clear, and start again").text
    watcher = terminal("watch", "demo-snake").shows("you watch")
    watcher.type("j").shows("press b to take over").type("t").shows(
        "only for you", "press g to resume"
    )


def test_a_mistake_names_the_file_and_the_line(arcade, settings):
    settings.write_text("name = ada\n\nasci = yes\n")
    code, said = failure_of(start(arcade.environment(), "list"))
    assert code == 2 and f"{settings}: line 3: " in said and "did you mean 'ascii'?" in said
    assert "Usage" in output_of(start(arcade.environment(), "--help"))
    settings.unlink()
    settings.mkdir()
    assert "Is a directory" in failure_of(start(arcade.environment(), "list"))[1]
