"""A game night, as the people at their terminals see it."""
from terminal import DOWN, ENTER, ESCAPE, UP, output_of, start
from wire import wait_for


def friend(terminal, tmp_path, name, *words, **options):
    (tmp_path / name).mkdir(exist_ok=True)
    return terminal(*words, "--name", name, HOME=str(tmp_path / name), **options)


def test_a_round_counts_down_names_its_players_and_ends_with_the_tally(arcade, terminal, tmp_path):
    duel = ("play", "snake", "--seats", "2", "--first-to", "1", "-o", "speed=20")
    ada = friend(terminal, tmp_path, "ada", *duel).shows("▼ YOU")
    bob = friend(terminal, tmp_path, "bob", "join").shows("you play seat 2", "bob <>")
    cyd = friend(terminal, tmp_path, "cyd", "join", size=(132, 24)).shows("next in line", "In line")
    ada.type(UP).shows("round 1", " 2 ").shows("bob wins the match", "bob 1", "next up: cyd")
    bob.shows("YOU ARE THE CHAMPION")
    cyd.shows("Tonight", "★1")
    ada.type(ENTER).shows("you are next in line")
    cyd.shows("you play seat 1", "▼ YOU")
    ada.shows("another game").type("g", DOWN, DOWN, ENTER).shows("Slasher ", "you play")
    cyd.shows("Slasher ", "mirror", "Tonight")


def test_whoever_is_out_is_told_so(terminal):
    ada = terminal("play", "snake", "--seats", "3", "-o", "speed=20", "--autopilot", "hard")
    ada.shows("READY").type(UP).shows("YOU ARE OUT").shows("the autopilot wins")


def test_the_list_of_people_mutes_kicks_and_hands_over(arcade, terminal):
    ada = terminal("play", "snake", "--room", "here").shows("you play")
    bob = arcade.join("here")
    ada.type("m", UP, ENTER).shows("People (2)", "watching").type(DOWN, "x").shows("muted")
    assert bob.refusal("say", text="spam") == "denied"
    ada.type("k").shows("kicked out")
    bob.ok("rename", name="robert")
    ada.type("u").hides("kicked out")
    bob.ok("join", room="here")
    ada.shows("People (2)").type(DOWN).shows("hand over").type("o")
    ada.until(lambda: bob.sync().event("you")["owner"])


def test_where_seats_are_the_default_a_watcher_asks_to_steer(arcade, terminal, tmp_path):
    arcade.start("--default-control", "seats")
    ada = friend(terminal, tmp_path, "ada").shows("Games").type(ENTER).shows("you play")
    bob = friend(terminal, tmp_path, "bob", "join").shows("next in line")
    ada.shows("bob asks to steer").type("y").shows("crowd board").type("y").shows("ada +1")
    bob.shows("you play")


def test_a_killed_client_comes_back_to_its_seat(arcade, terminal, tmp_path):
    ada = friend(terminal, tmp_path, "ada", "play", "snake", "--seats", "2").shows("seat 1")
    ada.process.kill()
    wait_for(lambda: "waiting" in output_of(start(arcade.environment(), "list")))
    terminal("watch").shows("demo-")
    friend(terminal, tmp_path, "ada", "join").shows("you play seat 1", "press space to start")


def test_a_newcomer_sees_the_last_lines_and_chat_scrolls_back(arcade, terminal):
    ada = arcade.create("snake", room="here")
    for number in range(20):
        ada.ok("say", text=f"line {number}.")
    bob = terminal("watch", "here").shows("ada: line 19.").type("i").shows("line 14.")
    bob.type(UP * 9).shows("line 0.").hides("line 19.").type(ESCAPE).hides("line 0.")


def test_the_big_screen_prefers_people_and_stays_with_a_party(arcade, terminal):
    screen = terminal("watch").shows("demo-")
    ada = arcade.create("snake", room="friday", seats=2, first_to=3)
    screen.shows("friday")
    ada.step(1000)
    arcade.create("snake", "bob", room="other", clock="timer", options={"wrap": True}).press("up")
    screen.shows("wins round 1")
    asked = arcade.peer("eve")
    asked.ok("join", room="other")
    screen.until(lambda: asked.sync().view["tick"] > 40)
    assert "friday" in screen.text
    ada.ok("leave")
    screen.shows("other")


def test_following_a_friend_goes_to_each_public_room_that_they_play_in(arcade, terminal):
    arcade.create("snake", room="crowded")
    bob = arcade.create("snake", "bob", room="first")
    screen = terminal("watch", "--follow", "Bob").shows("first · bob")
    bob.ok("create", game="fifteen", room="second")
    screen.shows("second · bob")


def test_choosing_a_game_for_company_makes_a_party(arcade, terminal):
    ada = terminal("play", "fifteen", "--room", "here").shows("you play")
    bob = arcade.join("here", role="play")
    ada.shows("+1").type("m").click("Game").shows("Next game").click("Snake").shows("first to 3")
    bob.event("you", seat=1)


def test_a_host_without_a_seat_may_start_and_offers_no_seat(arcade, terminal):
    ada = arcade.create("snake", room="here", seats=2, clock="timer", control="seats", first_to=3)
    arcade.join("here", "bob", role="play")
    host = terminal("join", "here", "--name", "cy").shows("next in line", "waiting for ada")
    arcade.peer("di").ok("join", room="here", role="play", queue_if_full=True)
    ada.ok("configure", owner="cy")
    host.shows("press enter to start", "now the room's owner").type("m").shows("People").type(
        UP, ENTER
    )
    host.shows("queue 2").type(DOWN * 3).shows("▸ di", "k kick")
    assert "share my seat" not in host.text


def test_space_in_the_countdown_does_not_pause(arcade, terminal):
    ada = arcade.create("snake", room="here", seats=2, clock="timer", countdown=10)
    bob = terminal("join", "here", "--name", "bob").shows("you play seat 2")
    ada.press("space")
    bob.shows("ready…").type(" ", "i", "go", ENTER).shows("bob: go")
    assert "ready…" in bob.text and "PAUSE" not in bob.text


def test_space_does_not_hide_a_round_from_a_contestant(arcade, terminal):
    ada = arcade.create("snake", room="here", seats=2)
    bob = terminal("join", "here", "--name", "bob").shows("you play seat 2")
    ada.step(2)
    bob.shows("t rewind").type(" ", "i", "go", ENTER).shows("bob: go")
    assert "PAUSE" not in bob.text
