"""What one client can make the server keep, and long runs."""
import json
import socket

import pytest

from terminal import output_of, start
from wire import lose_at_snake, run_server, wait_for


def test_ending_a_run_again_and_again_stores_few_and_says_so(arcade):
    arcade.start()
    ada = arcade.create("snake", seed=None, view="state")
    ada.step(1000)
    end = ada.view["tick"]
    for _ in range(60):
        ada.events.clear()
        ada.ok("seek", tick=end - 1), ada.ok("resume"), ada.step(5)
        last = ada.event("saved")
    assert ada.ok("runs")["total"] < 45
    if "error" in last:
        assert "'save' keeps" in last["error"]
    assert ada.ok("save")["run"] == ada.ok("runs")["runs"][0]["run"]


def fill_disk_share(peer):
    for count in range(1000):
        if "error" in (saved := lose_at_snake(peer, view="state")):
            return count, saved["error"]


def test_the_disk_is_shared_fairly_and_only_passing_runs_make_way(arcade):
    arcade.start("--no-rate-limits", "--max-disk", "1M")
    ada = arcade.peer(address="198.51.100.7")
    passing = lose_at_snake(ada, seed="1")["run"]
    lose_at_snake(ada, seed="2")
    kept = ada.ok("save")["run"]
    count, why = fill_disk_share(ada)
    assert "you have used up your 128 KB of disk space" in why
    assert ada.refusal("save") == "limit" and ada.ok("runs")["total"] == count + 1
    assert [ada.refusal("download", run=run) for run in (passing, kept)] == ["not_found", None]

    fill_disk_share(arcade.peer("twin", address="198.51.100.7"))
    assert "your address" in fill_disk_share(arcade.peer("triplet", address="198.51.100.7"))[1]
    assert "run" in lose_at_snake(arcade.peer("bob", address="198.51.100.8"))


def test_history_past_its_share_is_refused_and_can_still_be_saved(arcade):
    arcade.start("--no-rate-limits", "--max-history", "4M")
    ada = arcade.create("snake", options={"wrap": True}, view="state")
    while (reply := ada.ask("step", ticks=1000))["type"] == "ok":
        assert ada.view["tick"] < 100000
    ada.until(lambda: ada.view["mode"] == "frozen")
    reply = ada.ask("resume")
    assert reply["code"] == "limit" and "memory" in reply["message"]
    assert ada.refusal("fork") == "limit" and ada.ok("save")
    bob = arcade.join(ada.room)
    assert bob.ok("fork") and bob.ok("leave")
    ada.ok("restart")
    ada.step(10)


@pytest.fixture
def long_run(arcade):
    """A stored run whose file is some hundreds of KB."""
    ada = arcade.create("snake", rules=1, options={"wrap": True}, role="watch", view="state")
    for _ in range(40):
        ada.step(1000)
    return ada.ok("save")["run"]


def test_an_unread_cast_counts_against_the_memory_budget(arcade, long_run):
    def used():
        return json.loads(arcade.server.admin("status", "--json").stdout)["history_bytes"]

    size, before = len(arcade.peer().ok("download", run=long_run, format="cast")["cast"]), used()
    deaf = arcade.peer("deaf", receive_buffer=4096)
    deaf.send(type="download", run=long_run, format="cast")
    wait_for(lambda: b'"cast"' in deaf.socket.recv(4096, socket.MSG_PEEK))
    assert used() - before > size / 2
    deaf.close()
    wait_for(lambda: used() - before < size / 10)


def test_a_run_is_downloaded_in_parts_that_add_up(arcade, long_run, tmp_path):
    ada = arcade.peer()
    parts = [ada.ok("download", run=long_run, part=0)]
    assert ada.refusal("download", run=long_run, part=2) == "conflict"
    while parts[-1]["more"]:
        parts.append(ada.ok("download", run=long_run, part=len(parts)))
    whole = ada.ok("download", run=long_run)["replay"]
    assert len(parts) > 1 and "".join(part["replay"] for part in parts) == whole
    output_of(start(arcade.environment(), "save", long_run, tmp_path / "file"))
    assert (tmp_path / "file").read_text() == whole
    assert "40000 ticks" in run_server("verify", tmp_path / "file").stdout
    ada.ok("download", run=long_run, part=0)


def test_a_sleeping_room_is_listed_as_it_was_and_wakes_for_a_watcher(arcade, long_run):
    before = arcade.peer().ok("rooms")["rooms"][0]
    arcade.restart(crash=False)
    bob = arcade.peer("bob")
    after = bob.ok("rooms")["rooms"][0]
    assert after["deserted"] and before["scores"] > [0]
    assert all(after[field] == before[field] for field in ("room", "owner", "status", "scores"))
    assert json.loads(arcade.server.admin("status", "--json").stdout)["history_bytes"] < 100000
    bob.ok("join", room=before["room"])
    assert (bob.view["tick"], bob.view["scores"]) == (40000, before["scores"])


@pytest.mark.parametrize("tls", [False, True])
@pytest.mark.parametrize("has_length", [False, True])
def test_nothing_that_a_web_page_posts_is_obeyed(arcade, tls, has_length):
    page = arcade.connect(tls=tls)
    body = b'{"type":"hello","protocol":1}\n{"type":"create","game":"snake","room":"posted"}\n'
    length = b"Content-Length: %d\r\n" % len(body) if has_length else b""
    page.socket.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\n" + length + b"\r\n" + body)
    assert page.socket.makefile("rb").read().startswith(b"HTTP/1.1 405 ")
    assert arcade.peer().refusal("join", room="posted") == "not_found"
