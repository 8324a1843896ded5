"""The lobby, the game screen and its dialogs, as a player sees them."""
import pytest

from terminal import DOWN, ENTER, ESCAPE, LEFT, PUZZLE, RIGHT, TAB, UP

ENDLESS = ("play", "snake", "-o", "wrap=true", "--room", "here", "--name", "ada")


def test_the_lobby_starts_a_game_and_comes_back(arcade, terminal):
    arcade.start("--no-demo")
    player = terminal("--name", "ada").shows("Snake", "15 Puzzle", "No rooms yet", "as ada")
    player.type(ENTER).shows("press space to start", "you play")
    player.type(ESCAPE).shows("Games", "No rooms yet")
    assert player.type("Q").exit_code() == 0


def test_the_lobby_keeps_up_with_rooms_and_enters_them(arcade, terminal):
    arcade.start("--no-demo")
    visitor = terminal().shows("No rooms yet")
    ada = arcade.create("snake", room="friday")
    visitor.shows("friday", "ada").type(TAB, ENTER).shows("you watch", "1 watching")
    visitor.type("q").shows("Rooms (1)").type("j").shows("you play", "ada +1")
    visitor.type("q").shows("Rooms (1)")
    ada.ok("leave")
    visitor.shows("No rooms yet")


def test_the_form_sends_what_was_changed_and_names_a_mistake(arcade, terminal):
    player = terminal().shows("Snake").type("o").shows("width", "seed")
    player.type("2", ENTER).shows("width must be a number from 4 to 100")
    player.type("0", DOWN, DOWN, DOWN, RIGHT, UP * 5, "s 1", UP, "mine", UP, RIGHT, RIGHT)
    player.type(UP, RIGHT, UP, RIGHT, ENTER).shows("press space to start")
    room = arcade.join("mine").event("room")
    assert (room["options"]["width"], room["options"]["wrap"]) == (20, True)
    assert (room["seed"], room["control"], len(room["seats"])) == ("s 1", "vote", 2)
    assert room["autopilot"] == "easy"


def test_the_form_makes_a_private_room(terminal):
    player = terminal().shows("Snake").type("o", UP, RIGHT).shows("no list or leaderboard")
    player.type(ENTER).shows("private ·", "you play")


def test_the_board_is_the_servers_and_is_centred(arcade, terminal):
    ada = arcade.create("snake", room="here", options={"classic": True})
    watcher = terminal("watch", "here")
    ada.step(2)
    left = (80 - ada.view["width"]) // 2
    top = 1 + (21 - ada.view["height"]) // 2
    cells = ada.screen.items()
    watcher.until(lambda: all(watcher.rows[top + y][left + x] == c[0] for (x, y), c in cells))


def test_a_win_shows_for_player_and_watcher(terminal):
    player = terminal(*PUZZLE).shows("you play")
    watcher = terminal("watch").shows("you watch")
    watcher.type(LEFT).shows("you are watching")
    player.type(LEFT).shows("YOU WIN!")
    watcher.shows("YOU WIN!", "move 1 / 1")
    player.type("c").hides("YOU WIN!").shows("move 0 / 0")


def test_a_crash_is_game_over_and_n_starts_anew(terminal):
    player = terminal("play", "snake", "-o", "speed=60").shows("press space to start")
    player.type(" ").shows("GAME OVER").type("n").shows("press space to start")


@pytest.mark.parametrize("stop, go", [("t", "r"), ("P", "p"), (" ", " ")])
def test_pausing_and_resuming(terminal, stop, go):
    player = terminal(*ENDLESS).shows("press space").type(" ").shows("p pause")
    player.type(stop).shows("PAUSE", "frozen", "r resume")
    player.type(go).hides("PAUSE").shows("live")


def test_restarting_live_play_asks_first(terminal):
    player = terminal(*PUZZLE).shows("you play").type(RIGHT).shows("move 1 / 1")
    player.type("c").shows("start it again?").type("x", RIGHT).shows("move 2 / 2")
    player.type("c").shows("start it again?").type("y").shows("move 0 / 0")


def test_chat_goes_both_ways_and_its_letters_are_not_commands(arcade, terminal):
    player = terminal(*PUZZLE).shows("you play")
    bob = arcade.join("here")
    player.type("i", "quit 世界!", "\x7f", ENTER)
    bob.event("chat", name="ada", text="quit 世界")
    bob.ok("say", text="olá")
    player.shows("ada: quit 世界", "bob: olá", "say:").type("feels good", ENTER)
    bob.event("chat", text="feels good")
    player.type(LEFT).shows("YOU WIN!").hides("say:")


def test_a_paste_is_not_commands(terminal):
    player = terminal(*PUZZLE).shows("you play")
    player.type("\x1b[200~qqq\x03\x1a\x1b[201~", LEFT).shows("YOU WIN!")


def test_help_comes_from_the_server(arcade, terminal):
    game = next(g for g in arcade.peer("bob").ok("games")["games"] if g["id"] == "fifteen")
    player = terminal(*PUZZLE).shows("you play").type("?")
    player.shows(game["help"][:30], *(action["label"] for action in game["actions"]))
    player.type(ESCAPE).hides(game["help"][:30])


def test_the_menu_invites_and_changes_control_and_role(arcade, terminal):
    player = terminal(*ENDLESS).shows("you play").type("m")
    player.shows(f"arcade join here --server {arcade.server.address}")
    player.type(DOWN, ENTER).shows("shared:").type(UP, ENTER).shows("you watch")
    assert arcade.join("here").event("room")["control"] == "vote"


def test_votes_are_tallied(arcade, terminal):
    ada = arcade.create("snake", room="here", control="vote")
    watcher = terminal("watch", "here").shows("votes")
    for voter in (ada, arcade.join("here", role="play")):
        voter.press("up")
    ada.step()
    watcher.shows("votes ↑ 2")


def test_watching_without_a_room_moves_on_when_the_run_ends(arcade, terminal):
    owners = {name: arcade.create("snake", name, room=f"room-{name}") for name in ("ada", "bob")}
    first, second = (room["owner"] for room in owners["ada"].ok("rooms")["rooms"][:2])
    watcher = terminal("watch").shows(f"room-{first}")
    owners[first].step(1000)
    watcher.shows("GAME OVER").shows(f"room-{second}").hides("GAME OVER")
    assert watcher.type("q").exit_code() == 0


def test_the_lobby_previews_a_room_without_being_counted(arcade, terminal):
    ada = arcade.create("fifteen", room="friday", options={"tiles": "1 2 3 4 5 6 0 7 8"})
    visitor = terminal(size=(130, 45)).shows("friday").type(TAB).shows("in friday", "Steps 0")
    ada.press("left")
    visitor.shows("Steps 1")
    assert ada.ok("rooms")["rooms"][0]["watchers"] == 0
    visitor.type(ENTER).shows("you watch").type("q").shows("in friday")
    ada.press("right")
    visitor.shows("Steps 2")
    ada.ok("leave")
    visitor.hides("friday")


def test_the_mouse_works_the_lobby_the_form_the_menu_and_the_scores(arcade, terminal):
    arcade.start("--no-demo")
    player = (
        terminal().click("options").click("wrap   ").shows("▸ wrap").click("›").shows("‹ true ›")
    )
    player.click("start").shows("you play").click("menu").click("Control").shows("vote:")
    player.click("Scores").shows("[your runs]").click("solo").shows("[solo]")
    player.click("back").click("leave")
    player.shows("Games").click("15 Puzzle").shows("▸ 15 Puzzle").type("\x1b[<65;1;1M").shows(
        "▸ Slasher"
    )
    player.click("help").shows("The arcade").type("\x1b[<0;1;1M").hides("The arcade")
    player.shows("enter play").click("▸ Slasher").shows("you play", "mirror")


def test_chat_stands_beside_the_board_and_wide_text_keeps_its_columns(arcade, terminal):
    player = terminal(*PUZZLE, size=(140, 30)).shows("Chat", "you play")
    board = player.find("Steps")
    arcade.join("here", "世界🙂").ok("say", text="e\u0301 🙂 " + "界" * 40 + " end")
    player.shows("世界🙂:", "end", "q leave")
    cells, top = player.screen.buffer, player.find("Chat")[1]
    edge = player.rows[top].index("╮")
    assert {cells[y][edge].data for y in range(top + 1, top + 20)} == {"│"}
    assert player.find("Steps") == board


def test_a_large_board_scrolls_for_a_small_viewer_alone(arcade, terminal):
    ada = arcade.create("snake", rules=1, room="here", options={"height": 60})
    small = terminal("watch", "here").shows(" ▲ ", " ▼ ")
    large = terminal("watch", "here", size=(90, 70)).shows("you watch")
    ada.press("up")
    ada.step(25)
    small.hides(" ▲ ").shows(" ▼ ")
    assert "▼" not in large.text


def test_the_menu_says_what_is_the_owners(arcade, terminal):
    arcade.create("snake", room="here")
    watcher = terminal("watch", "here").shows("you watch").type("m", DOWN, ENTER)
    watcher.shows("only the room's owner can change the control")
    watcher.click("play something else").shows("only the room's owner can change the game")


def test_a_full_status_line_keeps_ones_own_seat(arcade, terminal):
    arcade.create("snake", "a" * 20, room="r" * 20, seats=4, control="vote")
    terminal("join", "--name", "b" * 20).shows("you play seat 2", "votes", "score")


def test_without_a_room_one_that_refuses_is_passed_over(arcade, terminal):
    arcade.create("snake", room="taken", control="seats")
    arcade.join("taken")
    arcade.create("snake", "cyd", room="spare")
    terminal("join").shows("spare", "you play")
