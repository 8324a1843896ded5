"""The page in real browsers, against the real server."""
import pytest
from selenium.webdriver.common.keys import Keys

from browser import DESKTOP, PHONE, SIDEWAYS, in_both_browsers
from wire import ONE_MOVE_LEFT, lose_at_snake

ROWS = """Array.from({length: state.frame.height}, (_, y) =>
  state.frame.grid.slice(y * state.frame.width, (y + 1) * state.frame.width))"""

# The colour in the middle of each cell's top left quarter, as painted.
PAINTED = """
const [width, height] = arguments;
const canvas = document.querySelector(".stage canvas");
const pixel = (x, y) => [...canvas.getContext("2d").getImageData(
  (x + 0.25) * canvas.width / width, (y + 0.25) * canvas.height / height, 1, 1).data];
return Array.from({length: height}, (_, y) => Array.from({length: width}, (_, x) =>
  pixel(x, y).slice(0, 3).map((part) => part.toString(16).padStart(2, "0")).join("")));
"""

# Notes how many pixels the board is from the middle of its space, each time that it is placed.
NOTE_PLACES = """
window.offCentre = [];
const middle = (element) => {
  const {x, y, width, height} = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
};
new MutationObserver((changes) => {
  const stage = changes.find(({target}) => target.matches(".stage"))?.target;
  const [space, board] = stage ? [middle(stage), middle(stage.firstChild)] : [];
  if (stage) offCentre.push(Math.hypot(space[0] - board[0], space[1] - board[1]));
}).observe(document, {subtree: true, attributeFilter: ["style"]});
"""

# Esc closes a dialog at once, but the page is told only with the next frame.
CLOSE_AND_PRESS = """
document.querySelector("dialog").close();
document.body.dispatchEvent(new KeyboardEvent("keydown", {key: arguments[0], bubbles: true}));
"""


def room_of(page):
    return page.until(lambda: page.path.startswith("/room/")).path.split("/")[2]


def held(peer):
    """Whether the first ship moves, over a few ticks in lockstep."""
    before = peer.view["focus"][0]
    peer.step(2)
    return peer.view["focus"][0] != before


@in_both_browsers
def test_the_pages_cells_are_the_terminals_in_every_game(arcade, browser, terminal):
    page, solid = browser("/"), 0
    for game in arcade.peer().ok("games")["games"]:
        ada = arcade.create(game["id"], role="watch")
        screen = terminal("watch", ada.room).shows("you watch")
        page.open(f"/room/{ada.room}").shows("you watch")
        for _ in range(4):
            ada.step(5)
        page.until(lambda: page.run("return document.querySelector('.track input').value") == "20")
        rows = page.state(ROWS)
        texts = ["".join(cell["glyph"] for cell in row) for row in rows]
        left = (80 - len(texts[0])) // 2
        screen.until(lambda: [row[left:][: len(texts[0])] for row in screen.rows[1:22]] == texts)
        for y, colours in enumerate(page.run(PAINTED, len(texts[0]), len(texts))):
            for x, colour in enumerate(colours):
                shown = screen.screen.buffer[1 + y][left + x]
                if shown.data in "█▀▌▘▛▜▚▙" and rows[y][x]["fg"] >= 16:
                    assert colour == shown.fg, (game["id"], x, y)
                    solid += 1
                elif shown.data == " ":
                    assert colour == shown.bg.replace("default", "000000"), (game["id"], x, y)
    assert solid > 100


@in_both_browsers
def test_a_terminal_a_desktop_and_a_phone_play_a_match_and_a_fourth_forks_it(
    arcade, browser, terminal
):
    host = terminal(*"play snake --seats 3 --room friday --name ada --first-to 1".split())
    host.shows("READY")
    desktop = browser("/room/friday?play").shows("Who are you?")
    desktop.type("<b>bob", Keys.ENTER).shows("You are <b>bob", "you play seat 2")
    phone = browser("/room/friday?play", PHONE).take_name().shows("seat 3", "waiting for ada")
    desktop.type("i", "<img src=x> hi", Keys.ENTER).shows("<b>bob <img src=x> hi")
    host.shows("<b>bob: <img src=x> hi")

    watcher = arcade.join("friday", "cy")
    host.type(" ")
    watcher.until(lambda: watcher.view.get("countdown"))
    desktop.type(Keys.UP)
    phone.click("down")
    watcher.until(lambda: watcher.view["status"] in ("won", "lost"))
    assert [snake["heading"] for snake in watcher.state["snakes"]][1:] == ["up", "down"]
    for screen in (host, desktop, phone):
        screen.shows("CHAMPION", "ada wins the match")

    fourth = browser("/room/friday")
    fourth.shows("you watch").drag_history(0.3).shows("Back to live")
    fourth.until(lambda: fourth.state("state.frame.tick") < watcher.view["length"] * 0.4)
    fourth.click("Take over").shows("you play seat 1")
    assert room_of(fourth) != "friday" and watcher.sync().view["mode"] == "live"
    fourth.driver.back()
    fourth.shows("friday", "you watch")


def test_nobody_is_told_to_wait_for_a_host_without_a_seat(arcade, browser):
    ada = arcade.create("snake", room="here", seats=2, clock="timer")
    arcade.join("here", "bob", role="play")
    page = browser("/room/here").shows("waiting for ada to start")
    ada.ok("join", room="here", role="watch")
    page.shows("waiting for bob to start")


def test_space_in_the_countdown_does_not_pause(arcade, browser):
    ada = arcade.create("snake", room="here", seats=2, clock="timer", countdown=10)
    page = browser("/room/here?play").take_name().shows("you play seat 2")
    ada.press("space")
    page.until(lambda: page.state("state.frame.countdown"))
    page.type(" ", "i", "go", Keys.ENTER).until(lambda: page.state("state.chat.length"))
    assert page.state("state.frame.mode") == "live"


def test_space_does_not_hide_a_round_from_a_contestant(arcade, browser):
    ada = arcade.create("snake", room="here", seats=2)
    page = browser("/room/here?play").shows("you play seat 2")
    ada.step(2)
    page.shows("Rewind").type(" ", "i", "go", Keys.ENTER).shows("guest go")
    assert page.state("state.frame.mode") == "live"


@in_both_browsers
def test_enter_plays_and_back_reload_and_continue_keep_the_game(arcade, browser):
    page = browser("/").shows("Nobody is playing")
    page.click("Invaders").shows("Shoot the aliens").click("Daily").shows("one attempt")
    page.type("q").shows("Daily").type(Keys.ENTER).shows("READY").type(" ")
    page.until(lambda: page.state("state.frame.tick > state.frame.hz")).type("p").shows("PAUSE")
    room, tick = room_of(page), page.state("state.frame.tick")
    page.driver.refresh()
    page.shows("you play", "PAUSE")
    assert (room_of(page), page.state("state.frame.tick")) == (room, tick)
    page.driver.back()
    page.click("Continue").shows("PAUSE")
    assert page.state("state.frame.tick") == tick
    page.type("r").until(lambda: page.state("state.frame.tick") > tick)
    page.open("/room/nowhere").shows("nowhere", "Options")
    assert page.path == "/"


@in_both_browsers
def test_a_key_is_held_until_it_is_let_go_or_the_focus_goes(arcade, browser):
    ada = arcade.create("invaders", role="watch")
    page = browser(f"/room/{ada.room}?play").shows("you play")
    for key, let_go in [
        ("a", lambda: page.let_go("a")),
        ("d", lambda: page.run("dispatchEvent(new Event('blur'))")),
    ]:
        page.hold(key)
        page.until(lambda: held(ada))
        assert held(ada) and held(ada) and held(ada)
        let_go()
        page.settle()
        assert not held(ada)


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_on_a_phone_buttons_are_held_together_and_swipes_and_taps_work(arcade, browser, size):
    ada = arcade.create("invaders", role="watch")
    page = browser(f"/room/{ada.room}?play", size)
    page.fingers("touchStart", page.find("left"), page.find("fire"))
    page.until(lambda: held(ada))
    page.until(lambda: ada.step(10) or ada.view["scores"][0] > 0)
    page.fingers("touchEnd")
    assert page.run("return document.documentElement.scrollWidth") == size["width"]

    ada = arcade.create("snake", role="watch")
    page.open(f"/room/{ada.room}?play").shows("you play").settle()
    page.stroke(*({"x": size["width"] / 2, "y": y} for y in (200, 170, 140)))
    page.until(lambda: ada.step() or ada.state["snakes"][0]["heading"] == "up")

    ada = arcade.create("fifteen", role="watch", options={"tiles": ONE_MOVE_LEFT})
    page.open(f"/room/{ada.room}?play").shows("you play").settle()
    box = page.run("return document.querySelector('canvas').getBoundingClientRect().toJSON()")
    page.stroke({"x": box["x"] + box["width"] * 0.85, "y": box["y"] + box["height"] * 0.85})
    page.shows("YOU WIN")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_the_board_is_in_its_place_from_the_first_frame(arcade, browser, size):
    ada = arcade.create("fifteen", role="watch")
    page = browser("/", size)
    page.devtools("Page.addScriptToEvaluateOnNewDocument", source=NOTE_PLACES)
    page.open(f"/room/{ada.room}?play").shows("you play")
    assert max(page.run("return offCentre")) < 1


def test_a_key_that_follows_a_dialog_at_once_is_not_lost(arcade, browser):
    ada = arcade.create("snake")
    page = browser(f"/room/{ada.room}").click("Share").shows("Copy")
    page.run(CLOSE_AND_PRESS, "f")
    page.shows("you play")


@in_both_browsers
def test_the_password_is_asked_for_and_a_restart_gives_the_seat_back(arcade, browser):
    arcade.start_guarded(b"sesame\n")
    page = browser("/", scheme="https").shows("has a password").type("no", Keys.ENTER)
    page.shows("is wrong").type("sesame", Keys.ENTER).shows("Daily")
    room = room_of(page.type(Keys.ENTER).shows("READY"))
    arcade.server.stop()
    page.shows("Reconnecting")
    arcade.start("--password-file", arcade.folder / "password", port=arcade.server.port)
    page.hides("Reconnecting").shows(room, "you play")


@in_both_browsers
def test_a_code_makes_the_browser_the_same_person_who_replays_races_and_shares(arcade, browser):
    ada = arcade.peer("ada")
    run = lose_at_snake(ada, rules=2)["run"]
    code = ada.ok("code", token=ada.hello["token"])["code"]
    page = browser("/").click("Pick a name").type(Keys.TAB, Keys.TAB, "wrong", Keys.ENTER)
    page.shows("no such code").run("document.activeElement.select()")
    page.type(code, Keys.ENTER).shows("You are ada").type("r").shows("daily streak")
    page.click("Race").shows("a race against ada's ghost")
    page.driver.back()
    page.shows("daily streak").click("Watch").shows("replay")
    assert page.path == f"/run/{run}"

    page.open(f"/run/{run}?at=4").shows("END OF THE RUN").type(Keys.UP, Keys.HOME).shows("0:00 /")
    page.click("Share").shows("at 0:00")
    link = page.run("return document.querySelector('dialog input').value")
    assert link == f"http://{arcade.server.address}/run/{run}?tick=0"
    page.type(Keys.ESCAPE).hides("Copy").type("f").shows("you play").type("r").shows("GAME OVER")
    page.open(f"/run/{run}").click("Branches").shows("Where others took over")


@in_both_browsers
def test_the_owner_runs_a_party_by_keyboard_alone(arcade, browser):
    page = browser("/").shows("Daily").type("p").shows("READY")
    bob = arcade.join(room_of(page), role="play")
    page.shows("bob").type("m").shows("Menu")

    def choose(text):
        focused = "return document.activeElement.closest('button, label')?.textContent ?? ''"
        page.until(lambda: page.run(focused).startswith(text) or not page.type(Keys.TAB))
        return page

    choose("Another game").type(Keys.ENTER)
    choose("Slasher").type(Keys.ENTER).hides("Next game").type("m").shows("Others")
    choose("Others").type(Keys.END).shows("Each vote").type(Keys.ESCAPE).hides("Others")
    bob.event("room", game="slasher", control="vote")
    page.type("m")
    choose("People").type(Keys.ENTER)
    choose("Kick").type(Keys.ENTER).shows("Let back in")
    bob.event("left")
    controls = "[...document.querySelectorAll('a, button, input, select')]"
    is_unnamed = "(each) => !each.ariaLabel && !each.textContent && !each.labels?.length"
    assert page.run(f"return {controls}.filter({is_unnamed})") == []


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_tv_shows_demos_until_someone_plays_and_fills_the_screen(arcade, browser, size):
    page = browser("/tv", size).shows("demo-")
    arcade.create("invaders", room="friday", clock="timer").press("space")
    page.shows("Invaders · friday · ada")
    pixels = page.run("return document.querySelector('canvas').width")
    assert pixels >= 0.95 * size["width"] * size["deviceScaleFactor"]
    assert page.run("return document.querySelector('button:not(.sound), a, input')") is None
