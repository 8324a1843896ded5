"""A person stays who they are, whatever they are called and however they come back."""
import pytest

from party import party, places, play_round
from wire import lose_at_snake, wait_for


def nameless(arcade, **hello):
    peer = arcade.connect()
    peer.hello = peer.ok("hello", protocol=1, **hello)
    return peer


def guest_with_a_win(arcade):
    (ada,), guest = party(arcade, first_to=3), nameless(arcade)
    guest.ok("join", room="friday", role="play", view="both")
    assert play_round(ada, ada)["wins"] == {"guest": 1}
    return ada, guest


def test_wins_follow_a_rename_and_the_next_guest_has_none(arcade):
    ada, guest = guest_with_a_win(arcade)
    assert guest.hello["guest"] and guest.ok("rename", name="zoe")["name"] == "zoe"
    newcomer = nameless(arcade)
    newcomer.ok("join", room="friday", role="play", queue=True)
    room = ada.sync().event("room")
    assert (newcomer.hello["name"], room["match"]["wins"]) == ("guest", {"zoe": 1})
    assert [row["person"] for row in room["standings"]] == [guest.hello["person"]]
    assert "zoe wins round 1" in ada.view["notice"]["lines"]


def test_wins_wait_for_a_guest_who_opens_the_link_again(arcade):
    ada, guest = guest_with_a_win(arcade)
    guest.ok("leave")
    guest.close()
    assert nameless(arcade).hello["name"] != "guest"
    back = nameless(arcade, token=guest.hello["token"])
    back.ok("join", room="friday", role="play", view="both")
    assert back.hello["person"] == guest.hello["person"]
    assert play_round(ada, ada)["wins"] == {"guest": 2}


def test_boards_codes_and_later_visits_have_the_new_name_even_after_a_crash(arcade):
    guest = nameless(arcade)
    lose_at_snake(guest)
    code = guest.ok("code", token=guest.hello["token"])["code"]
    guest.ok("rename", name="zoe")
    for _ in range(2):
        rows = arcade.peer().ok("scores", game="snake", board="bot")["runs"]
        assert [row["names"] for row in rows] == [["zoe"]]
        for hello in ({"code": code}, {"token": guest.hello["token"]}):
            reply = nameless(arcade, **hello).hello
            assert (reply["name"], reply["person"]) == ("zoe", guest.hello["person"])
        arcade.restart()


def test_one_token_with_two_names_is_two_people_and_a_rename_moves_only_one(arcade):
    ada = arcade.peer()
    bob, twin = (arcade.peer(name, token=ada.hello["token"]) for name in ("bob", "ada"))
    assert ada.hello["person"] == twin.hello["person"] != bob.hello["person"]
    ada.ok("rename", name="zoe")
    assert twin.event("renamed")["name"] == "zoe" and not bob.sync().heard("renamed")


@pytest.mark.parametrize("by", ["name", "person"])
def test_a_mute_follows_a_rename_and_can_be_lifted(arcade, by):
    ada = arcade.create("snake")
    bob = arcade.join(ada.room)
    ada.ok("mute", name="bob")
    bob.ok("rename", name="zoe")
    assert bob.refusal("say", text="hi") == "denied"
    ada.ok("unmute", **{by: {"name": "zoe", "person": bob.hello["person"]}[by]})
    bob.ok("say", text="hi")


def test_a_held_seat_holds_its_name_and_a_kick_hits_that_seat(arcade):
    ada, absent = party(arcade, "guest", seats=3, clock="timer")
    absent.close()
    wait_for(lambda: ada.ok("people")["people"][1]["away"])
    third = arcade.join("friday", "guest", role="play")
    assert third.hello["name"] != "guest"
    ada.ok("kick", person=absent.hello["person"])
    assert places(ada) == {"ada": (0, None), third.hello["name"]: (2, None)}


@pytest.mark.parametrize("name", ["ADA", "\u0430d\u0430", "ａｄａ", "autopilot", "Aut0pil\u043et"])
def test_a_name_that_looks_like_a_taken_one_is_taken(arcade, name):
    arcade.peer("ada")
    assert arcade.peer(name).hello["name"] == name + "2"
    assert arcade.peer("bob").ok("rename", name=name)["name"] == name + "3"


def test_a_bad_name_is_refused_and_the_old_one_stays(arcade):
    ada = arcade.create("snake")
    for fields in ({}, {"name": ""}, {"name": "a\nb"}, {"name": "x" * 200}, {"name": 7}):
        assert ada.refusal("rename", **fields) == "bad_request"
    assert list(places(ada)) == ["ada"]


def test_a_link_opened_twice_gets_the_seat_when_the_first_is_closed(arcade):
    ada, bob, _ = party(arcade, "bob", "cy")
    again = arcade.peer("ada", token=ada.hello["token"])
    again.ok("join", room="friday", role="play", queue_if_full=True)
    ada.close()
    again.event("you", seat=0, owner=True)
    assert bob.ok("people")["total"] == 3 and places(bob)["cy"] == (None, 1)


def test_a_reconnect_that_missed_its_rename_is_the_same_person(arcade):
    ada = arcade.peer()
    known = {key: ada.hello[key] for key in ("token", "person")}
    ada.ok("rename", name="zoe")
    arcade.peer("bob", token=known["token"])
    back = arcade.peer("ada", **known).hello
    assert (back["person"], back["name"]) == (known["person"], "zoe")
    assert arcade.peer("eve", person=known["person"]).hello["person"] != known["person"]
