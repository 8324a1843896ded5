"""A cup and its invitation, as the people at their terminals see them."""
import contextlib
import json
import subprocess

import pytest

from far import HOST, isolated
from terminal import DOWN, ENTER, ESCAPE, RIGHT, TAB, Terminal, failure_of, output_of, start
from wire import CLIENT, DEADLINE


def host_cup(arcade, *games, **fields):
    """Its owner, who plays. In lockstep, a round lasts until they step through it."""
    host = arcade.peer("ada")
    cup = {"games": [*games], "seconds": 60, "final": False} | fields.pop("cup", {})
    host.ok("create", cup=cup, room="friday", **{"clock": "lockstep"} | fields)
    return host


def photograph(screen, path, paper, text):
    """Its cells as a grey picture, on a terminal whose own colours are these levels."""
    levels = {"black": 0, "000000": 0, "white": 200, "brightwhite": 255, "ffffff": 255}
    pixels = bytearray()
    for y in range(screen.lines):
        for inked in ("▀█", "▄█"):
            line = bytearray()
            for cell in (screen.buffer[y][x] for x in range(screen.columns)):
                shades = [levels.get(cell.bg, paper), levels.get(cell.fg, text)]
                line += bytes([shades[(cell.data in inked) != cell.reverse]]) * 6
            pixels += line * 7
    path.write_bytes(b"P5 %d %d 255\n" % (screen.columns * 6, screen.lines * 14) + pixels)
    return path


def scan(terminal, tmp_path, paper=20, text=220):
    picture = photograph(terminal.screen, tmp_path / "screen.pgm", paper, text)
    words = ["zbarimg", "--quiet", "--raw", "--nodbus", picture]
    return subprocess.run(words, capture_output=True, text=True, timeout=DEADLINE).stdout.strip()


@pytest.fixture
def beside(arcade):
    """Starts clients on the server's machine, which is alone on a network of its own."""
    cable = ["ip link add v0 type veth peer name v1", "ip link set v0 up", "ip link set v1 up"]
    server = arcade.start(prefix=isolated(*cable, f"ip address add {HOST}/24 dev v0"))
    enter = ["-t", str(server.process.pid), "-U", "-n", "--preserve-credentials", CLIENT]
    with contextlib.ExitStack() as terminals:

        def begin(*words, size=(80, 24), **environment):
            made = Terminal([*enter, *words], arcade.environment(**environment), size, "nsenter")
            return terminals.enter_context(contextlib.closing(made))

        yield begin


def test_the_host_opens_the_network_and_the_code_scans_on_any_terminal(arcade, beside, tmp_path):
    address = f"{HOST}:{arcade.server.port}"
    link = f"http://{address}/room/friday?play"
    host = beside("cup", "--room", "friday").shows("can't reach", "o open")
    guest = beside("--kiosk", "join", "--name", "bob").shows("can't reach", "Waiting for")
    assert not scan(host, tmp_path) and "o open" not in guest.text
    host.type("o").shows("Anyone on this network can then connect").type("y")
    host.shows(f"{address}/friday", "2 players", "bob", "o close")
    host.until(lambda: scan(host, tmp_path) == link == scan(host, tmp_path, 250, 30))
    for words, options, colours in [
        ([], {"TERM": "xterm"}, ()),
        ([], {"NO_COLOR": "1"}, ()),
        ([], {"NO_COLOR": "1", "COLORFGBG": "0;15"}, (250, 30)),
        (["--ascii"], {"size": (132, 36)}, ()),
    ]:
        screen = beside("watch", *words, **options).shows("Scan the code", "q leave")
        screen.until(lambda: scan(screen, tmp_path, *colours) == link)
    screen.resize(80, 24)
    screen.shows("In a browser, open:", f"{address}/friday")
    guest.type("m").shows(f"arcade join friday --server {address}").click("Invite")
    guest.until(lambda: "esc back" in guest.text and scan(guest, tmp_path) == link)
    host.type("o").shows("is cut off").type("y").shows("can't reach")


def test_a_cup_from_the_lobby_to_the_podium(arcade, terminal):
    ada = terminal("--name", "ada").shows("c cup").type("c").shows("1 player", "5 rounds of 90 s")
    ada.type("m").click("each lasts 90 s").shows("each lasts 120 s").type("\x03").exit_code()
    words = ("invaders", "--rounds", "2", "--seconds", "3", "--room", "friday", "--name", "ada")
    ada = terminal("cup", *words).shows("2 rounds of 3 s, and a final")
    bob = terminal("--name", "bob").shows("cup of 1").type(TAB).shows("play in the cup").type(ENTER)
    bob.shows("Waiting for ada").type("?").shows("The arcade")
    assert "rewind" not in bob.text
    ada.shows("2 players").type(ENTER, ENTER)
    bob.shows("Round 1 of 2 · Invaders", " left", "of 2 · best").hides("The arcade")
    ada.shows("ROUND 1 OVER", "Next: Invaders", "space fire", "it stays on", "in the round")
    ada.type("p").shows("held", "p let go")
    bob.shows("held", "waiting for ada")
    ada.until(lambda: ada.type(ENTER).read(0.5) and "Round 2 of 2" in ada.text)
    for words in ("next: the final", "you play seat", "wins the cup"):
        ada.until(lambda: [bob.read(0)] and words in ada.text and words in bob.text)
    ada.shows("The podium", "of 2 with", "enter next cup")
    assert ["YOU ARE THE CHAMPION" in each.text for each in (ada, bob)].count(True) == 1


def test_another_try_is_enter_and_no_fire_key_at_the_moment_of_death(arcade, terminal):
    ada = host_cup(arcade, "snake")
    bob = terminal("join", "--name", "bob").shows("2 players")
    ada.ok("start")
    bob.shows("Round 1 of 1")
    ada.step(1000)
    bob.shows("press enter for another try").type("   ", "tpfncr", "i", "oh", ENTER, ENTER)
    bob.shows("bob: oh", "GAME OVER").hides("say:").type("~", ENTER, ENTER).hides("GAME OVER")
    assert "already" not in bob.text


def test_a_watcher_chooses_a_board_and_then_sees_its_run(arcade, terminal):
    ada = host_cup(arcade, "invaders", "fifteen", cup={"seconds": 3})
    arcade.join("friday", "bob", role="play")
    screen = terminal("watch", "--name", "tv", size=(132, 30)).shows("2 players")
    ada.ok("start")
    screen.shows("watching ada", "This round").type(TAB).shows("Standings (2)").type(DOWN, ENTER)
    screen.shows("watching bob", "h director").type("h").shows("the director chooses")
    ada.step(1000)
    screen.shows("Next: 15")
    ada.ok("freeze")
    assert "tab hint" not in screen.text
    screen.type(TAB).shows("watch the run").type(ENTER).shows("replay", "q back to the cup")
    screen.type("q").shows("ROUND 1 OVER", "held")


def test_a_round_fetches_a_player_from_a_replay_a_question_or_an_empty_chat_line(arcade, terminal):
    ada = host_cup(arcade, *["invaders"] * 4, cup={"seconds": 3})
    bob = terminal("join", "--name", "bob").shows("2 players")
    ada.ok("start"), bob.shows("Round 1 of 4"), ada.step(1000), bob.shows("ROUND 1 OVER")
    ada.ok("freeze")
    bob.type(TAB).shows("watch the run").type(ENTER).shows("q back to the cup")
    ada.ok("start"), bob.shows("Round 2 of 4", "of 2 · best"), ada.step(1000)
    bob.shows("ROUND 2 OVER"), ada.ok("freeze")
    bob.type("q").shows("Leave the cup in friday?").type(ENTER).hides("Leave the cup")
    bob.type("q").shows("Leave the cup")
    ada.ok("start"), bob.shows("Round 3 of 4").hides("Leave the cup"), ada.step(1000)
    bob.shows("ROUND 3 OVER"), ada.ok("freeze"), bob.type("i").shows("say:")
    ada.ok("start"), bob.shows("Round 4 of 4").hides("say:")


def test_someone_out_of_the_final_comes_back_as_a_player(arcade, terminal, proxy):
    ada = host_cup(arcade, "snake", cup={"seconds": 3, "final": True})
    for name in ("bob", "cy", "di"):
        arcade.join("friday", name, role="play")
    ada.ok("start"), ada.step(1000)
    ada.until(lambda: ada.event("room")["cup"]["stage"] == "break")
    eve = terminal("join", "--name", "eve", ARCADE_SERVER=proxy.address).shows("ROUND 1 OVER")
    ada.ok("start")
    eve.shows("The final", "you watch")
    proxy.loses_tickets = True
    proxy.drop()
    eve.shows("connected again").type("m").shows("withdraw from the cup", "/room/friday")
    assert not any(row["away"] for row in ada.ok("standings")["standings"])
    assert "Save" not in eve.text and "Control" not in eve.text


def test_a_party_becomes_a_cup_and_a_party_again(arcade, terminal):
    ada = terminal("play", "snake", "--seats", "2", "--control", "seats", "--room", "here")
    ada.shows("you play")
    for name in "bcde":
        arcade.peer(name).ok("join", room="here", role="play", queue=True)
    ada.shows("u a cup").type("u").shows("5 players", "You are guest").type("n", "ada", ENTER)
    ada.hides("You are guest").hides("your name:").type("m").click("end the cup").shows("Next game")
    ada.click("Slasher").shows("you play seat")
    ada.type("m").click("play something else").click("A cup:").shows("5 players")


def test_the_standings_have_every_page(arcade, terminal):
    def run(*words):
        return start(arcade.environment(), *words)

    assert "no cup" in failure_of(run("standings"))[1]
    host = terminal("cup", "--bots", "--no-final", "--room", "league").shows("0 players")
    for number in range(105):
        arcade.peer(f"bot{number}").ok("join", room="league", role="play")
    host.shows("105 players", "bot104").type(TAB).shows("Standings (105)").type(RIGHT)
    host.shows("▸", "bot100").hides("bot0 ")
    assert len(json.loads(output_of(run("standings", "--json")))) == 105
    assert output_of(run("standings", "league")).split()[:3] == ["PLACE", "NAME", "POINTS"]
    assert "cup of 105" in output_of(run("list"))
    assert failure_of(run("cup", "snaek"))[0] == failure_of(run("cup", "--seats", "2"))[0] == 2


def test_the_owner_starts_a_room_of_bots_and_caps_its_pace(arcade, terminal):
    bot = arcade.create("snake", room="here", clock="turns", countdown=1)
    owner = terminal("watch", "here", "--name", "cy").shows("you watch")
    bot.ok("configure", owner="cy")
    owner.shows("press enter to start").type("m").click("Pace").shows("at most 5 ticks")
    owner.type(ESCAPE).hides("Pace").type(ENTER).hides("press enter")
    assert bot.event("room", max_hz=5)
