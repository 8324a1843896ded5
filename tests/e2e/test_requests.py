"""Lines, replies and errors."""
import json

import pytest


def test_each_mistake_has_its_code_and_the_connection_lives(arcade):
    assert arcade.connect().refusal("rooms") == "hello_first"
    ada = arcade.peer()
    for line, code in [
        (b"{nope", "bad_json"),
        (b'{"type":"ping"} trailing', "bad_json"),
        (b'{"type":"ping","x":"\xff"}', "bad_json"),
        (b'{"type":"ping","x":"a\x01"}', "bad_json"),
        (b'{"type":"ping"}\x00', "bad_json"),
        (b"[1]", "bad_request"),
        (b"{}", "bad_request"),
        (b'{"type":7}', "bad_request"),
        (b'{"TYPE":"ping"}', "bad_request"),
        (b'{"type":"ping","id":1.5}', "bad_request"),
        (b'{"type":"ping\\u0000x"}', "unknown_type"),
        (b'{"type":"' + "é".encode() * 300 + b'"}', "unknown_type"),
        (b'{"type":"ping","x":' + b"[" * 16 + b"]" * 16 + b"}", "limit"),
        (b'{"type":"hello","protocol":1}', "conflict"),
        (b'{"type":"key","key":"up"}', "conflict"),
        (b'{"type":"join","room":"nowhere"}', "not_found"),
    ]:
        ada.socket.sendall(line + b"\n")
        assert ada.reply().get("code") == code, line
    ada.ok("ping")


@pytest.mark.parametrize(
    "fields, named",
    [
        ({"options": {"width": 3}}, "width"),
        ({"options": {"width": 10.5}}, "width"),
        ({"options": {"width": 1e30}}, "width"),
        ({"options": {"wrap": 1}}, "wrap"),
        ({"options": {"Width": 10}}, "Width"),
        ({"options": []}, "options"),
        ({"seats": 9}, "seats"),
        ({"seed": 7}, "seed"),
        ({"room": "no spaces"}, "room"),
        ({"control": "anarchy"}, "control"),
        ({"view": True}, "view"),
    ],
)
def test_a_bad_field_is_named_and_changes_nothing(arcade, fields, named):
    ada = arcade.create("snake")
    reply = ada.ask("create", game="snake", **fields)
    assert reply["code"] == "bad_request" and named in reply["message"]
    ada.step()
    assert ada.view["tick"] == 1


def test_lines_may_come_in_any_pieces_and_dress(arcade):
    ada = arcade.connect()
    for byte in b'\xef\xbb\xbf{"type":"hello","protocol":1,"new":[]}\r\n\r\n \n{"type":"ping"}\n':
        ada.socket.sendall(bytes([byte]))
    assert [ada.reply()["type"] for _ in range(2)] == ["ok", "ok"]


def test_ids_come_back_exactly(arcade):
    ada = arcade.peer()
    for given in ["", 'a "b"', 0, -3, 10**15 + 1, 2**64 + 1, -(2**63)]:
        ada.send("ping", other={"id": 5}, note="id", id=given)
        assert ada.reply()["id"] == given


def test_pipelined_requests_are_answered_in_order_even_after_a_half_close(arcade):
    ada = arcade.create("snake", options={"wrap": True})
    requests = [{"type": ("ping", "step", "nope")[n % 3], "id": n} for n in range(300)]
    ada.socket.sendall("".join(json.dumps(request) + "\n" for request in requests).encode())
    ada.socket.shutdown(1)
    assert [ada.reply()["id"] for _ in requests] == list(range(300))
    assert ada.view["tick"] == 100


def test_a_key_without_an_id_is_answered_only_if_refused(arcade):
    ada = arcade.create("snake", rules=1)
    ada.send("key", key="UP")
    ada.send("key", key="z")
    ada.send("beat", n=99)
    ada.send("key", key="sideways")
    assert ada.reply()["code"] == "bad_request"
    ada.step()
    assert ada.state["snakes"][0]["heading"] == "up"


def test_another_protocol_is_told_so_before_the_close(arcade):
    ada = arcade.connect()
    assert ada.refusal("hello", protocol=2) == "bad_protocol"
    assert ada.until_closed()[-1]["type"] == "bye"


def test_a_line_may_be_4096_bytes_and_no_more(arcade):
    ada = arcade.peer()
    ada.socket.sendall(b'{"type":"ping"}'.ljust(4096) + b"\r\n")
    assert ada.reply()["type"] == "ok"
    ada.socket.sendall(b"x" * 100_000)
    assert ada.reply()["code"] == "limit"
    ada.until_closed()


def test_names_and_chat_are_plain_text(arcade):
    for name in ["", " ", "a\x1b[2J", "a\x00b", "\u202eada", "a\x9b", "x" * 21, "語" * 11]:
        assert arcade.connect().refusal("hello", protocol=1, name=name) == "bad_request", name
    ada = arcade.create("snake", "語" * 10)
    for text in ["", "two\nlines", "x" * 201]:
        assert ada.refusal("say", text=text) == "bad_request"
    ada.ok("say", text="🐍" * 200)
    ada.event("chat", name="語" * 10, text="🐍" * 200)


def test_spaces_and_invisible_characters_make_no_new_name(arcade):
    arcade.peer("ada l")
    for name in ["ada l ", " ada l", "ada  l", "ada\xa0l", "a\u200bda l", "ada l\ufe0f"]:
        given = arcade.peer(name).hello["name"]
        assert given.startswith(name) and given[len(name) :].isdigit(), name
    assert arcade.peer("adal").hello["name"] == "adal"
    for name in ["\xa0", "\u3164", "\u2800 \u200d"]:
        assert arcade.connect().refusal("hello", protocol=1, name=name) == "bad_request", name


def test_a_name_is_one_tokens_in_any_letter_case(arcade):
    ada = arcade.peer("Éva")
    assert arcade.peer("éVA").hello["name"] == "éVA2"
    assert arcade.peer("Éva", token=ada.hello["token"]).hello["name"] == "Éva"
    assert arcade.peer("bob", token="made-up").hello["token"] != "made-up"
    names = {arcade.peer("x" * 20).hello["name"] for _ in range(15)}
    assert len(names) == 15 and {len(name) for name in names} == {20}


@pytest.mark.parametrize("one, other", [("Zo\u00eb", "ZOE\u0308"), ("Stra\u00dfe", "STRASSE")])
def test_a_name_is_one_name_however_it_was_typed(arcade, one, other):
    arcade.peer(one)
    assert arcade.peer(other).hello["name"] == f"{other}2"


def test_a_joined_emoji_is_one_wide_character_and_is_never_split(arcade):
    family = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
    name = "a" * 16 + family * 2
    assert arcade.peer(name).hello["name"] == name
    assert arcade.peer(name).hello["name"] == "a" * 16 + family + "2"
