"""A cup on the page: for its host, on a phone, for a watcher and on a big screen."""
import shutil
import subprocess

import pytest
from selenium.webdriver.common.keys import Keys

from browser import DESKTOP, PHONE, SIDEWAYS, in_both_browsers
from cup import column, finish_round
from wire import wait_for

HOSTILE = "<img src=x>"


def host_cup(arcade, *games, seconds=60, clock="lockstep", **plan):
    ada = arcade.peer("ada")
    cup = {"games": list(games), "seconds": seconds, **plan}
    ada.ok("create", room="cup", cup=cup, clock=clock, countdown=int(clock == "timer"))
    return ada


def await_stage(peer, stage):
    peer.until(lambda: peer.heard("room")[-1]["cup"]["stage"] == stage)


def lose_ticket_and_reload(page):
    page.run("addEventListener('pagehide', () => sessionStorage.clear())")
    page.driver.refresh()
    return page


@in_both_browsers
def test_one_key_hosts_a_cup_and_enter_takes_it_to_a_podium(arcade, browser):
    page = browser("/").shows("Daily").type("c").take_name().shows("You're in", "No phone can join")
    assert not page.run("return document.querySelector('.invite canvas')")
    page.click("Open to the network").shows("Anyone on this network").click("Cancel")
    arcade.join(page.path.split("/")[2], HOSTILE, "play")
    page.shows(HOSTILE, "2 players").type("o").shows("Seconds")
    page.run(
        "const inputs = [...document.querySelectorAll('dialog input')];"
        "inputs.forEach((each, i) => (each.checked = i === 1));"
        "inputs.find(({type}) => type === 'number').value = 2"
    )
    page.click("Save").shows("from 3 to 600")
    page.run("document.querySelector('dialog input[type=number]').value = 3")
    page.click("Save").shows("1 round of 3 seconds").type(Keys.ENTER).shows("Round 1 of 1")
    page.type("p", "t", "f", "n", "c", Keys.TAB).shows("CHAMPION", "Next cup")
    assert page.run("return document.querySelectorAll('.step').length") == 2
    page.click("Menu").click("Make it a party").shows("READY").click("Menu").click("Make it a cup")
    page.shows("You're in", "2 players")


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="there is no decoder")
def test_a_big_screen_keeps_a_code_in_view_that_scans(arcade, browser, tmp_path):
    arcade.start("--no-rate-limits", "--public-url", "http://arcade.example")
    ada = host_cup(arcade, "snake")
    page = browser("/tv", {**DESKTOP, "width": 1920, "height": 1080})

    def scan():
        page.driver.save_screenshot(str(tmp_path / "tv.png"))
        words = ["zbarimg", "--quiet", "--raw", tmp_path / "tv.png"]
        return subprocess.run(words, capture_output=True, text=True, timeout=20).stdout.strip()

    page.shows("Join the cup", "arcade.example/cup", "ada")
    assert scan() == "http://arcade.example/room/cup?play"
    ada.ok("start")
    page.shows("1:00", "Round 1 of 1")
    assert scan() == "http://arcade.example/room/cup?play" and page.on_board() == []


def test_a_round_takes_the_name_that_stands_in_an_unanswered_question(arcade, browser):
    ada = host_cup(arcade, "snake")
    page = browser("/room/cup?play", PHONE).shows("Who are you?")
    offered = page.run("return document.querySelector('dialog input').value")
    ada.ok("start")
    page.hides("Who are you?").shows("you play")
    wait_for(lambda: set(column(ada, "points")) == {"ada", offered})


def test_a_phone_tries_again_and_comes_back_as_a_player(arcade, browser):
    ada = host_cup(arcade, "snake")
    page = browser("/room/cup?play", PHONE).take_name().shows("You're in", "Swipe", "for ada")
    ada.ok("start")
    for size in (SIDEWAYS, PHONE):
        page.resize(size).shows("1:00", "of 2").settle()
        assert page.on_board() == page.out_of_reach() == []
    board = page.board()
    page.click("Menu").shows("Standings").click("Close")
    ada.step(300)
    assert page.shows("GAME OVER").board() == board
    lose_ticket_and_reload(page).click("Try again").hides("GAME OVER").shows("you play")


def test_a_hammering_finger_hits_nothing_in_the_break_and_a_replay_leads_back(arcade, browser):
    ada = host_cup(arcade, "invaders", "snake", seconds=3, clock="timer")
    page = browser("/room/cup?play", PHONE).take_name().shows("You're in")
    ada.ok("start")
    fire = page.find("fire")
    with page.in_a_hurry():
        page.stroke(fire)
        await_stage(ada, "break")
        ada.ok("freeze")
        page.shows("held", "NEXT: SNAKE", "in the round").stroke(page.find("Standings")).settle()
        assert "Race" not in page.text
    page.until(lambda: page.state("state.room.cup.results.every(({run}) => run)"))
    page.click("Standings").click("Watch").shows("replay").driver.refresh()
    page.click("Back to the cup").shows("ROUND 1 OVER", "in the round")
    page.click("Standings").click("Watch").shows("replay")
    ada.ok("resume")
    page.find("up")


def test_a_watcher_picks_a_board_and_joins_from_the_lobby(arcade, browser):
    ada = host_cup(arcade, "invaders")
    arcade.join("cup", "bob", "play")
    ada.ok("start")
    ada.step(5)
    page = browser("/").click("Cup of 2 players").shows("Join the cup").type("w")
    for name in ("bob", "ada"):
        page.click(name).until(lambda: page.state("state.frame.showing_name") == name)
    page.click("Follow the action").hides("Follow the action")
    page.type("q").click("Cup of 2 players").click("Join the cup").take_name().shows("you play")


def test_a_crowded_party_offers_a_cup(arcade, browser):
    page = browser("/").shows("Daily").type("p").shows("READY")
    for number in range(16):
        arcade.peer(f"p{number}").ok("join", room=page.path.split("/")[2], role="play", queue=True)
    page.click("All play: a cup").take_name().shows("17 PLAYERS")


@pytest.mark.parametrize("way", ["Watch", "Race"])
def test_the_podium_waits_for_its_only_person_to_see_a_run(arcade, browser, way):
    ada = host_cup(arcade, "invaders", seconds=3, final=False)
    page = browser("/room/cup?play").take_name().shows("You're in")
    ada.ok("start"), finish_round(ada, "podium"), ada.ok("leave")
    page.shows("Next cup").click("Standings").click(way).shows("Back to the cup")
    # The buttons move when a replay ends.
    settled = "Play from the start" if way == "Watch" else "Back to the cup"
    page.shows(settled).driver.refresh()
    page.shows(settled)
    page.click("Back to the cup").shows("CHAMPION", "Next cup")
