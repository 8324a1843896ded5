"""Which boards are offered: by the server, in the terminal and on the page."""
import datetime

import pytest

from browser import PHONE, in_both_browsers
from terminal import ENTER, LEFT, RIGHT, TAB, output_of, start
from test_runs import lose_in_earnest
from wire import lose_at_snake

OLD = "earlier rules (v1)"
KEPT = "The earlier scores are all kept."


def newest(peer):
    return next(game["rules"] for game in peer.ok("games")["games"] if game["id"] == "snake")


def boards(peer, **fields):
    return peer.ok("boards", **{"game": "snake", **fields})


def offered(peer, **fields):
    groups = boards(peer, **fields)["groups"]
    return [(group["title"], [board["title"] for board in group["boards"]]) for group in groups]


def shown(peer, **fields):
    board = boards(peer, **fields)["shown"]
    return board["board"], board["rules"], board.get("day")


def days_ago(count):
    return str(datetime.date.today() - datetime.timedelta(count))


def daily_run(arcade, name, day, **fields):
    """A run on that day's board, by someone of that name."""
    run = lose_in_earnest(arcade.peer(name), daily=True, **fields)["run"]
    with arcade.server.database() as database:
        database.execute("UPDATE runs SET day = ? WHERE id = ?", [day, run])
        database.execute(
            "UPDATE board_bests SET day = ? WHERE run = (SELECT number FROM runs WHERE id = ?)",
            [day, run],
        )
    return run


@pytest.fixture
def old_runs(arcade):
    """As after an upgrade: olga is on the solo board of rules 1, and rob on its bot board."""
    solo = lose_in_earnest(arcade.peer("olga"), rules=1)
    return solo["run"], lose_at_snake(arcade.peer("rob"), rules=1)["run"]


def test_a_new_server_offers_the_main_board_alone(arcade):
    ada = arcade.peer()
    main = {"board": "solo", "rules": newest(ada), "title": None, "has_runs": False}
    assert boards(ada)["groups"] == [{"title": "solo", "boards": [main]}]
    assert "shown" not in boards(ada)
    empty = boards(ada, board="solo")
    assert (empty["runs"], empty["shown"]["note"]) == ([], "No runs here yet.")
    assert "instead" not in empty["shown"]
    assert offered(ada, board="crowd", rules=1) == [("solo", [None]), ("other", [f"crowd, {OLD}"])]


def test_boards_are_offered_in_groups_for_as_long_as_they_have_runs(arcade, old_runs):
    ada = arcade.peer()
    run = lose_at_snake(ada)["run"]
    assert offered(ada) == [("solo", ["current rules", OLD]), ("other", ["bot", f"bot, {OLD}"])]
    listed = ada.ok("scores", game="snake", board="bot", per_person=True)["runs"]
    assert boards(ada, board="bot")["runs"] == listed != []
    main = boards(ada, board="solo")["shown"]
    assert KEPT in main["note"] and main["instead"] == {"board": "solo", "rules": 1, "title": OLD}
    for words in (("remove", run), ("delete", old_runs[0]), ("remove", old_runs[1])):
        assert arcade.server.admin(*words).returncode == 0
    assert offered(ada) == [("solo", [None])]


def test_the_nearest_board_and_a_runs_own_are_found(arcade, old_runs):
    ada = arcade.peer()
    for board in ("bot", "crowd"):
        assert shown(ada, board=board, nearest=True) == ("bot", 1, None)
    for board in ("solo", "team", "daily"):
        assert shown(ada, board=board, nearest=True) == ("solo", newest(ada), None)
    assert shown(ada, board="team", run=old_runs[1].upper()) == ("bot", 1, None)
    for run in ("unknown", lose_at_snake(ada, private=True)["run"]):
        assert shown(ada, board="team", run=run) == ("team", newest(ada), None)
    assert shown(ada, game="fifteen", board="solo", run=old_runs[1])[0] == "solo"


def test_the_daily_board_leads_to_days_that_have_runs(arcade):
    for name, day in (("a", "2020-01-03"), ("b", "2020-01-09"), ("c", "2020-01-20")):
        daily_run(arcade, name, day)
    daily_run(arcade, "d", "2020-01-05", rules=1)
    ada = arcade.peer()

    def daily(**fields):
        return boards(ada, board="daily", today="2020-01-10", **fields)

    days = [board["day"] for board in daily()["groups"][1]["boards"]]
    assert days == ["2020-01-09", "2020-01-05"]
    today, latest, between = (
        daily(**fields)["shown"] for fields in ({}, {"nearest": True}, {"day": "2020-01-05"})
    )
    assert (today["day"], today["instead"]["day"]) == ("2020-01-10", "2020-01-09")
    assert (latest["day"], latest["day_before"]) == ("2020-01-09", "2020-01-03")
    assert "day_after" not in latest and between["day_after"] == "2020-01-09"
    assert (between["instead"]["rules"], between["instead"]["day"]) == (1, "2020-01-05")


@pytest.mark.parametrize(
    "fields",
    [{"board": "mine"}, {"rules": 99}, {"day": "now"}, {"today": "2026-02-30"}, {"run": 1}],
)
def test_a_wrong_field_is_refused(arcade, fields):
    assert arcade.peer().refusal("boards", game="snake", **fields) == "bad_request"


def test_a_relay_offers_the_same(arcade, start_nats, start_relay):
    nats = start_nats()
    arcade.start("--no-rate-limits", "--nats", nats.url)
    bob = start_relay("relay", "--nats", nats.url).peer("bob")
    run = lose_at_snake(bob, rules=1)["run"]
    assert offered(bob) == [("solo", [None]), ("other", [f"bot, {OLD}"])]
    assert boards(bob, run=run)["runs"][0]["run"] == run


def test_a_big_screen_has_the_earlier_best_until_there_is_a_new_one(arcade, old_runs):
    screen = arcade.peer("tv")
    screen.ok("join", room=arcade.create("snake").room, view="show")

    def names(field):
        return [row["name"] for event in screen.heard("director") for row in event.get(field, [])]

    screen.until(lambda: "olga" in names("earlier_best"))
    assert not names("best")
    lose_in_earnest(arcade.peer("nina"))
    screen.until(lambda: "nina" in names("best"))
    assert "earlier_best" not in screen.heard("director")[-1]


def test_the_command_labels_earlier_rules_and_names_boards_that_have_runs(arcade, old_runs):
    def printed(*flags):
        return output_of(start(arcade.environment(), "scores", "snake", *flags))

    assert printed().startswith("No runs under the current rules yet.\n\nEarlier rules (v1)\nRANK")
    assert printed("--rules", "1").startswith("RANK")
    assert printed("--board", "crowd").splitlines() == [
        "No runs on this board yet. These have some:",
        "  arcade scores snake --board solo",
        "  arcade scores snake --board bot",
    ]
    assert printed("--board", "crowd", "--json") == "[]\n"


def test_the_terminal_points_at_earlier_rules_and_races_under_them(old_runs, terminal):
    player = terminal().shows("Games").type("s").shows("[solo]", "[current rules]", KEPT, "other")
    assert not any(word in player.text for word in ("daily", "team", "crowd", "rewound"))
    player.click(f"see {OLD}").shows(f"[{OLD}]", "olga").type("r").shows("olga's ghost", OLD)
    player.type("q").shows(f"[{OLD}]", "olga").type(RIGHT).shows("[other]", f"[bot, {OLD}]", "rob")
    player.type("g").shows("15 Puzzle", "[solo]", "No runs here yet.").hides("other")


def test_the_terminal_keeps_keys_that_come_before_the_boards(arcade, old_runs, terminal):
    lose_at_snake(arcade.peer("nina"))
    games = len(arcade.peer().ok("games")["games"])
    player = terminal().shows("Games").type("s", RIGHT, "v").shows(f"[bot, {OLD}]", "rob")
    player.type(LEFT, "g" * games, "v").shows("Snake", f"[{OLD}]", "olga")


def test_the_terminal_follows_a_board_that_changes_and_a_link_that_drops(arcade, terminal):
    player = terminal("--server", arcade.server.address).shows("Games").type("s").shows("[solo]")
    run = lose_at_snake(arcade.peer("nina"))["run"]
    player.shows("other").type(RIGHT).shows("[bot]", "nina")
    arcade.restart()
    arcade.server.admin("remove", run)
    player.shows("[bot]", "No runs here yet.").type(LEFT).shows("[solo]").hides("other")


def test_the_terminal_goes_from_a_run_to_its_board_and_through_the_days(arcade, terminal):
    run = daily_run(arcade, "olga", days_ago(9), rules=1)
    daily_run(arcade, "nina", days_ago(3), rules=1)
    viewer = terminal("replay", run).shows("your attempt").type("y\r").shows("replay")
    viewer.type("\x1b[F").shows("END").type(TAB, TAB)
    viewer.shows("[daily]", f"[{OLD}]", days_ago(9), "olga")
    viewer.type("]]").shows(days_ago(3), "nina").type("[", "]", "[").shows(days_ago(9), "olga")
    player = terminal("play", "snake", "--rules", "1").shows(OLD).type(" ").shows("solo board")
    player.type(TAB).shows("[solo]", f"[{OLD}]", "(just now)").type(ENTER).shows("replay ·")


def pressed(page):
    return page.run(
        "return [...document.querySelectorAll('.scores [aria-pressed=true]')].map(b => b.innerText)"
    )


def is_on(page, *tabs):
    return page.until(lambda: pressed(page) == list(tabs))


@in_both_browsers
def test_the_page_points_at_earlier_rules_and_keeps_its_place(old_runs, browser):
    page = browser("/?scores=snake").shows(KEPT, "Other")
    assert not any(word in page.text for word in ("Daily", "Team", "Crowd", "Rewound"))
    page.click(f"See {OLD}").shows("olga").driver.refresh()
    is_on(page.shows("olga"), "Snake", "Solo", OLD.capitalize())
    page.click("Race").shows("olga's ghost", OLD).driver.back()
    is_on(page.shows("olga"), "Snake", "Solo", OLD.capitalize())
    is_on(page.click("Other").shows("rob"), "Snake", "Other", f"Bot, {OLD}")
    is_on(page.click("15 Puzzle").shows("No runs here yet."), "15 Puzzle", "Solo")
    assert "scores=fifteen&board=solo" in page.path and not page.errors()


def test_a_link_to_an_empty_board_works_and_the_page_follows_its_runs(arcade, browser):
    page = is_on(browser("/?scores=snake&board=bot", PHONE), "Snake", "Other", "Bot")
    run = lose_at_snake(arcade.peer("nina"))["run"]
    page.shows("nina")
    arcade.restart()
    arcade.server.admin("remove", run)
    is_on(page.shows("No runs here yet."), "Snake", "Other", "Bot").click("Solo").hides("Other")
    for wrong in ("board=best", "rules=99", "board=daily&day=never"):
        is_on(page.open(f"/?scores=snake&{wrong}"), "Snake", "Solo")


def test_the_page_goes_from_a_run_to_its_board_and_through_the_days(arcade, browser):
    run = daily_run(arcade, "olga", days_ago(9), rules=1)
    daily_run(arcade, "nina", days_ago(3), rules=1)
    page = browser(f"/run/{run}").shows("your attempt").click("Yes").shows("END OF")
    is_on(page.click("Menu").click("Scores"), "Snake", "Daily", OLD.capitalize())
    assert page.run("return document.querySelector('.scores input').value") == days_ago(9)
    page.click("›").shows("nina")
    page.open("/?scores=snake&board=daily").shows("No runs on this day.")
    page.click(f"See {days_ago(3)}").shows("nina").click("‹").shows("olga").driver.refresh()
    assert days_ago(9) in page.shows("olga").path
