"""How many seats a room gets: a game's least, a party's share, and as many as eight."""
import json

import pytest

from party import party, places, play_round, said
from wire import BUILD, wait_for

FRIENDS = ["bob", "cyd", "dan", "eve", "fay", "gus", "hal"]


@pytest.fixture
def with_nim(arcade):
    arcade.start(program=BUILD / "tests/template-server")
    return arcade


def seat_names(peer):
    (room,) = (room for room in peer.ok("rooms")["rooms"] if room["room"] == peer.room)
    return [seat["name"] for seat in room["seats"]]


def test_a_game_for_two_gets_the_autopilot_as_its_rival(with_nim):
    ada = with_nim.create("nim", clock="timer")
    least = {game["id"]: game["min_seats"] for game in ada.ok("games")["games"]}
    assert (least["nim"], least["snake"], seat_names(ada)) == (2, 1, ["ada", None])
    ada.press("1")
    ada.until(lambda: ada.view["tick"] == 2)
    ada.room = ada.ok("create", game="snake")["room"]
    ada.ok("configure", game="nim")
    assert seat_names(ada) == ["ada", None]
    assert "from 2 to 2" in ada.ask("create", game="nim", seats=1)["message"]
    assert len(with_nim.join("demo-nim").view["scores"]) == 2


def test_a_cup_has_no_round_of_a_game_for_two(with_nim):
    ada = with_nim.peer()
    assert "can't be played alone" in ada.ask("create", cup={"games": ["nim"]})["message"]
    ada.ok("create", cup={})
    games = ada.sync().event("room")["cup"]["games"]
    assert "template" in games and "nim" not in games


def test_both_clients_start_a_game_for_two_with_a_rival(with_nim, terminal, browser):
    terminal("play", "nim").shows("autopilot", "you play seat 1")
    page = browser("/").shows("Nim")
    page.click("Nim")
    page.click("Play")
    page.shows("you play seat 1")


def test_versus_brings_a_rival_and_is_no_team_game(arcade, terminal):
    ada = arcade.create("asteroids", options={"versus": True}, first_to=2, clock="timer")
    assert seat_names(ada) == ["ada", None] and "first to 2" in said(ada)
    refused = ada.ask("create", game="asteroids", seats=1, options={"versus": True})
    assert "versus needs at least 2 seats" in refused["message"]
    host = terminal("play", "asteroids", "-o", "versus=true", "--first-to", "5", "--room", "duel")
    host.shows("seat 1")
    assert [arcade.join("duel", name, "play").place["seat"] for name in FRIENDS[:3]] == [1, 2, 3]


def test_a_finished_board_keeps_the_name_of_a_player_who_pressed_nothing(arcade):
    ada = arcade.create("slasher", party=True, seats=2)
    bob = arcade.join(ada.room, "bob", "play")
    ada.step(1000), ada.step(1000)
    bob.ok("leave")
    cyd = arcade.join(ada.room, "cyd", "play").sync()
    top = "".join(cyd.screen.get((x, 0), " ")[0] for x in range(cyd.view["width"]))
    assert "bob" in top and "cyd" not in top


def test_a_party_has_a_seat_for_each_person_through_a_restart(arcade):
    ada = arcade.create("snake", party=True, room="friday", seed=None)
    assert len(seat_names(ada)) == 4
    friends = [arcade.join("friday", name, "play") for name in FRIENDS[:5]]
    assert seat_names(ada) == ["ada", *FRIENDS[:5]]
    ada.step(5)
    late = [arcade.peer(name) for name in [*FRIENDS[5:], "ian"]]
    for peer in late:
        peer.ok("join", room="friday", role="play", queue=True)
    assert len(seat_names(ada)) == 6 and ada.view["tick"] > 0
    ada.ok("restart", fresh=True)
    assert seat_names(ada) == ["ada", *FRIENDS] and places(ada)["ian"] == (None, 1)
    for peer in late + friends[:2]:
        peer.ok("leave")
    ada.ok("restart", fresh=True)
    assert sorted(seat_names(ada)) == ["ada", *FRIENDS[2:5]]
    arcade.restart(crash=False)
    ada = arcade.again(ada)
    ada.room = "friday"
    arcade.join("friday", "jo", "play")
    assert len(seat_names(ada)) == 5


def test_a_party_keeps_the_number_of_seats_that_was_chosen(arcade):
    ada = arcade.create("snake", party=True, room="friday")
    ada.ok("configure", game="snake", seats=2)
    friends = [arcade.peer(name) for name in FRIENDS[:2]]
    for peer in friends:
        peer.ok("join", room="friday", role="play", queue=True)
    ada.ok("restart", fresh=True)
    assert seat_names(ada) == ["ada", "bob"]


@pytest.mark.parametrize(
    "rotate, seated",
    [("losers", {"fay", "cyd"}), ("none", {"fay", "ada"}), ("all", {"cyd", "dan"})],
)
def test_the_winner_stays_when_the_next_game_has_fewer_seats(arcade, rotate, seated):
    ada, *friends = party(arcade, *FRIENDS[:5], seats=6, rotate=rotate, options={"speed": 10})
    assert play_round(ada, ada, *friends[:-1])["winner"] == "fay"
    ada.ok("configure", game="invaders", seats=2)
    assert set(seat_names(ada)) == seated
    assert sorted(place for _, place in places(ada).values() if place) == [1, 2, 3, 4]
    for peer in [ada, *friends]:
        assert peer.sync().event("you")["seat"] == places(ada)[peer.hello["name"]][0]


def test_a_player_whose_seat_goes_and_who_gets_another_is_not_told_of_a_wait(arcade):
    ada, *friends = party(arcade, *FRIENDS[:5], seats=6, rotate="losers", options={"speed": 10})
    play_round(ada, ada, *friends[:-1])
    ada.ok("configure", game="invaders")
    eve = friends[3].sync()
    assert eve.event("you")["seat"] == places(ada)["eve"][0] < 4
    assert not [you for you in eve.heard("you") if "news" in you] and not eve.heard("call")


def test_a_run_of_eight_names_all_who_played_though_a_seat_changed_hands(arcade):
    ada = arcade.create("snake", seats=8, control="seats", options={"speed": 10})
    friends = [arcade.join(ada.room, name, "play") for name in FRIENDS]
    for peer in [ada, *friends]:
        peer.press("left")
        peer.sync()
    ada.step(1)
    friends[0].ok("leave")
    ian = arcade.join(ada.room, "ian", "play")
    ian.press("down")
    ian.sync()
    ada.step(1000)
    assert len(ada.view["focus"]) == len(ada.view["scores"]) == 8
    file = ada.ok("download", run=ada.event("saved")["run"])["replay"]
    header = json.loads(file.splitlines()[0])
    assert header["names"] == ["ada", "bob", "ian", *FRIENDS[1:]]
    assert header["seating"][:3] == [[0], [1, 2], [3]]
    ada.ok("open", run=ada.event("saved")["run"])
    assert ada.sync().event("room")["names"] == header["names"]


def test_the_eighth_player_sees_which_snake_is_theirs(arcade, terminal):
    ada = arcade.create("snake", seats=8, first_to=3, control="seats", clock="timer")
    for name in FRIENDS[:6]:
        arcade.join(ada.room, name, "play")
    player = terminal("join", ada.room, "--name", "hal")
    player.shows("hal 88 0", "▼ YOU", "you play seat 8", "score 0")


def test_a_team_gets_no_more_autopilots_than_make_it_two(arcade):
    ada = arcade.create("invaders", party=True)
    assert seat_names(ada) == ["ada", None]
    for name in FRIENDS[:2]:
        arcade.join(ada.room, name, "play")
    assert seat_names(ada) == ["ada", "bob", "cyd"]
    arcade.peers[1].ok("leave")
    wait_for(lambda: seat_names(ada) == ["ada", "cyd"])
    ada.ok("configure", game="snake")
    assert seat_names(ada) == ["ada", "cyd", None, None]
    ada.ok("configure", game="asteroids")
    assert seat_names(ada) == ["ada", "cyd"]
    ada.ok("configure", first_to=0, countdown=0, rotate="none")
    ada.ok("configure", game="snake")
    ada.ok("restart", fresh=True)
    assert seat_names(ada) == ["ada", "cyd"]


def test_a_newcomer_makes_no_practised_seed_fresh_again(arcade):
    ada = arcade.create("invaders", party=True, seed=None)
    arcade.join(ada.room, "bob", "play")
    first = ada.sync().event("room")["seed"]
    arcade.join(ada.room, "cyd", "play")
    assert ada.sync().event("room")["seed"] != first
    ada.step(100)
    ada.ok("restart")
    arcade.peer("dan").ok("join", room=ada.room, role="play", queue=True)
    assert "rewound" in ada.sync().view["marks"] and len(seat_names(ada)) == 3


def test_a_friend_who_is_out_waits_for_their_return_at_the_games_own_pace(arcade):
    ada = arcade.create("invaders", party=True, options={"level": 12}, autopilot="hard", seats=4)
    while not ada.view.get("out") or 0 not in ada.view["out"]:
        assert ada.view["status"] == "playing"
        ada.step(10)
    out_at = ada.view["tick"]
    assert ada.sync().view["tick"] == out_at and ada.state["back_in"][0] > 0
