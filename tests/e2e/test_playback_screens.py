"""The keys and buttons for playing the past, and the list of rounds, in both clients."""
from cup import cup
from party import party, play_round


def test_a_terminal_plays_the_past_in_a_cup(arcade, terminal):
    host = cup(arcade, 1, seconds=60)[0]
    host.ok("start"), host.step(250)
    screen = terminal("watch", "friday").shows("z again")
    screen.type("z").shows("back to live").type(",").shows("0.5×").type("p").shows("p play")
    screen.type("p").shows("0.5×").type(".", ".", ".", ".").shows("z again")


def test_a_terminal_goes_to_see_a_round_and_comes_back(arcade, terminal):
    ada, bob = party(arcade, "bob")
    play_round(ada, bob)
    screen = terminal("join", "friday").shows("in line").type("m").click("Replays")
    screen.shows("Snake · ada won").type("\r").shows("back to the room").type(".").shows("ada wins")
    assert ada.sync().ok("people")["people"][2]["queued"] == 1
    screen.type("q").shows("in line")


def test_a_page_goes_to_see_a_round_slowly_and_comes_back(arcade, browser):
    ada, bob = party(arcade, "bob")
    play_round(ada, bob)
    page = browser("/room/friday?play").take_name().shows("next in line")
    page.click("Menu").click("Past rounds").shows("Snake · ada won").click("Watch")
    page.shows("ada wins").type("z", ",", ",").shows("0.25×")
    page.click("Back to the room").shows("next in line").hides("Back to the room")
