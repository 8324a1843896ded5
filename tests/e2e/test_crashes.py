"""Crashes, restarts, and disks that fail."""
import os
import random
import resource
import shutil
import sqlite3
import subprocess
import threading
import time

import pytest

from cup import column, reach
from party import play_round
from wire import DEADLINE, ROOT, SERVER, lose_at_snake, wait_for

RELEASED = ROOT / "tests/released"
KILLS = 25
ENDLESS = {"clock": "timer", "options": {"wrap": True, "speed": 30}}


def start_refused(data):
    result = subprocess.run(
        [SERVER, "--listen", "127.0.0.1:0", "--data", data],
        capture_output=True,
        text=True,
        timeout=DEADLINE,
    )
    assert (result.returncode, result.stdout) == (1, "")
    return result.stderr.splitlines()[-1]


@pytest.mark.parametrize("crash", [True, False])
def test_a_room_comes_back_as_it_was(arcade, crash):
    ada = arcade.create("snake", seats=2, control="vote", private=True)
    bob = arcade.join(ada.room, role="play", bot=True)
    eve = arcade.join(ada.room, "eve")
    ada.ok("kick", name="eve")
    ada.step(6)
    ada.ok("seek", tick=2)
    ada.ok("resume")
    bob.press("down")
    ada.step(3)
    ada.ok("seek", tick=4)
    before = ada.view, ada.state, ada.screen
    if crash:
        wait_for(lambda: arcade.server.ask("SELECT 1 FROM room_histories WHERE shown_tick = 4"))
    arcade.restart(crash=crash)

    bob, ada = arcade.again(bob), arcade.again(ada)
    assert (bob.hello["seat"], ada.hello["seat"], ada.event("you")["owner"]) == (1, 0, True)
    assert (ada.state, ada.screen) == before[1:]
    for field in ("tick", "length", "mode", "marks"):
        assert ada.view[field] == before[0][field]
    assert ada.event("room", control="vote", clock="lockstep", private=True)
    assert arcade.again(eve).refusal("join", room=ada.hello["room"]) == "denied"
    ada.ok("resume")
    ada.step(1000)
    assert ada.event("saved") == bob.event("saved")


def test_closed_rooms_stay_closed_and_a_new_run_replaces_the_last(arcade):
    ada, bob = arcade.create("snake"), arcade.create("snake", "bob")
    ada.step(5)
    wait_for(lambda: len(arcade.server.ask("SELECT id FROM rooms")) == 2)
    bob.ok("leave")
    ada.ok("restart", fresh=True)
    ada.step(2)
    arcade.restart("--no-demo", crash=False)
    again = arcade.again(ada)
    assert (again.state, again.view["length"]) == (ada.state, 2)
    assert again.ok("rooms")["total"] == 1


def finish_runs_until_cut_off(peer, saved):
    try:
        while True:
            run = lose_at_snake(peer)["run"]
            saved[run] = peer.view["tick"]
    except (EOFError, OSError):
        pass


def test_nothing_is_lost_to_kills_at_random_moments(arcade):
    seed = random.randrange(1 << 32)
    print("seed", seed)
    chance = random.Random(seed)
    ada, bot = arcade.create("snake", **ENDLESS), arcade.peer("bot")
    ada.press("space")
    saved = {}
    wait_for(lambda: arcade.server.ask("SELECT 1 FROM room_people"))
    for _ in range(KILLS):
        bot = arcade.peer("bot", token=bot.hello["token"])
        worker = threading.Thread(target=finish_runs_until_cut_off, args=(bot, saved))
        worker.start()
        ada.ok("resume")
        end = time.monotonic() + chance.choice([0.1, 0.3, 1.5, 4]) * chance.random()
        ada.until(lambda: time.monotonic() > end)
        reached = ada.sync().view["tick"]
        arcade.restart()
        worker.join()
        ada = arcade.again(ada)
        assert ada.hello["seat"] == 0
        assert ada.view["phase"] == ("paused" if ada.view["tick"] else "ready")
        assert ada.view["tick"] >= reached - 2 * 30
    stored = dict(arcade.server.ask("SELECT id, length FROM runs"))
    assert saved and saved.items() <= stored.items()
    assert ada.ok("download", run=list(saved)[-1])


def test_a_full_disk_leaves_games_running_and_says_so(arcade):
    ada, bob = arcade.peer(), arcade.create("snake", "bob", **ENDLESS)
    first = lose_at_snake(ada)["run"]
    limit = resource.prlimit(arcade.server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(arcade.server.process.pid, resource.RLIMIT_FSIZE, (2048, limit[1]))
    bob.press("space")
    assert "disk" in lose_at_snake(ada)["error"]
    assert ada.refusal("save") == "storage"
    bob.until(lambda: bob.view["tick"] > 40)
    bob.ok("freeze")
    arcade.server.logs("nothing is saved")

    resource.prlimit(arcade.server.process.pid, resource.RLIMIT_FSIZE, limit)
    second = ada.ok("save")["run"]
    assert {row["run"] for row in ada.ok("scores", game="snake", board="bot")["runs"]} == {
        first,
        second,
    }
    query = f"SELECT 1 FROM room_histories WHERE shown_tick = {bob.view['tick']}"
    wait_for(lambda: arcade.server.ask(query))
    arcade.restart()
    assert arcade.again(bob).state == bob.state


def without_roots_powers():
    """Root writes where it likes, unless it gives up that right."""
    if os.geteuid() != 0:
        return []
    prefix = ["setpriv", "--bounding-set=-dac_override"]
    if subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("root can't give up its right to write here")
    return prefix


@pytest.mark.parametrize("before", ["nothing", "stop", "crash"])
def test_a_read_only_folder_still_plays_and_shows_what_it_has(arcade, tmp_path, before):
    runs = [lose_at_snake(arcade.peer())["run"]] if before != "nothing" else []
    if runs:
        arcade.server.kill() if before == "crash" else arcade.server.stop()
    data = tmp_path / "data"
    data.mkdir(exist_ok=True)
    for path in [*data.iterdir(), data]:
        path.chmod(0o500)
    arcade.start(prefix=without_roots_powers())
    bob = arcade.peer("bob")
    assert "read-only" in lose_at_snake(bob)["error"]
    if runs:
        assert [row["run"] for row in bob.ok("scores", game="snake", board="bot")["runs"]] == runs
    for path in [*data.iterdir(), data]:
        path.chmod(0o700)
    assert "run" in lose_at_snake(bob)


def make_newer(path):
    with sqlite3.connect(path) as database:
        database.execute("PRAGMA user_version = 99")
    database.close()


def make_foreign(path):
    path.unlink()
    with sqlite3.connect(path) as database:
        database.execute("CREATE TABLE recipes (name)")
    database.close()


def overwrite_a_page(path):
    with open(path, "r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    "harm, named",
    [
        (make_newer, "newer"),
        (make_foreign, "not an arcade database"),
        (overwrite_a_page, "damaged"),
        (lambda path: os.truncate(path, 10000), "damaged"),
        (lambda path: path.write_text("not a database\n" * 100), "damaged"),
    ],
)
def test_a_database_that_is_not_right_is_refused_untouched(arcade, harm, named):
    lose_at_snake(arcade.peer())
    arcade.server.stop()
    path = arcade.server.data / "arcade.db"
    harm(path)
    before = path.read_bytes()
    message = start_refused(arcade.server.data)
    assert named in message and str(path) in message
    assert path.read_bytes() == before and not list(path.parent.glob("arcade.db-*"))


def test_a_damaged_run_is_an_error_and_no_more(arcade):
    ada = arcade.peer()
    run = lose_at_snake(ada)["run"]
    for inputs in (b"\x05\xff\xff\xff\x7f", b"\xff", b"\xff\xff\x7f\x00", b""):
        with arcade.server.database() as database:
            database.execute("UPDATE runs SET inputs = ?", (inputs,))
        assert ada.refusal("open", run=run) == "storage"
    assert "run" in lose_at_snake(ada)


def test_a_second_server_on_the_folder_is_refused(arcade):
    assert f"process {arcade.server.process.pid}" in start_refused(arcade.server.data)
    assert "run" in lose_at_snake(arcade.peer())


def test_a_version_1_database_opens_whole(arcade, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED / "version-1.db", tmp_path / "data/arcade.db")
    token, ticket = (RELEASED / "version-1.secrets").read_text().split()
    assert arcade.peer("ada").hello["name"] == "ada2"
    ada = arcade.peer(token=token, ticket=ticket)
    assert (ada.hello["room"], ada.view["tick"], ada.view["mode"]) == ("friday", 9, "frozen")
    rows = ada.ok("runs")["runs"]
    assert len({row["game"] for row in rows}) == 5
    for row in rows:
        replay = (RELEASED / f"{row['game']}-1.replay").read_text()
        assert ada.ok("download", run=row["run"])["replay"] == replay
        assert row in ada.ok("scores", game=row["game"], rules=1, board="bot")["runs"]


def test_a_version_2_database_opens_whole(arcade, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED / "version-2.db", tmp_path / "data/arcade.db")
    token, ticket, code = (RELEASED / "version-2.secrets").read_text().split()
    assert arcade.peer(code=code).hello["token"] == token
    ada = arcade.peer(token=token, ticket=ticket)
    assert (ada.hello["room"], ada.view["tick"], ada.view["mode"]) == ("friday", 1050, "frozen")
    ada.event("room", rules=2, autopilot="easy")
    duel, ranked = sorted(ada.ok("runs")["runs"], key=lambda row: -row["length"])
    assert (
        ada.ok("download", run=duel["run"])["replay"] == (RELEASED / "snake-2.replay").read_text()
    )
    assert ada.ok("scores", game="snake", rules=2, board="bot", per_person=True)["runs"] == [ranked]


def open_sample(arcade, sample):
    """Returns the lines of its secrets."""
    (arcade.folder / "data").mkdir()
    shutil.copy(RELEASED / f"version-{sample}.db", arcade.folder / "data/arcade.db")
    return (RELEASED / f"version-{sample}.secrets").read_text().splitlines()


@pytest.mark.parametrize(
    "sample, names", [("2-party", ("bob", "ed")), ("3", ("zoe", "flo")), ("4", ("zoe", "flo"))]
)
def test_a_released_party_opens_with_its_tally_queue_mutes_and_kicks(arcade, sample, names):
    *places, code = open_sample(arcade, sample)
    leader, scorer = names
    ada, bob, cy, di = (
        arcade.peer(name, token=place.split()[0], ticket=place.split()[1])
        for name, place in zip(("ada", leader, "cy", "di"), places)
    )
    assert ada.event("room")["match"]["wins"] == {leader: 2, "ada": 1}
    assert (ada.view["phase"], cy.event("you")["place"]) == ("over", 1)
    assert cy.refusal("say", text="hi") == di.refusal("join", room="friday") == "denied"
    bob.ok("rename", name="winner")
    assert play_round(ada, ada)["champion"] == "winner"

    returning = arcade.connect()
    assert returning.ok("hello", protocol=1, code=code)["name"] == scorer
    returning.ok("rename", name="scorer")
    assert ada.ok("scores", game="snake", rules=2, board="bot")["runs"][0]["names"] == ["scorer"]


def test_version_4_opens_with_its_lock_its_ban_and_a_game_that_can_rank(arcade):
    code = open_sample(arcade, "4")[-1]
    flo = arcade.connect()
    flo.ok("hello", protocol=1, code=code)
    assert "locked" in flo.ask("join", room="friday")["message"]
    assert arcade.server.admin("unban", "pest").returncode == 0
    waiting, ended = flo.ok("runs")["runs"]
    assert "wasn't on a timer" in ended["why"]
    flo.ok("continue", run=waiting["run"])
    assert flo.view["board"] == "solo"


def test_a_private_room_that_comes_back_damaged_stays_out_of_the_log(arcade):
    ada, bob = (arcade.create("snake", name, private=True) for name in ("ada", "bob"))
    ada.step(5)
    arcade.server.stop()
    with arcade.server.database() as database:
        database.execute("UPDATE room_histories SET inputs = x'ff'")
        database.execute(
            "UPDATE rooms SET about = replace(about, 'snake', 'gone') WHERE about LIKE ?",
            [f"%{bob.room}%"],
        )
    server = arcade.start()
    assert arcade.again(ada).view["length"] == 0
    log = server.logs("only as far as tick 0", "there is no game 'gone'")
    assert ada.room not in log and bob.room not in log


def test_stored_names_that_now_count_as_one_stay_with_their_holders(arcade):
    spellings = ["Zo\u00eb", "Zoe\u0308"]
    peers = [arcade.peer(name) for name in ("ada", "bob")]
    for peer in peers:
        lose_at_snake(peer)
    arcade.server.stop()
    with arcade.server.database() as database:
        for old, new in zip(("ada", "bob"), spellings):
            database.execute("UPDATE held_names SET name = ? WHERE name = ?", (new, old))
    arcade.start()
    for peer, name in zip(peers, spellings):
        assert arcade.peer(name).hello["name"][-1].isdigit()
        assert arcade.peer(name, token=peer.hello["token"]).hello["name"] == name


def test_a_version_1_database_opens_where_it_cannot_be_migrated(arcade, tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    shutil.copy(RELEASED / "version-1.db", data / "arcade.db")
    for path in (data / "arcade.db", data):
        path.chmod(0o500)
    arcade.start(prefix=without_roots_powers())
    token, ticket = (RELEASED / "version-1.secrets").read_text().split()
    ada = arcade.peer(token=token, ticket=ticket)
    row = ada.ok("scores", game="snake", rules=1, board="bot")["runs"][0]
    assert (ada.view["tick"], row["rules"]) == (9, 1)
    assert ada.ok("download", run=row["run"])["replay"] == (RELEASED / "snake-1.replay").read_text()


def test_a_stored_cup_comes_back_with_its_points_and_plays_its_round_again(arcade):
    secrets = [line.split() for line in open_sample(arcade, "4-cup")]
    host = arcade.peer("p0", token=secrets[0][0], ticket=secrets[0][1])
    assert column(host, "points") == {"p1": 3, "p0": 1, "p2": 1}
    arcade.peer("dee").ok("open", run=column(host, "run")["p1"])
    host.ok("start")
    assert reach(host, "round")["title"] == "Round 2 of 2"
