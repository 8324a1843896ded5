"""The board comes first, in a window of any size."""
import pytest
from selenium.webdriver.common.keys import Keys

from browser import PHONE, SIZES, in_both_browsers
from party import party, play_round
from proxy import Tap
from test_web_links import begin_puzzle

PHONES = [name for name, size in SIZES.items() if size["mobile"]]
NOTE_PLAY_ON_A_SLOW_LINK = """
const {send} = WebSocket.prototype;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 100); };
window.places = new Set();
new MutationObserver(() => {
  const play = document.querySelector(".about .primary");
  if (play?.offsetParent) places.add(play.getBoundingClientRect().y);
}).observe(document.body, {subtree: true, childList: true, attributes: true});
"""


@in_both_browsers
def test_the_board_fills_a_phone_and_start_is_within_reach(browser):
    page = browser("/", PHONE).click("Play").shows("READY")
    for name in PHONES:
        size, board = SIZES[name], page.resize(SIZES[name]).settle().board()
        assert (
            board["width"] > 0.98 * size["width"] or board["height"] > 0.72 * size["height"]
        ), name
        assert page.out_of_reach() == [], name


@pytest.mark.parametrize("size", ["desktop", "375x553"])
def test_play_stays_where_the_lobby_first_shows_it(browser, size):
    page = browser("/", SIZES[size])
    begin_puzzle(page)
    page.run(NOTE_PLAY_ON_A_SLOW_LINK)
    page.click("Back to the lobby").shows("You left").settle()
    assert len(page.run("return [...places]")) == 1


@pytest.mark.parametrize("size", ["desktop", "375x553"])
def test_eight_scores_leave_most_of_a_rooms_row_to_its_names(arcade, browser, size):
    ada = arcade.create("snake", seats=8, clock="timer")
    page = browser("/", SIZES[size]).shows(ada.room)
    assert page.box(".room-row .score")["width"] < page.box(".room-row")["width"] / 3


def test_news_stops_short_of_the_score(arcade, browser):
    ada = arcade.create("invaders", seats=4, control="seats", clock="timer")
    page = browser(f"/room/{ada.room}?play").shows("you play")
    ada.ok("configure", owner="guest")
    page.shows("you are now the room's owner")
    assert page.box("#toast")["right"] <= page.box(".news > .score")["left"]


def test_the_lobby_stays_scrolled_through_a_drop(arcade, browser):
    with Tap(arcade.server.port) as tap:
        page = browser("/", SIZES["320x460"], address=tap.address).shows("Daily").settle()
        page.run("scrollTo(0, 100)")
        tap.drop()
        page.until(lambda: tap.welcomes == 2).settle()
        assert page.shows("Daily").run("return scrollY") == 100


def test_zooming_in_does_not_shrink_the_board(browser):
    page = browser("/").click("Play").shows("READY").settle()
    before = page.board()["width"]
    for zoom in (1.5, 2, 3):
        size = {"width": int(1280 / zoom), "height": int(720 / zoom), "deviceScaleFactor": zoom}
        page.resize({**size, "mobile": False}).settle()
        assert page.board()["width"] * zoom > 0.97 * before and page.out_of_reach() == [], zoom


def test_nothing_that_others_do_covers_or_moves_the_board(arcade, browser):
    ada = arcade.create("invaders", role="watch", control="seats")
    page = browser(f"/room/{ada.room}?play").shows("you play")
    ada.step(5)
    ada.ok("configure", owner="guest")
    for name, size in SIZES.items():
        ada.ok("leave")
        page.resize(size).open(page.path).click("Resume").shows("Pause").settle()
        pause, board = page.find("Pause"), page.board()
        ada.ok("join", room=ada.room, role="play", queue=True)
        page.shows("ada asks to steer")
        assert (page.find("Pause"), page.board(), page.on_board()) == (pause, board, []), name
        page.click("No").hides("asks to steer")
        assert "has said no" in ada.sync().event("you")["news"]
        ada.ok("say", text=f"{name} " * 20)
        page.shows(f"{name} {name}").settle()
        assert (page.board(), page.on_board()) == (board, []), name


@pytest.mark.parametrize("name", ["320x460", "667x320"])
def test_chat_leaves_a_player_the_board_and_the_buttons(arcade, browser, name):
    ada = arcade.create("invaders", control="shared")
    page = browser(f"/room/{ada.room}?play", SIZES[name]).shows("you play").settle()
    board = page.board()
    page.click("Chat").type("hi", Keys.ENTER).shows("hi").settle()
    assert (page.board(), page.on_board()) == (board, [])
    page.click("fire").settle()
    ada.step(2)
    assert ada.state["shots"]


def test_a_game_played_alone_waits_for_a_phones_keyboard(browser):
    page = browser("/", PHONE).click("Invaders").click("Play").click("Start").shows("Pause")
    page.until(lambda: page.state("state.frame.tick")).click("Chat").shows("PAUSE")
    page.click("Chat").hides("PAUSE").click("Menu").click("Rules").shows("Hold the buttons")
    assert page.run("return document.querySelectorAll('dialog .keys').length") == 0


def test_a_place_in_line_and_a_replays_buttons_are_whole_on_every_phone(arcade, browser):
    ada, bob, _ = party(arcade, "bob", "Wolfgang Amadeus")
    page = browser("/room/friday?play", PHONE).take_name().shows("number 2 in line")
    play_round(ada, bob)
    words = """
    const who = document.querySelector(".who"), range = new Range();
    range.setStart(who.firstChild, 0), range.setEnd(who.firstChild, who.textContent.indexOf(" ·"));
    return who.getBoundingClientRect().right - range.getBoundingClientRect().right;"""
    for name, size in SIZES.items():
        assert page.resize(size).settle().run(words) > 0, name

    for source in (ada.event("saved")["run"], None):
        bob.ok("open", run=source or (fork := bob.ok("save")["run"]), tick=2, still=True)
        bob.ok("fork", private=False, clock="lockstep")
        bob.ok("resume")
        bob.step(2)
    bob.ok("save")
    page.open(f"/run/{fork}?tick=3").click("Yes").shows("Branches", "Parent")
    for name, size in SIZES.items():
        assert page.resize(size).settle().out_of_reach() == [], name


def test_people_follows_the_room_and_gives_way_to_a_round(arcade, browser):
    (ada,) = party(arcade, clock="timer")
    page = browser("/room/friday?play", PHONE).take_name().click("Menu").click("People")
    bob = arcade.peer("bob")
    bob.ok("join", room="friday", role="play", queue=True)
    page.shows("bob", "in line")
    bob.close()
    page.shows("in line · away")
    ada.ok("start")
    page.hides("Lock room")
