"""The call when someone's turn comes, and the page's sound."""
from browser import PHONE
from cup import cup, finish_round
from party import party, play_round
from wire import BUILD

# Counts the notes that are begun, and stands in for what a headless browser lacks.
SPY = """
window.spied = {notes: 0, locks: 0, buzzes: 0};
const {start} = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { spied.notes++; start.call(this, at); };
navigator.vibrate = () => spied.buzzes++;
navigator.wakeLock.request = async () =>
  (spied.locks++, {released: false, release: () => spied.locks--});
window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
};
"""


def calls(peer):
    return [call["text"] for call in peer.sync().heard("call")]


def test_whoever_leaves_the_queue_for_a_seat_is_called_once(arcade):
    arcade.start()
    ada, bob, cy = party(arcade, "bob", "cy", rotate="losers")
    play_round(ada, bob)
    ada.ok("restart", fresh=True)
    assert [calls(each) for each in (ada, bob, cy)] == [[], [], ["Your turn"]]
    again = arcade.again(cy)
    assert again.sync().event("you")["seat"] == 1 and calls(again) == []


def test_a_cup_calls_its_players_and_then_its_finalists_but_not_whoever_starts_it(arcade):
    arcade.start()
    host, *others = cup(arcade, 5, final=True)
    watcher = arcade.join("friday", "eve")
    host.ok("start")
    assert [calls(each) for each in (host, watcher)] == [[], []]
    finish_round(host, "break")
    host.ok("start")
    for each in others:
        is_finalist = each.sync().event("you")["seat"] is not None
        assert calls(each) == ["The round begins"] + ["The final begins"] * is_finalist
    assert any(len(calls(each)) == 1 for each in others)


def test_a_move_calls_the_other_side_and_a_pause_calls_nobody(arcade):
    arcade.start(program=BUILD / "tests/template-server")
    ada = arcade.create("nim", seats=2, clock="timer")
    bob = arcade.join(ada.room, role="play")
    ada.press("1"), ada.ok("freeze"), ada.ok("resume")
    assert (calls(ada), calls(bob)) == ([], ["Your move"])
    bob.press("2")
    assert (calls(ada), calls(bob)) == (["Your move"], ["Your move"])


def test_the_terminal_rings_when_its_turn_comes(arcade, terminal):
    arcade.start()
    ada, bob = party(arcade, "bob")
    cy = terminal("join", "friday", "--name", "cy")
    ada.until(lambda: ada.event("room").get("queue") == ["cy"])
    rung = cy.shows("Snake").output.count(b"\a")
    bob.ok("leave")
    assert cy.shows("your wait is over").output.count(b"\a") == rung + 1


def spy_on(page, path):
    page.devtools("Page.addScriptToEvaluateOnNewDocument", source=SPY)
    return page.open(path)


def spied(page, what):
    return page.settle().run(f"return spied.{what}")


def test_a_phone_is_called_in_a_hidden_tab_and_stays_awake_while_it_plays(arcade, browser):
    arcade.start()
    ada, bob = party(arcade, "bob")
    page = spy_on(browser("/", PHONE), "/room/friday?play").take_name()
    page.until(lambda: spied(page, "locks") == 1).run("hide(true)")
    assert spied(page, "locks") == 0
    bob.ok("leave")
    page.until(lambda: page.driver.title == "● Your turn · Snake · Arcade")
    assert (spied(page, "notes"), spied(page, "buzzes")) == (5, 1)
    page.run("hide(false)")
    assert spied(page, "locks") == 1 and page.driver.title == "Snake · Arcade"
    page.click("Back to the lobby").until(lambda: spied(page, "locks") == 0)


def test_the_big_screen_sounds_each_cue_once_and_remembers_its_mute(arcade, browser):
    arcade.start()
    ada = arcade.create("fifteen", options={"tiles": "8,6,7,2,5,4,3,0,1"}, clock="timer")
    ada.press("left")
    page = spy_on(browser("/", stores=False), "/tv?follow=ada").shows("15 Puzzle", "for sound")

    def notes_for(key):
        before = spied(page, "notes")
        ada.press(key)
        page.until(lambda: page.state("state.frame.tick") == ada.view["tick"])
        return spied(page, "notes") - before

    page.type("v").hides("for sound")
    assert (spied(page, "notes"), spied(page, "locks")) == (0, 1)
    assert notes_for("right") == 1
    ada.ok("seek", tick=1)
    page.until(lambda: page.settle().state("state.frame.tick") == 1).settle()
    ada.ok("seek", tick=2), ada.ok("resume")
    assert spied(page, "notes") == 1
    page.click("Mute").find("Turn the sound on")
    page.driver.refresh()
    page.shows("15 Puzzle").find("Turn the sound on")
    assert notes_for("left") == 0
