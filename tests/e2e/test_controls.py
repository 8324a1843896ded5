"""Keys that do what was meant, on terminals of every kind."""
import json

import pytest

from terminal import DOWN, ENTER, ESCAPE, KITTY, LEFT, PUZZLE, RIGHT


@pytest.fixture
def play(arcade, terminal):
    """Starts a game, and returns the player's terminal and a watcher."""

    def start(game, *options, **environment):
        player = terminal("play", game, "--room", "here", *options, **environment).shows("you play")
        return player, arcade.join("here")

    return start


@pytest.fixture
def settings(tmp_path):
    (tmp_path / ".config/arcade").mkdir(parents=True)
    return tmp_path / ".config/arcade/settings.conf"


def windows(key, character=0, down=1, modifiers=0):
    return f"\x1b[{key};0;{character};{down};{modifiers};1_"


def wait(player, watcher, condition):
    player.until(lambda: watcher.sync() and condition())


def inputs(player, watcher, ticks=20):
    """The changes of input so far, once that many more ticks have passed."""
    end = watcher.sync().view["tick"] + ticks
    wait(player, watcher, lambda: watcher.view["tick"] >= end)
    lines = watcher.ok("download", run=watcher.ok("save")["run"])["replay"].splitlines()
    return [line for line in map(json.loads, lines) if "tick" in line]


def test_without_releases_fire_stays_on_and_a_tap_steps_three_columns(play):
    player, bob = play("invaders")
    player.shows("tap ←→ to step, space to fire (it stays on)", "= 30", "50 to 300").type(" ", LEFT)
    wait(player, bob, lambda: bob.state["ships"][0]["x"] == 37)
    assert inputs(player, bob)[-1]["hold"] == ["space"]
    assert bob.state["ships"][0]["x"] == 37 and "= 30" not in player.text


def test_the_default_follows_the_terminal_and_the_menu_and_settings_change_it(play, settings):
    player, bob = play("asteroids")
    player.shows("to start or stop").type(KITTY).shows("hold the keys")
    player.type("m").shows("hold: a key works").click("Keys").shows("sticky:").type(ESCAPE)
    player.shows("to start or stop").type("\x1b[1;1:1D\x1b[1;1:3D")
    wait(player, bob, lambda: bob.view["tick"])
    assert inputs(player, bob)[-1]["hold"] == ["left"]
    player.type("q").exit_code()
    bob.ok("leave")
    settings.write_text("controls = Hold\n")
    play("asteroids")[0].shows("hold one key at a time")


def test_windows_terminal_reports_releases_text_and_wrapped_sequences(play):
    player, bob = play("asteroids")
    assert b"?9001h" in player.output
    player.type(windows(13, 13, down=0)).shows("hold the keys").type(windows(37), windows(32, 32))
    wait(player, bob, lambda: bob.view["tick"])
    assert inputs(player, bob)[-1]["hold"] == ["left", "space"]
    player.type(windows(37, down=0))
    wait(player, bob, lambda: inputs(player, bob, 1)[-1]["hold"] == ["space"])
    alt_gr = windows(81, ord("@"), modifiers=9)
    player.type(windows(73, 1096), alt_gr, windows(0, 0xD83C), windows(0, 0xDF89), windows(13, 13))
    assert bob.event("chat")["text"] == "@🎉"
    x, y = player.type(windows(13, 13, down=0), windows(13, 13), windows(77, ord("m"))).find("Save")
    player.type(*(windows(0, ord(part)) for part in f"\x1b[<0;{x + 1};{y + 1}M")).shows("Saved as")
    assert player.type(windows(67, 3, modifiers=8)).exit_code() == 0 and player.is_restored()


@pytest.mark.parametrize(
    "key",
    ["ц", "Ц", "ς", "\x1b[1589::119u", windows(87, 1094), "8", "\x1b[57407;129;56u", "Ö", "Я"],
)
def test_other_layouts_caps_lock_and_the_keypad_steer(play, settings, key):
    settings.write_text("key ö = up\nkey z = up\n")
    player, bob = play("snake")
    player.type(key)
    wait(player, bob, lambda: bob.state["snakes"][0]["heading"] == "up")


def test_caps_lock_types_capitals_in_chat(play):
    player, bob = play("snake")
    player.type("i", "\x1b[246::59;65u", "\x1b[246:214:59;66u", "ц", ENTER)
    assert bob.event("chat")["text"] == "Ööц"


@pytest.mark.parametrize("key", "?m")
def test_help_and_the_menu_pause_a_lone_game_but_not_a_shared_one(arcade, play, key):
    player, bob = play("snake", "-o", "wrap=true")
    player.type(" ").shows("t rewind").type(key)
    wait(player, bob, lambda: bob.view["mode"] == "frozen")
    player.type(key)
    wait(player, bob, lambda: bob.view["mode"] == "live")
    assert "rewound" not in bob.view["marks"]
    bob.ok("join", room="here", role="play")
    player.shows("+1").type(key).shows("esc back")
    inputs(player, bob)


def test_a_pause_of_ones_own_outlasts_the_help(play):
    player, bob = play("snake", "-o", "wrap=true")
    player.type(" ").shows("t rewind").type("p").shows("drag the bar").type("??i", "x", ENTER)
    bob.event("chat")
    assert bob.sync().view["mode"] == "frozen"


def test_a_click_slides_a_tile_and_the_solved_board_stays_in_view(terminal):
    player = terminal(*PUZZLE).click("15   ").shows("YOU WIN!", "it has its own options")
    assert all(f"█{tile:2}█" in player.text for tile in range(1, 16))


def test_a_click_pushes_a_whole_row_and_nothing_out_of_line(arcade):
    ada = arcade.create("fifteen", options={"tiles": "1 2 3 4 5 6 0 7 8"})
    for x, y in ((16, 8), (16, 0), (0, 13), (31, 13), (6, 13), (500, 200)):
        ada.ok("click", x=x, y=y)
    assert ada.view["tick"] == 0
    assert arcade.join(ada.room).refusal("click", x=26, y=13) == "denied"
    ada.ok("click", x=26, y=13)
    assert (ada.view["status"], ada.view["tick"]) == ("won", 2)


def test_the_autopilots_skill_is_chosen_changed_and_kept(arcade, play):
    player, bob = play("snake", "--seats", "2", "--autopilot", "easy")
    bob.event("room", autopilot="easy")
    player.type("m", DOWN, DOWN).shows("easy: how well").type(ENTER)
    bob.event("room", autopilot="hard")
    cyd = arcade.create("snake", "cyd", seats=2, autopilot="normal")
    cyd.ok("fork")
    arcade.restart(crash=False)
    arcade.again(cyd).event("room", autopilot="normal")
    arcade.create("snake").event("room", autopilot="hard")


def test_an_easier_autopilot_scores_less(arcade):
    def total(skill):
        peer, score = arcade.peer(), 0
        for seed in "abcd":
            room = {"game": "slasher", "role": "watch", "clock": "lockstep", "view": "state"}
            peer.ok("create", **room, seed=seed * 2, autopilot=skill)
            peer.step(1000)
            score += peer.view["scores"][0]
        return score

    assert total("easy") < total("hard")


def test_the_linux_console_gets_only_what_its_fonts_have(terminal):
    viewer = terminal("watch", "demo-asteroids", "--name", "zoë", TERM="linux").shows("Level 1")
    viewer.type("i", "é", ENTER).shows("zoë: é")
    assert {glyph for glyph in viewer.output.decode() if glyph > "~"} <= set("ëé█░▒─│┌┐└┘├┤←↑→↓·•")


def test_a_terminal_whose_lines_are_two_columns_wide_gets_ascii_ones(terminal):
    player = terminal(*PUZZLE[:-1], "世界").shows("┏━━").type("\x1b[2;3R").shows("+====", "世")
    assert {glyph for glyph in player.text if glyph > "~"} == set("世界")


def test_a_slow_terminal_is_sent_the_present_and_nothing_meanwhile(arcade, terminal):
    ada = arcade.create("snake", rules=1, room="here", options={"wrap": True})
    viewer = terminal("watch", "here").shows("0:00.0").type("\x1b[0n")
    ada.step()
    viewer.shows("0:00.1").until(lambda: viewer.output.count(b"\x1b[5n") >= 2)
    for _ in range(200):
        ada.step()
        viewer.read(0)
    owed = viewer.output.count(b"\x1b[5n") - 1
    assert owed <= 33
    viewer.type("\x1b[0n" * owed).shows("0:20.1")


def test_from_far_away_a_key_lands_on_the_tick_after_the_one_on_screen(arcade, proxy, terminal):
    proxy.delay = 0.1
    options = ("-o", "speed=2", "-o", "wrap=true", "--room", "here")
    player = terminal("play", "snake", *options, ARCADE_SERVER=proxy.address).shows("lag ")
    bob = arcade.join("here")
    player.type(" ").shows("0:01.5 /")
    assert bob.sync().view["tick"] < 4
    player.type(DOWN, RIGHT)
    assert inputs(player, bob, 3)[0]["tick"] == 4
