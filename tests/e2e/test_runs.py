"""Stored runs: boards, names, the daily challenge, and playing a run again."""
import json
import socket
import sqlite3
import time

import pytest

from wire import ONE_MOVE_LEFT, lose_at_snake


def board(peer, name="bot", game="snake", **fields):
    return peer.ok("scores", game=game, board=name, **fields)["runs"]


def lose_in_earnest(peer, **fields):
    """A game on the timer with nothing to mark it: the snake runs into the wall above."""
    peer.events.clear()
    peer.ok("create", game="snake", **fields)
    peer.press("up")
    return peer.event("saved")


def test_a_finished_run_is_told_after_its_last_frame_and_listed(arcade):
    ada = arcade.peer()
    saved = lose_in_earnest(ada)
    assert (ada.view["status"], saved["board"], saved["rank"]) == ("lost", "solo", 1)
    (row,) = ada.ok("scores", game="snake")["runs"]
    assert (row["run"], row["names"], row["marks"]) == (saved["run"], ["ada"], [])
    assert (row["scores"], row["length"]) == (ada.view["scores"], ada.view["tick"])
    assert abs(row["time"] - time.time()) < 60
    assert ada.ok("runs")["runs"] == [row]
    assert arcade.peer("bob").ok("runs")["total"] == 0


def test_boards_are_in_order_and_the_earlier_run_wins_a_tie(arcade):
    ada = arcade.peer()
    runs = []
    for _ in range(12):
        ada.events.clear()
        ada.ok("create", game="snake", clock="lockstep", role="watch")
        ada.step(100 + len(runs) % 3 * 100)
        ada.ok("join", room=ada.event("room")["room"], role="play")
        ada.step(1000)
        saved = ada.event("saved")
        runs.append((-ada.view["scores"][0], len(runs), saved["run"]))
        assert saved["rank"] == sorted(runs).index(runs[-1]) + 1
    assert [row["run"] for row in board(ada)] == [run for _, _, run in sorted(runs)]


def test_the_fewest_moves_lead_the_puzzles_board(arcade):
    ada = arcade.peer()
    for _ in range(3):
        ada.events.clear()
        ada.ok("create", game="fifteen", clock="lockstep", role="watch")
        ada.step(1000)
        ada.event("saved")
    moves = [row["scores"][0] for row in board(ada, game="fifteen")]
    assert len(moves) == 3 and moves == sorted(moves)


@pytest.mark.parametrize("fields", [{"seed": "1"}, {"private": True}, {"options": {"speed": 11}}])
def test_custom_and_private_runs_are_stored_without_a_board(arcade, fields):
    ada = arcade.peer()
    saved = lose_at_snake(ada, **fields)
    assert (saved["rank"], saved["board"], board(ada)) == (None, None, [])
    assert ada.ok("runs")["runs"][0]["run"] == saved["run"]


def test_playing_on_from_the_past_is_another_run_on_another_board(arcade):
    ada = arcade.peer()
    first = lose_in_earnest(ada)
    ada.ok("seek", tick=ada.view["tick"] - 1)
    ada.ok("resume")
    second = ada.event("saved", board="rewound")
    assert [row["run"] for row in ada.ok("runs")["runs"]] == [second["run"], first["run"]]


def test_a_crowd_is_credited_and_all_are_told_but_watchers(arcade):
    ada = arcade.create("snake", seed=None, clock="timer")
    bob, eve = arcade.join(ada.room, role="play"), arcade.join(ada.room, "eve")
    ada.press("right")
    bob.press("up")
    assert ada.event("saved") == bob.event("saved", board="crowd")
    assert board(eve, "crowd")[0]["names"] == ["ada", "bob"]
    assert not eve.heard("saved") and bob.ok("runs")["total"] == 1


def test_save_keeps_the_whole_history_once(arcade):
    ada = arcade.create("snake")
    bob = arcade.join(ada.room)
    ada.step(7)
    ada.ok("seek", tick=2)
    run = ada.ok("save")["run"]
    assert bob.ok("save")["run"] == run
    assert bob.ok("runs")["runs"] == []
    (row,) = ada.ok("runs")["runs"]
    assert (row["length"], row["status"], row["board"]) == (7, "playing", None)
    ada.ok("resume")
    assert ada.ok("save")["run"] != run


def test_a_room_that_gives_way_is_saved(arcade):
    ada = arcade.create("snake", room="friday")
    ada.step(3)
    ada.close()
    again = arcade.peer(token=ada.hello["token"])
    again.until(lambda: again.refusal("create", game="snake", room="friday") is None)
    again.until(lambda: again.ok("runs")["total"] == 1)
    assert again.ok("runs")["runs"][0]["length"] == 3


def test_a_run_plays_back_with_the_whole_time_machine(arcade):
    ada = arcade.peer()
    run = lose_at_snake(ada, view="both", options={"speed": 30})["run"]
    bob = arcade.peer("bob")
    room = bob.ok("open", run=run, view="both")["room"]
    assert (bob.view["mode"], bob.view["length"]) == ("replay", ada.view["tick"])
    assert bob.event("room")["names"] == ["ada"]
    bob.until(lambda: bob.view["status"] == "lost")
    assert (bob.screen, bob.state) == (ada.screen, ada.state)
    bob.ok("seek", tick=3)
    assert bob.view["mode"] == "frozen"
    bob.ok("resume")
    assert (bob.view["mode"], bob.view["length"]) == ("replay", ada.view["tick"])
    assert bob.refusal("step") == "conflict"
    assert bob.refusal("join", room=room, role="play") == "denied"
    assert room not in [listed["room"] for listed in bob.ok("rooms")["rooms"]]
    assert bob.ok("save")["run"] == run
    bob.ok("seek", tick=3)
    assert bob.ok("fork")["seat"] == 0
    assert bob.view["length"] == 3 and "rewound" in bob.view["marks"]
    assert not bob.heard("saved")


@pytest.mark.parametrize(
    "request_type, fields, code",
    [
        ("open", {"run": "' OR 1=1 --"}, "not_found"),
        ("open", {"run": "file"}, "not_found"),
        ("download", {}, "bad_request"),
        ("scores", {"game": "pong"}, "not_found"),
        ("scores", {"game": "snake", "board": "custom"}, "bad_request"),
        ("scores", {"game": "snake", "board": "daily", "day": "2026-02-30"}, "bad_request"),
        ("runs", {"offset": -1}, "bad_request"),
        ("save", {}, "conflict"),
        ("create", {"game": "snake", "daily": True, "seed": "1"}, "bad_request"),
    ],
)
def test_wrong_requests_are_refused(arcade, request_type, fields, code):
    assert arcade.peer().refusal(request_type, **fields) == code


def test_a_name_is_held_while_it_is_on_a_board(arcade):
    name = "O'Neil\"; --"
    ada = arcade.peer(name)
    lose_at_snake(ada)
    ada.close()
    arcade.restart()
    assert arcade.peer(name.upper()).hello["name"] == name.upper() + "2"
    assert arcade.peer(name, token=ada.hello["token"]).hello["name"] == name
    assert board(arcade.peer())[0]["names"] == [name]


def test_a_name_is_free_again_once_no_board_shows_it(arcade):
    ada, bob = arcade.peer(), arcade.peer("bob")
    lose_at_snake(ada)
    ada.ok("leave")
    ada.close()

    def outlast_ada(peer):
        peer.events.clear()
        room = peer.ok("create", game="snake", clock="lockstep", role="watch", view="state")
        peer.step(150)
        peer.ok("join", room=room["room"], role="play")
        peer.step(1000)
        peer.event("saved")

    def shows_ada(**fields):
        rows = bob.ok("scores", game="snake", board="bot", **fields)["runs"]
        return any(row["names"] == ["ada"] for row in rows)

    while shows_ada():
        for _ in range(10):
            outlast_ada(bob)
    assert shows_ada(per_person=True) and arcade.peer("ada").hello["name"] == "ada2"
    while shows_ada(per_person=True):
        for _ in range(10):
            outlast_ada(arcade.peer("eve"))
    assert arcade.peer("ada").hello["name"] == "ada"


def test_only_the_first_daily_attempt_counts_even_across_a_restart(arcade):
    ada = arcade.peer()
    assert lose_in_earnest(ada, daily=True)["board"] == "daily"
    today = time.strftime("%Y-%m-%d", time.gmtime())
    assert len(board(ada, "daily")) == len(board(ada, "daily", day=today)) == 1
    assert board(ada, "daily", day="2020-02-29") == []
    arcade.restart()
    again = arcade.peer(token=ada.hello["token"])
    again.ok("create", game="snake", daily=True)
    assert again.view["marks"] == ["rewound", "daily"]
    again.ok("create", game="fifteen", daily=True)
    assert again.view["marks"] == ["daily"]


def test_only_the_newest_ten_thousand_passing_runs_stay(arcade):
    ada = arcade.peer()
    on_board, passing = lose_at_snake(ada)["run"], lose_at_snake(ada, seed="1")["run"]
    lose_at_snake(ada, seed="2")
    kept = ada.ok("save")["run"]
    columns = "game, day, standing, kept, time, length, hz, status, marks, names, scores, setup"
    columns += ", inputs"
    with arcade.server.database() as database:
        database.executemany(
            f"INSERT INTO runs (id, {columns}) SELECT ?, {columns} FROM runs WHERE id = ?",
            [(f"copy{number}", passing) for number in range(9999)],
        )
    lose_at_snake(ada, seed="3")
    codes = [ada.refusal("download", run=run) for run in (on_board, kept, passing, "copy0")]
    assert codes == [None, None, "not_found", None]


def test_play_goes_on_while_a_request_waits_for_the_disk(arcade):
    ada = arcade.create("fifteen", options={"tiles": ONE_MOVE_LEFT})
    with arcade.server.database() as database:
        database.execute("BEGIN IMMEDIATE")
        ada.send("save", id="save")
        ada.send("key", key="right")
        ada.send("ping", id="ping")
        ada.until(lambda: ada.view["tick"] == 1)
        assert not [reply for reply in ada.heard("ok") if reply["id"] in ("save", "ping")]
    assert [ada.reply()["id"], ada.reply()["id"]] == ["save", "ping"]


def test_a_peer_that_has_sent_its_last_still_gets_every_reply(arcade):
    ada = arcade.peer()
    lines = [{"type": "scores", "game": "snake", "id": f"last{number}"} for number in range(3)]
    ada.socket.sendall("".join(json.dumps(line) + "\n" for line in lines).encode())
    ada.socket.shutdown(socket.SHUT_WR)
    assert [reply["id"] for reply in ada.until_closed()[-3:]] == ["last0", "last1", "last2"]


def test_the_disk_holds_no_token_or_ticket(arcade):
    ada = arcade.peer()
    lose_at_snake(ada)
    arcade.server.stop()
    path = arcade.server.data / "arcade.db"
    assert path.stat().st_mode & 0o077 == 0
    assert sqlite3.connect(path).execute("SELECT count(*) FROM room_people").fetchone() == (1,)
    for secret in ("token", "ticket"):
        assert ada.hello[secret].encode() not in path.read_bytes()
