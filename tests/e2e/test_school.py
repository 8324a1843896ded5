"""Many people at one address, none of whom suffers for what another does."""
import pytest

from wire import run_server

SCHOOL = "192.0.2.7"


def pupil(arcade, name, **hello):
    return arcade.peer(name, address=SCHOOL, **hello)


def knock(arcade, **hello):
    return arcade.connect().ask("hello", protocol=1, address=SCHOOL, **hello)


def test_two_hundred_get_in(arcade):
    names = {pupil(arcade, f"pupil{number}").hello["name"] for number in range(200)}
    assert len(names) == 200


def test_a_ban_spares_the_classmates_and_tells_a_newcomer_the_truth(arcade):
    host, pest, absent = (pupil(arcade, name) for name in ("host", "pest", "absent"))
    absent.close()
    assert "closed 1 connection" in arcade.server.admin("ban", "pest").stdout
    host.ok("ping")
    arcade.restart()
    assert knock(arcade, token=absent.hello["token"])["type"] == "ok"
    assert "you are banned" in knock(arcade, token=pest.hello["token"])["message"]
    assert "someone else at your address" in knock(arcade)["message"]
    assert arcade.server.admin("unban", "pest").returncode == 0
    assert knock(arcade)["type"] == "ok"


@pytest.mark.parametrize("whom", ["pest", SCHOOL])
def test_the_host_can_ban_a_whole_address(arcade, whom):
    other, _, bob = pupil(arcade, "other"), pupil(arcade, "pest"), arcade.peer("bob")
    assert "closed 2 connections" in arcade.server.admin("ban", "--address", whom).stdout
    assert "everyone at your address" in other.until_closed()[-1]["reason"]
    assert "everyone at your address" in knock(arcade, token=other.hello["token"])["message"]
    bob.ok("ping")
    assert arcade.server.admin("unban", whom).returncode == 0
    assert knock(arcade, token=other.hello["token"])["type"] == "ok"


@pytest.mark.parametrize("name", ["ada", "cafe", "42"])
def test_a_name_of_hexadecimal_digits_is_no_address(arcade, name):
    assert "nobody called" in arcade.server.admin("ban", "--address", name).stderr
    assert arcade.connect().refusal("hello", protocol=1, address=name) == "bad_request"
    assert "must be an IP address" in run_server("--proxy-from", name).stderr
    pupil(arcade, name)
    assert "closed 1 connection" in arcade.server.admin("ban", "--address", name).stdout
    assert "everyone at your address" in knock(arcade)["message"]


def test_the_host_is_told_what_a_ban_covers(arcade):
    pupil(arcade, "pest")
    admin = arcade.server.admin
    assert "everyone at their address" in admin("ban", "--address", "pest").stdout
    assert "the ban of pest" in admin("unban", SCHOOL).stderr
    arcade.peer("afar", address="198.51.100.9")
    arcade.peer("local")
    assert "afar and, for a day, newcomers at their address," in admin("ban", "afar").stdout
    assert admin("ban", "--address", "local").stdout == "banned local, and closed 1 connection\n"
    assert "never banned" in admin("ban", "--address", "127.0.0.1").stderr
    assert (
        "one of status, ban" in admin().stderr and "admin ban NAME" in admin("ban", "a", "b").stderr
    )


def test_a_locked_room_keeps_its_people_and_takes_no_more(arcade):
    host = arcade.create("snake", "host")
    bob, early, eve = arcade.join(host.room), arcade.join(host.room, "early"), arcade.peer("eve")
    early.ok("leave")
    eve.ok("preview", room=host.room)
    assert bob.refusal("configure", locked=True) == "denied"
    host.ok("configure", locked=True)
    assert bob.event("room", locked=True) and "locked" in eve.event("left")["reason"]
    arcade.restart(crash=False)
    host, bob, early, eve = map(arcade.again, (host, bob, early, eve))
    room = host.hello["room"]
    assert [eve.refusal(type, room=room) for type in ("join", "preview")] == ["denied"] * 2
    bob.ok("join", room=room), early.ok("join", room=room)
    host.ok("configure", locked=False)
    eve.ok("join", room=room)


def test_whoever_opens_a_locked_room_can_return_to_it(arcade):
    ada = arcade.create("snake", locked=True)
    assert arcade.peer("eve").refusal("join", room=ada.room) == "denied"
    arcade.peer(token=ada.hello["token"]).ok("join", room=ada.room)
