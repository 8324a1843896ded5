"""The page's links, the browser's history, its forms, and who you are."""
from selenium.webdriver.common.keys import Keys

from browser import in_both_browsers
from party import party
from proxy import Tap


FIELD = """
const label = [...document.querySelectorAll("dialog label")].find((each) =>
  each.firstChild.textContent === arguments[0]);
label.control.type === "checkbox" ? label.control.click() : label.control.select();
"""


def fill(page, **values):
    """A checkbox takes any value."""
    for name, value in values.items():
        page.run(FIELD, name)
        page.type(value)
    return page


def begin_puzzle(page):
    """Makes a move or two, and returns how many."""
    page.click("15 Puzzle").click("Play").shows("you play").type(Keys.LEFT, Keys.UP, Keys.DOWN)
    return page.shows("par ").settle().state("state.frame.length")


@in_both_browsers
def test_a_shared_moment_stands_still_on_its_tick(arcade, browser):
    ada = arcade.create("snake", seed=None, options={"wrap": True})
    ada.step(77)
    page = browser(f"/room/{ada.room}").shows("you watch").click("Share")
    page.click("Keep and share this moment").shows("for good")
    link = page.run("return document.activeElement.value")
    assert link.endswith("?tick=77")
    page.open(link.removeprefix(page.base)).shows("Take over", "Play from the start")
    assert "END OF" not in page.text
    page.open(page.path.replace("=77", "=31")).shows("Take over", "Play on").driver.refresh()
    page.click("Take over").shows("you play")
    assert page.state("state.frame.parent_tick") == 31
    page.driver.back()
    page.shows("Play on").until(lambda: page.state("state.frame.tick") == 31).click("Play on")
    page.shows("saved here").open(page.path.replace("=31", "=soon")).shows("'tick' must be")


@in_both_browsers
def test_back_and_forward_find_the_game_and_never_a_stranger(arcade, browser):
    page = browser("/")
    moves, room = begin_puzzle(page), page.path.split("/")[2]
    page.driver.back()
    page.shows("You left")
    arcade.create("snake", name="eve", room=room)
    page.driver.forward()
    page.shows("15 Puzzle", "you play", "par ")
    assert page.state("[state.frame.length, state.frame.marks]") == [moves, []]

    page.type("f").click("Yes").shows("rewound").driver.back()
    page.until(lambda: page.state("state.frame?.parent_tick") is None).shows("you play")
    page.open("/").click("Play").shows("READY").driver.back()
    page.shows("Daily").driver.forward()
    page.shows("that room has closed", "Daily")
    page.click("Play").click("Start").shows("GAME OVER").until(lambda: page.state("state.saved"))
    page.settle().driver.back()
    page.shows("Daily").driver.forward()
    page.shows("END OF THE RUN")


def test_reopening_your_room_gives_your_game_back(arcade, browser):
    page = browser("/")
    moves, path = begin_puzzle(page), page.path
    arcade.join(path.split("/")[2])
    page.click("Back to the lobby").shows("You left").open(path).shows("you play")
    assert page.state("[state.frame.length, state.frame.marks]") == [moves, []]


def test_a_private_rooms_key_stays_out_of_the_address_bar(arcade, browser):
    ada = arcade.create("snake", private=True, seats=2)
    page = browser(f"/room/{ada.room}?play").shows("you play")
    page.until(lambda: page.path == "/room/~").driver.refresh()
    assert ada.room not in page.shows("you play").text
    assert (
        page.click("Share")
        .shows("Copy")
        .run("return document.activeElement.value")
        .endswith(ada.room)
    )
    browser(page.path).shows("That room is private")


def test_no_socket_is_spent_on_a_server_that_a_proxy_says_is_down(arcade, browser):
    with Tap(arcade.server.port) as tap:
        page = browser("/", address=tap.address).shows("Daily")
        tap.drop(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
        page.until(lambda: sum(b"Arcade-Page" in each for each in tap.turned_away) >= 3)
        assert sum(b"Upgrade: websocket" in each for each in tap.turned_away) == 1
        tap.drop()
        page.hides("Reconnecting")


@in_both_browsers
def test_the_form_sends_only_what_was_touched_and_outlasts_a_refusal(browser):
    page = fill(browser("/").click("Options"), classic="", seed="abc", room="no spaces")
    page.click("Play").shows("a room name", "classic")
    fill(page, room="mine", private="").click("Play").shows("nobody can guess", "READY")
    assert page.state("[state.room.options.wrap, state.room.seed]") == [True, "abc"]

    page.click("Menu").click("Another game").run("document.querySelector('.spread .plain').click()")
    fill(page, seed="x" * 65).click("Play").shows("at most 64", "classic")
    fill(page, seed="abc", speed="30").click("Play").click("Start").click("Go again").shows("READY")
    assert page.state("state.room.seed") == "abc"


def test_a_code_asks_first_and_leaves_a_way_back(arcade, browser):
    ada = arcade.peer("ada")
    code = ada.ok("code", token=ada.hello["token"])["code"]
    page = browser("/")
    begin_puzzle(page)
    fill(page.click("Menu").click("Pick a name"), Code=code).type(Keys.ENTER).shows("Become ada?")
    page.click("Cancel").click("Use this code").click("Yes").shows("Daily")
    assert "You are ada" in page.settle().text
    page.click("ada").click("Be guest again").click("Yes").shows("You left", "Pick a name")
    page.click("Pick a name").shows("Be ada again")


@in_both_browsers
def test_a_browser_that_stores_nothing_says_so_and_keeps_its_seat_on_a_reload(arcade, browser):
    party(arcade)
    page = browser("/room/friday?play", stores=False).shows("stores nothing").take_name()
    name = page.shows("you play seat 2").state("state.name")
    page.driver.refresh()
    assert page.shows("you play seat 2").state("state.name") == name != "guest"


def test_back_from_a_copy_does_not_ask_for_the_place_again(arcade, browser):
    ada = arcade.create("snake", control="seats")
    ada.step(3)
    page = browser(f"/room/{ada.room}?play").shows("next in line").click("Take over").click("Yes")
    page.shows("you play").driver.back()
    assert "in line" not in page.shows("you watch").settle().text
