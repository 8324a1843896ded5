"""Where the page's keys go, and that what is done twice is done once."""
import pytest
from selenium.webdriver.common.keys import Keys

from browser import DESKTOP, PHONE, in_both_browsers
from party import party, places
from proxy import Tap
from wire import ONE_MOVE_LEFT

NOTE_PREVENTED = """
window.prevented = [];
addEventListener("keydown", (event) => prevented.push(event.defaultPrevented));
"""
SPOKEN = """
return [...document.querySelectorAll("[role=status]:not([aria-live=off])")]
  .map((each) => each.textContent).join("|");
"""


def people_rooms(peer):
    return [room for room in peer.ok("rooms")["rooms"] if not room["demo"]]


def lines(peer):
    return [line["text"] for line in peer.ok("recent_chat")["lines"]]


@in_both_browsers
def test_space_fires_after_any_click_and_quick_find_stays_shut(arcade, browser):
    ada = arcade.create("invaders", control="shared")
    page = browser(f"/room/{ada.room}?play").shows("you play")
    for opener, closer in [("Share", "Close"), ("Menu", None), ("Chat", "Chat"), ("Chat", None)]:
        ada.ok("restart")
        page.click(opener).settle()
        page.click(closer) if closer else page.type(Keys.ESCAPE)
        page.type(" ").settle()
        ada.step(2)
        assert ada.state["shots"], (opener, closer)
    page.run(NOTE_PREVENTED)
    page.type("/", "'", "m").shows("People").type("/")
    assert page.run("return prevented") == [True] * 4


@in_both_browsers
def test_chat_keeps_the_keys_and_its_draft(arcade, browser):
    with Tap(arcade.server.port) as tap:
        page = browser("/", address=tap.address).shows("Daily").type("p").shows("READY")
        bob = arcade.join(page.path.split("/")[2])
        page.type("i", "nice", Keys.ENTER, "feels good", Keys.ENTER, "half a").shows(
            "guest feels good"
        )
        tap.drop()
        page.until(lambda: tap.welcomes == 2).settle().type(" line").driver.refresh()
        page.shows("READY").type("i", Keys.END, Keys.ENTER, Keys.ENTER).shows("guest half a line")
        assert lines(bob) == ["nice", "feels good", "half a line"] and bob.view["phase"] == "ready"
        page.type("i", Keys.UP)
        bob.until(lambda: bob.view["phase"] == "countdown")


def test_a_big_screen_is_back_in_its_room_under_a_dialog_and_a_draft(arcade, browser):
    (ada,) = party(arcade)
    with Tap(arcade.server.port) as tap:
        page = browser("/?watch", address=tap.address).shows("friday").type("i", "half a")
        tap.drop()
        page.until(lambda: tap.welcomes == 2).settle().shows("friday").type(" line", Keys.ENTER)
        assert ada.event("chat")["text"] == "half a line"
        page.click("Share").shows("Keep and share")
        tap.drop()
        page.until(lambda: tap.welcomes == 3).settle().shows("friday", "Keep and share")
        ada.ok("kick", name="guest")
        page.shows("demo-").hides("Keep and share")


def test_a_click_counts_though_its_list_changes_while_the_button_is_down(arcade, browser):
    page = browser("/").shows("Daily").type("p").shows("READY")
    room = page.path.split("/")[2]
    bob = arcade.join(room)
    where = page.type("m").click("People").find("Kick")
    where = {"x": where["x"], "y": where["y"], "button": "left", "clickCount": 1}
    page.devtools("Input.dispatchMouseEvent", type="mousePressed", **where)
    bob.ok("rename", name="robert")
    page.shows("robert").settle().devtools(
        "Input.dispatchMouseEvent", type="mouseReleased", **where
    )
    bob.event("left")
    page.shows("kicked")


def test_a_refused_line_comes_back(arcade, browser):
    ada = arcade.create("snake")
    page = browser(f"/room/{ada.room}").shows("you watch")
    ada.ok("mute", name="guest")
    page.type("i", "why", Keys.ENTER).shows("has muted you")
    assert page.run("return document.activeElement.value") == "why"


def test_a_french_keyboard_steers_by_place_and_never_leaves_by_it(arcade, browser):
    ada = arcade.create("snake", role="watch")
    page = browser(f"/room/{ada.room}?play").shows("you play")
    for key, code, heading in [("z", "KeyW", "up"), ("q", "KeyA", "left")]:
        page.type_at(key, code).settle()
        ada.step(10)
        assert ada.state["snakes"][0]["heading"] == heading
    ada.step(1000)
    assert "you play" in page.shows("GAME OVER").type_at("q", "KeyA").settle().text


def test_a_key_that_is_held_through_a_drop_counts_again(arcade, browser):
    ada = arcade.create("invaders", control="shared")
    with Tap(arcade.server.port) as tap:
        page = browser(f"/room/{ada.room}?play", address=tap.address).shows("you play")
        page.hold("a")
        tap.drop()
        page.until(lambda: tap.welcomes == 2).settle()
        page.devtools(
            "Input.dispatchKeyEvent", type="keyDown", key="a", code="KeyA", autoRepeat=True
        )
        page.settle()
        before = ada.sync().view["focus"][0]
        ada.step(10)
        assert ada.view["focus"][0][0] < before[0]


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_double_click_opens_one_room_and_one_dialog(arcade, browser, size):
    page = browser("/", size).double_click("Daily").shows("one attempt").settle()
    assert [room["status"] for room in people_rooms(arcade.peer())] == ["ready"]
    assert "Full screen" in page.double_click("Menu").settle().text
    page.type(Keys.ESCAPE).click("Back to the lobby").double_click("Play").shows("READY").settle()
    page.driver.back()
    page.shows("Daily")


@in_both_browsers
def test_the_key_that_opens_a_room_does_nothing_there(browser):
    page = browser("/").shows("Daily")
    with page.in_a_hurry():
        page.type("dd").shows("one attempt").type("d").settle()
    assert page.state("state.frame.phase") == "ready"
    page.until(lambda: page.type("d").state("state.frame.tick"))


def test_a_second_tab_takes_over_the_seat_and_the_room(arcade, browser):
    page = browser("/").shows("Daily").type("p").shows("READY")
    path, first = page.path, page.driver.current_window_handle
    bob = arcade.join(path.split("/")[2])
    for query in ("", "?play"):
        page.driver.switch_to.new_window("tab")
        page.open(path + query).shows("you play seat 1", "Start").settle()
        rows = bob.ok("people")["people"]
        assert [(row["seat"], row["owner"]) for row in rows if row["role"] == "play"] == [(0, True)]
    page.driver.switch_to.window(first)
    page.shows("you watch").click("Join in").take_name().shows("you play seat 1", "Start")


def test_joining_from_the_past_comes_back_to_the_game(arcade, browser):
    ada = arcade.create("snake", seats=2)
    ada.step(3)
    page = browser(f"/room/{ada.room}", PHONE).drag_history(0.1).shows("Back to live")
    page.click("Join in").shows("you play seat 2").hides("Back to live").click("up").settle()
    ada.step(10)
    assert ada.state["snakes"][1]["heading"] == "up"
    ada.ok("seek", tick=1)
    page.shows("ada has rewound it")


def test_a_voting_room_can_change_to_a_game_with_fewer_seats(arcade, browser):
    ada, _ = party(arcade, "bob", seats=3, control="vote")
    page = browser("/room/friday?play").take_name().shows("you play seat 3")
    for game, title in [("fifteen", "15 Puzzle"), ("snake", "Snake"), ("slasher", "Slasher")]:
        ada.ok("configure", game=game, seats=1)
        page.shows(title, "votes").settle()
    assert len(places(ada)) == 3


@in_both_browsers
def test_a_screen_reader_is_told_the_puzzle_and_every_notice(arcade, browser):
    ada = arcade.create("fifteen", role="watch", options={"tiles": ONE_MOVE_LEFT})
    page = browser(f"/room/{ada.room}?play").shows("you play")
    page.until(lambda: "left slides 15. right slides 14." in page.run(SPOKEN))
    assert "Row 4: 13, 14, gap, 15." in page.run(SPOKEN)
    page.type(Keys.LEFT).until(lambda: "YOU WIN!" in page.run(SPOKEN))
    page.open("/").click("15 Puzzle").click("Daily").until(
        lambda: "one attempt" in page.run(SPOKEN)
    )
