"""A random visitor to either client, beside other people, and what must hold whatever they do."""
import collections
import os
import random
import time

from wire import wait_for

Place = collections.namedtuple("Place", "room seed seat in_line length midway company")
NOWHERE = Place(None, None, None, None, 0, False, False)
AHEAD_TICKS = 20  # that a player with lag may have been shown, and that never happened
NEWS_SECONDS = 1.2  # within which a room tells of its people and its seed
CHATTER = ("frame", "ping", "beat", "key")  # which the story of a fault leaves out
NAMES = ["zoe", "Zoë 世界", "<b>x", "Wolfgang Amadeus Moz", "nice"]
LINES = ["feels good", "nice", "quick, rewind!", "gg " * 30]
GAMES = ["snake", "fifteen", "slasher", "invaders", "asteroids"]

# What a move may lead to. One that is OFFERED is never refused; one that is HARMLESS changes no
# place either; one that GIVES_UP a place says so on its face; and the OTHERS may do anything.
ANY, OFFERED, HARMLESS, GIVES_UP, OTHERS = "any", "offered", "harmless", "gives up", "others"


def place_from(room, you, frame):
    midway = frame["length"] > frame.get("parent_tick", 0) and frame["phase"] != "over"
    midway &= frame["tick"] == frame["length"] and not room.get("replay")
    players = sum(seat["count"] for seat in room["seats"])
    company = (midway and players > 1) or bool(room.get("queue"))
    name = room.get("run") or room["room"]
    return Place(
        name, room["seed"], you["seat"], you.get("place"), frame["length"], midway, company
    )


class Others:
    """A host with a party, and someone who follows the visitor about. Nothing is checked here."""

    def __init__(self, arcade, chance):
        self.arcade, self.chance = arcade, chance
        party = {"room": "friday", "party": True, "seats": 2, "countdown": 1}
        self.host = arcade.create("snake", clock="timer", seed=None, view="screen", **party)
        self.friend, self.have_moved = arcade.peer("bob"), False

    def act(self, room):
        pick, host, friend = self.chance.choice, self.host, self.friend
        peer, type, fields = pick(
            [
                (host, "start", {}),
                (host, "start", {}),
                (host, "say", {"text": pick(LINES)}),
                (host, "configure", {"game": pick(GAMES), "control": pick(["seats", "vote"])}),
                (friend, "join", {"room": room or "friday"}),
                (friend, "join", {"room": room or "friday", "role": "play", "queue": True}),
                (friend, "say", {"text": pick(LINES)}),
                (friend, "rename", {"name": pick(["bob", "robert"])}),
                (friend, "leave", {}),
            ]
        )
        host.sync(), friend.sync()
        self.have_moved = not peer.refusal(type, **fields) and type in ("join", "leave")
        return f"{peer.hello['name']} {type} {fields}"


class Visitor:
    """A client adds `moves`, a weight for each of its methods that returns a kind and a note; and
    `where`, `is_asking`, `settle`, `check_board` and `check_health`."""

    def __init__(self, arcade, tap, seed):
        self.arcade, self.tap, self.chance = arcade, tap, random.Random(seed)
        self.others = Others(arcade, self.chance)
        self.story, self.counts = [], collections.Counter()
        self.began_at, self.is_overtaken = 0, False

    def let_others_act(self):
        return OTHERS, self.others.act(self.where().room)

    def lose_the_link(self):
        welcomes = self.tap.welcomes
        self.tap.drop()
        self.wait(lambda: self.tap.welcomes > welcomes)
        return HARMLESS, ""

    def wander(self, steps):
        """For that many moves, or for as long as VISITOR_SECONDS says."""
        end = time.monotonic() + int(os.environ.get("VISITOR_SECONDS", 0))
        try:
            while self.counts["moves"] < steps or time.monotonic() < end:
                self.step()
        except AssertionError as error:
            said = [str(each) for each in self.tap.messages if each["type"] not in CHATTER]
            raise AssertionError("\n".join([*self.story[-12:], *said[-12:], str(error)])) from error
        return self.counts

    def step(self):
        before, was_asking, start = self.where(), self.is_asking(), len(self.tap.messages)
        if time.monotonic() < self.began_at + NEWS_SECONDS:
            before = before._replace(seed=None, midway=False)
        (move,) = self.chance.choices(list(self.moves), self.moves.values())
        self.story.append(f"{move}, at {before}")
        kind, note = getattr(self, move)()
        self.story[-1] += f": {note}"
        self.settle()
        errors = [each for each in self.tap.messages[start:] if each["type"] == "error"]
        asked = was_asking or any(each.get("cause") == "cost" for each in errors)
        self.counts.update(["moves", kind])
        # Others may overtake a question that is open, or a lobby's list that is seconds old.
        is_overtaken = (self.is_overtaken and was_asking) or (
            not before.room and all("room has closed" in each["message"] for each in errors)
        )
        self.is_overtaken = was_asking and (self.is_overtaken or kind == OTHERS)
        if kind in (OFFERED, HARMLESS, GIVES_UP) and not is_overtaken:
            assert [each["message"] for each in errors if self.is_refusal(each)] == []
        if kind == HARMLESS:
            self.check_same_place(before)
        elif kind in (ANY, OFFERED) and not asked:
            self.check_nothing_lost(before, self.where())
        if self.others.have_moved:
            self.await_news()
        if self.where().length < max(1, before.length):
            self.began_at = time.monotonic()
        self.counts["boards"] += self.check_board()
        self.check_health()

    def await_news(self):
        """There may be none, and what comes first may be about something earlier."""
        end, self.others.have_moved = time.monotonic() + NEWS_SECONDS, False
        self.wait(lambda: time.monotonic() > end)
        self.others.host.sync()
        self.settle()

    def check_same_place(self, before):
        def is_same():
            after = self.where()
            after = after if before.seed else after._replace(seed=None)
            return after[:4] == before[:4] and after.length >= before.length - AHEAD_TICKS

        if before.room and not before.room.startswith("demo-"):
            self.wait(is_same)

    def check_nothing_lost(self, before, after):
        has_place = after.room == before.room and (after.seat is not None or after.in_line)
        if before.in_line or (before.seat is not None and before.company):
            assert has_place or self.has_ended(before), f"a place was lost: {after}"
        elif (
            before.seat is not None
            and before.midway
            and not (has_place and after.seed == before.seed)
        ):
            self.counts["kept"] += 1
            wait_for(lambda: self.is_stored(before), f"the game to be stored, at {after}")

    def is_stored(self, place, condition="1"):
        return self.arcade.server.ask(
            f"SELECT 1 FROM runs WHERE json_extract(setup, '$.seed') = '{place.seed}'"
            f" AND length >= {place.length - AHEAD_TICKS} AND {condition}"
        )

    def has_ended(self, place):
        """A game may end by itself between a look and a move."""
        return not place.in_line and self.is_stored(place, "status != 'playing'")

    def is_refusal(self, error):
        """A question is none, and nor is a preview that the lobby does without."""
        return error.get("cause") != "cost" and "preview" not in error["message"]
