"""What is said to be kept is kept, at its own player's expense, and gives nothing away."""
import json
import shutil

import pytest

from wire import Server, lose_at_snake, wait_for

HOME, AFAR = "192.0.2.7", "198.51.100.9"
SMALL_DISK = ("--no-rate-limits", "--max-disk", "1M")
ENDLESS = {"game": "snake", "clock": "lockstep", "view": "state", "options": {"wrap": True}}


def fill(peer):
    """Stores ranked runs until one is refused, and returns them."""
    runs = []
    while "error" not in (saved := lose_at_snake(peer, view="state")):
        runs.append(saved["run"])
    return runs


def disk_bytes(arcade):
    return arcade.server.ask("SELECT total(charged) FROM runs")[0][0]


def test_players_who_leave_together_near_their_share_are_told_the_truth(arcade):
    arcade.start(*SMALL_DISK)
    players = [arcade.peer(f"p{number}", address=HOME) for number in range(8)]
    for player in players:
        player.ok("create", **ENDLESS)
        player.step(50)
    runs = []
    for name in ("f1", "f2", "f3"):
        runs += fill(arcade.peer(name, address=HOME))
    for run in runs[:4]:
        assert arcade.server.admin("remove", run).returncode == 0
    for player in players:
        player.send("leave", id=0, keep=True)
    replies = [player.reply() for player in players]
    assert {reply.get("code") for reply in replies} == {None, "limit"}
    for player, reply in zip(players, replies):
        if reply["type"] == "ok":
            player.ok("continue", run=reply["run"])
        assert player.sync().view["length"] == 50


@pytest.mark.parametrize("crash", [False, True])
def test_a_game_is_kept_after_a_restart_though_a_watcher_stays(arcade, crash):
    ada = arcade.peer()
    room = ada.ok("create", **ENDLESS)["room"]
    ada.step(20)
    wait_for(lambda: arcade.server.ask("SELECT 1 FROM room_histories WHERE shown_tick = 20"))
    arcade.restart(crash=crash)
    ada = arcade.again(ada)
    arcade.join(room)
    ada.ok("create", game="fifteen")
    assert ada.ok("unfinished")["stored"]["length"] == 20


def test_someone_who_stays_behind_plays_on_their_own_share(arcade):
    arcade.start(*SMALL_DISK)
    ada, eve = arcade.peer(address=HOME), arcade.peer("eve", address=AFAR)
    room = ada.ok("create", game="snake", clock="lockstep", control="shared")["room"]
    eve.ok("join", room=room, role="play", view="state")
    ada.ok("leave")
    while "error" not in (eve.heard("saved") or [{}])[-1]:
        eve.events.clear()
        eve.ok("restart", fresh=True), eve.step(1000), eve.event("saved")
    assert "run" in lose_at_snake(ada)


def test_the_host_deletes_runs_and_their_space_comes_back(arcade):
    arcade.start(*SMALL_DISK)
    ada, bobs = arcade.peer(), lose_at_snake(arcade.peer("bob"))["run"]
    before = disk_bytes(arcade)
    runs = fill(ada)
    assert arcade.server.admin("delete", runs[0]).stdout == "deleted 1 run\n"
    assert ada.refusal("open", run=runs[0]) == "not_found"
    assert f"no run '{runs[0]}'" in arcade.server.admin("delete", runs[0]).stderr
    assert (
        arcade.server.admin("delete", "--name", "ADA").stdout == f"deleted {len(runs) - 1} runs\n"
    )
    assert disk_bytes(arcade) == before
    assert [row["run"] for row in ada.ok("scores", game="snake", board="bot")["runs"]] == [bobs]
    assert len(fill(ada)) >= len(runs) - 1


def test_saving_a_fork_gives_no_rights_over_it_or_its_private_parent(arcade):
    ada, eve = arcade.peer(), arcade.peer("eve")
    ada.ok("create", private=True, **ENDLESS), ada.step(200)
    secret = ada.ok("save")["run"]
    ada.ok("seek", tick=5), ada.ok("fork"), ada.ok("resume"), ada.step(3)
    shared = ada.ok("save")["run"]
    eve.ok("open", run=shared), eve.ok("save"), eve.ok("open", run=shared)
    assert eve.ok("runs")["total"] == 0 and eve.refusal("continue", run=shared) == "denied"
    eve.ok("join", room=ada.ok("open", run=shared)["room"])
    assert secret in json.dumps(ada.heard("room")) and secret not in json.dumps(eve.events)


def test_a_backup_replaces_no_servers_database(arcade, tmp_path):
    (tmp_path / "other").mkdir()
    other = Server(tmp_path / "other")
    arcade.servers.insert(0, other)
    arcade.start()
    database = other.data / "arcade.db"
    assert "a server's own file" in arcade.server.admin("backup", database).stderr
    other.stop()
    moved = shutil.copy(database, tmp_path / "moved.db")
    for path in (database, moved, other.data / "arcade.db-wal"):
        assert "a server's own file" in arcade.server.admin("backup", path).stderr
    assert database.read_bytes() == moved.read_bytes()
    for _ in range(2):
        assert arcade.server.admin("backup", other.data / "backup.db").returncode == 0
