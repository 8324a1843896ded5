"""The page when people do the unplanned, alone and beside a terminal."""
import signal

import pytest
from selenium.webdriver.common.keys import Keys

from browser import PHONE
from party import party, places, play_round
from terminal import ENTER, UP, output_of, start
from test_client_continuing_and_racing import begin_puzzle
from web_wire import get
from wire import ONE_MOVE_LEFT, wait_for


def test_a_party_comes_through_renames_reloads_a_dead_host_and_a_restart(arcade, browser, terminal):
    words = "play snake --seats 2 --room friday --name ada -o speed=20".split()
    host = terminal(*words).shows("READY")
    page = (
        browser("/room/friday?play", PHONE)
        .click("Close")
        .shows("you play seat 2", "waiting for ada to start")
    )
    host.type(UP).shows("guest wins round 1")
    page.shows("YOU WIN!").click("Pick a name").type("zoe", Keys.ENTER).shows("zoe wins round 1")
    host.type("m").click("Name").type("eve", ENTER).shows("you are now eve")
    page.driver.refresh()
    page.shows("YOU WIN!", "zoe 1", "waiting for eve to start the next round")

    arcade.restart(crash=False)
    host.shows("connected again", "press enter for the next round").type(ENTER).shows("round 2")
    host.type(UP).shows("zoe wins round 2")
    host.process.kill()
    page.shows("eve has lost the connection").click("Next round").shows("round 3")
    page.click("up").shows("ROUND OVER", "zoe 2")

    host = terminal("join", "friday", "--name", "eve").shows("you play seat 1", "next round")
    host.type(ENTER).shows("▼ YOU").type(UP).shows("zoe wins the match")
    page.shows("YOU ARE THE CHAMPION")
    assert "YOU ARE THE" not in host.text


def test_a_new_name_closes_its_own_dialog_without_waiting_for_the_disk(arcade, browser):
    page = browser("/").shows("Daily")
    with arcade.server.database() as database:
        database.execute("BEGIN IMMEDIATE")
        page.click("Pick a name").type("zoe", Keys.ENTER).shows("You are zoe")
        assert "Use this name" not in page.text
        page.click("zoe").shows("Use this name")
    page.click("Show my code").shows("Whoever has it can be you")


def test_a_reload_keeps_go_again_and_arrows_do_not_rewind_a_paused_game(arcade, browser):
    page = browser("/").shows("Daily").type(Keys.ENTER).shows("READY").type(Keys.UP)
    page.until(lambda: page.state("state.frame.tick") > 2).driver.refresh()
    page.shows("PAUSE").type(Keys.LEFT, Keys.LEFT, Keys.HOME, "i", "hi", Keys.ENTER).shows("hi")
    assert page.state("state.frame.length - state.frame.tick") == 0
    page.click("Resume").shows("GAME OVER").driver.refresh()
    assert "paused" not in page.shows("GAME OVER", "Go again").text


def test_a_game_played_alone_pauses_while_it_asks(arcade, browser):
    page = browser("/").shows("Daily").type("d").shows("one attempt").type(Keys.RIGHT)
    page.until(lambda: page.state("state.frame.tick") > 0).type("f").shows("Take over a copy?")
    page.shows("PAUSE").type(Keys.ESCAPE).hides("PAUSE")
    assert page.state("state.frame.marks") == ["daily"]


@pytest.mark.parametrize("way", ["q", Keys.ESCAPE, "back"])
def test_leaving_a_place_in_line_asks_first(arcade, browser, way):
    ada, _ = party(arcade, "bob")
    page = browser("/").click("ada, bob").click("Join in").click("Close").shows("next in line")
    leave = page.driver.back if way == "back" else lambda: page.type(way)
    leave()
    page.shows("give up your place in line?").click("Cancel").until(lambda: "friday" in page.path)
    assert places(ada)["guest"] == (None, 1)
    leave()
    page.click("Yes").shows("With friends")
    assert "guest" not in places(ada)


def test_a_watcher_is_not_told_that_they_win(arcade, browser):
    ada = arcade.create("fifteen", room="here", options={"tiles": ONE_MOVE_LEFT})
    page = browser("/room/here").shows("you watch")
    ada.press("left")
    assert "YOU WIN" not in page.shows("ada wins").text and "Go again" not in page.text


def test_a_party_ends_with_its_standings(arcade, browser):
    ada, _ = party(arcade, "bob")
    page = browser("/room/friday").shows("you watch")
    play_round(ada, ada)
    page.click("Standings").shows("People", "seat 2")


def test_a_kicked_big_screen_moves_on(arcade, browser):
    (ada,) = party(arcade)
    page = browser("/tv").shows("friday")
    ada.ok("kick", name="guest")
    page.shows("demo-").hides("friday")


def test_the_plain_link_in_a_new_tab_gives_a_kept_seat_back(arcade, browser):
    party(arcade)
    page = browser("/room/friday?play").take_name().shows("you play seat 2")
    page.driver.switch_to.new_window("tab")
    page.driver.switch_to.window(page.driver.window_handles[0])
    page.driver.close()
    page.driver.switch_to.window(page.driver.window_handles[0])
    page.open("/room/friday").shows("you play seat 2")


def test_a_double_tap_kicks_one_person(arcade, browser):
    page = browser("/").shows("Daily").type("p").shows("READY")
    room = page.path.split("/")[2]
    _, cy = (arcade.join(room, name) for name in ("bob", "cy"))
    page.type("m").click("People").shows("cy")
    page.double_click("Kick").shows("kicked").settle()
    assert len(page.state("import('/link/link.js').then(({ask}) => ask('people'))")["kicked"]) == 1
    cy.event("left")
    cy.ok("rename", name="cyril")
    page.click("Let back in").hides("kicked")
    cy.ok("join", room=room)


def test_a_second_click_on_the_way_out_leaves_once(arcade, browser):
    page = browser("/").shows("Daily")
    # A request for a thumbnail that followed the one to play would be refused as a conflict too.
    games = len(arcade.peer().ok("games")["games"])
    wait_for(lambda: page.run("return document.querySelectorAll('.cards canvas').length") == games)
    page.type("p").shows("READY")
    arcade.server.process.send_signal(signal.SIGSTOP)
    page.click("Back to the lobby").click("Back to the lobby")
    arcade.server.process.send_signal(signal.SIGCONT)
    page.shows("Daily").settle()
    assert b'refusals_total{code="conflict"} 0' in get(arcade.connect(), "/metrics").body


def test_only_the_notice_says_who_is_next_and_never_someone_who_has_gone(arcade, browser):
    ada, bob, cy, _ = party(arcade, "bob", "cy", "di", rotate="losers")
    page = browser("/room/friday").shows("you watch")
    play_round(ada, bob)
    cy.close()
    page.shows("next up: di")
    assert "next" not in page.run("return document.querySelector('aside .people').textContent")


def test_either_client_locks_a_room_and_both_lobbies_show_it(arcade, browser, terminal):
    host = terminal("play", "snake", "--room", "friday").shows("READY")
    host.type("m").click("People").shows("l lock").type("l").shows(": locked")
    page = browser("/", PHONE).shows("friday · locked")
    terminal().shows("friday").click("friday").shows(",locked")
    assert arcade.peer("eve").refusal("join", room="friday") == "denied"

    page.type("p").shows("READY").click("Menu").click("People").shows("Lock room")
    page.run("document.querySelector('dialog input[type=checkbox]').click()")
    watcher = arcade.peer("watcher")
    page.until(lambda: sum(room["locked"] for room in watcher.ok("rooms")["rooms"]) == 2)


def test_both_clients_list_a_continued_game_as_unfinished(arcade, browser, terminal):
    def runs(*flags):
        return output_of(start(arcade.environment(), "runs", *flags))

    assert begin_puzzle(terminal).type("q").exit_code() == 0
    terminal("continue").shows("PAUSE")
    wait_for(lambda: '"unfinished"' not in runs("--json"))
    assert "unfinished" in runs()

    page = browser("/", PHONE).shows("Daily")
    token = page.run("return import('/link/secrets.js').then(({recall}) => recall('token'))")
    twin = arcade.peer(token=token)
    twin.ok("create", game="snake", clock="lockstep")
    twin.step(2)
    twin.ok("continue", run=twin.ok("leave", keep=True)["run"])
    wait_for(lambda: "unfinished" not in twin.ok("runs")["runs"][0])
    page.open("/?scores=snake&board=mine").shows("unfinished")
