"""A stored run knows whose seat was whose, and its replay says so."""
import json

import pytest

from cup import cup, finish_round, reach
from party import party, play_round, said


def top_line(peer):
    return "".join(peer.sync().screen.get((x, 0), " ")[0] for x in range(peer.view["width"]))


def ending_of(peer, run):
    peer.ok("open", run=run, tick=10**5)
    return said(peer)[1]


def test_names_follow_their_seats_through_a_rename_a_restart_and_a_file(arcade, tmp_path):
    ada = arcade.create("snake", seats=3, control="seats")
    cy, bob = arcade.join(ada.room, "cy", "play"), arcade.join(ada.room, "bob", "play")
    cy.ok("leave")
    ada.step(1000)
    run = ada.event("saved")["run"]
    bob.ok("rename", name="rob")
    cy.until(lambda: cy.ok("open", run=run, still=True) and "rob" in top_line(cy))
    line = top_line(cy)
    assert line.index("ada") < line.index("P2") < line.index("rob")
    file = cy.ok("download", run=run)["replay"]
    assert json.loads(file.splitlines()[0])["seating"] == [[0], [None], [1]]
    assert "rob" in cy.ok("download", run=run, format="cast", to_ms=100)["cast"].splitlines()[1]

    (tmp_path / "run.replay").write_text(file)
    arcade.restart("--open", tmp_path / "run.replay", crash=False)
    cy = arcade.again(cy)
    assert cy.event("room")["names"] == ["ada", "rob"] and top_line(cy) == line
    assert ending_of(cy, "file") == "the autopilot wins" and "rob" in top_line(cy)


@pytest.mark.parametrize("names, ending", [('["ada","bob"]', "bob wins"), ('["ada"]', "P2 wins")])
def test_an_older_run_has_names_only_where_they_are_certain(arcade, names, ending):
    ada, bob = party(arcade, "bob")
    play_round(ada, ada)
    run = ada.event("saved")["run"]
    assert ending_of(bob, run) == "bob wins"
    arcade.server.stop()
    with arcade.server.database() as database:
        database.execute("UPDATE runs SET seating = NULL, names = ?", [names])
    arcade.start()
    assert ending_of(arcade.peer("cy"), run) == ending


def test_a_final_has_its_finalists_names(arcade):
    host, _ = cup(arcade, 2, final=True)
    host.ok("start")
    finish_round(host, "break")
    host.ok("start")
    reach(host, "final")
    finish_round(host, "podium")
    host.ok("open", run=host.event("saved")["run"], still=True)
    assert "p0" in top_line(host) and "p1" in top_line(host)
