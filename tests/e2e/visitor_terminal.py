"""The random visitor's hands and eyes in a terminal. It learns where it is from the wire."""
import collections
import contextlib
import re

from terminal import DOWN, ENTER, LEFT, RIGHT, TAB, UP
from visitor import (
    ANY,
    GIVES_UP,
    HARMLESS,
    LINES,
    NAMES,
    NOWHERE,
    OFFERED,
    OTHERS,
    Visitor,
    place_from,
)
from wire import Peer

ESCAPE = "\x1b[27u"  # spelt so that it can't begin a longer key
KEYS = [*"djfrtcngmqyxsopku? ", ENTER, ENTER, ENTER, ESCAPE, TAB, "\x7f"]
SIZES = [(80, 24), (80, 24), (104, 24), (120, 30), (160, 50), (40, 12)]
CUP = {"games": ["snake", "invaders", "fifteen"], "seconds": 4}


class Wire:
    """The room, our place in it and its latest pictures, as the client was told them."""

    apply = Peer.apply

    def __init__(self, tap):
        self.tap, self.read, self.room, self.you = tap, 0, None, None
        self.frames = self.full_frames = 0
        self.view, self.unanswered = {}, set()
        self.careful, self.is_asked = None, False
        self.pictures = collections.deque(maxlen=60)

    def follow(self):
        for message in self.tap.messages[self.read :]:
            self.read += 1
            self.take(message, message["type"])
        return self

    def take(self, message, type):
        if type == "hello":
            self.unanswered, self.you, self.careful = set(), None, None
        if message.get("careful"):
            self.careful = message["id"]
        elif message["from_server"] and message.get("id", 0) == self.careful:
            self.is_asked = message.get("cause") == "cost"
        if "id" in message:
            (self.unanswered.discard if message["from_server"] else self.unanswered.add)(
                message["id"]
            )
        if type in ("room", "you"):
            setattr(self, type, message)
        elif type == "left" or (type == "leave" and not message.get("careful")):
            self.you = None
        elif type == "frame":
            self.apply(message)
            self.pictures.append((self.view["width"], self.view["height"], dict(self.screen)))


def columns_of(screen):
    """Its rows, with one character for each column, whatever wide or accented letters they have."""
    return [
        "".join(screen.buffer[y][x].data[:1] or " " for x in range(screen.columns))
        for y in range(screen.lines)
    ]


def offset_of(picture, rows):
    """Where the rows of the screen have all of that picture, or None."""
    width, height, cells = picture
    lines = ["".join(cells.get((x, y), " ")[0] for x in range(width)) for y in range(height)]
    for top in range(len(rows) - height + 1):
        left = rows[top].find(lines[0])
        if left >= 0 and [row[left:][:width] for row in rows[top:][:height]] == lines:
            return left, top
    return None


class TerminalVisitor(Visitor):
    moves = {
        "click_a_hint": 16,
        "click_anywhere": 5,
        "press": 22,
        "steer": 20,
        "chat": 3,
        "rename": 1,
        "resize": 4,
        "crash": 2,
        "follow_the_invitation": 2,
        "go_to_the_cup": 4,
        "lose_the_link": 2,
        "let_others_act": 14,
    }

    def __init__(self, arcade, tap, seed, start):
        super().__init__(arcade, tap, seed)
        self.start, self.wire, self.played, self.terminal = start, Wire(tap), None, None
        self.cup_host = arcade.peer("cy")
        self.cup_host.ok("create", cup=CUP, room="cup", countdown=1)
        self.open()

    def open(self, *words):
        if self.terminal and self.terminal.process.poll() is not None:
            self.terminal.close()
        self.terminal = self.start(*words, ARCADE_SERVER=self.tap.address)
        self.wait(lambda: self.footer().strip() or "[y/N]" in self.terminal.text)
        if "[y/N]" in self.terminal.text:
            self.terminal.type("y", ENTER).until(lambda: self.footer().strip())

    def wait(self, condition):
        self.terminal.until(condition)

    def footer(self):
        return self.terminal.rows[-1]

    def settle(self):
        """Ctrl-L repaints once the keys before it are taken. A reply may lead to more requests."""
        terminal = self.terminal
        for _ in range(3):
            start = len(terminal.output)
            with contextlib.suppress(OSError):
                terminal.type("\x0c")
            self.wait(lambda: terminal.process.poll() is not None or self.is_repainted(start))
        self.reopen_if_quit()
        if "Anyone on this network" in self.footer():  # the test's server stays off it
            self.terminal.type(ESCAPE).hides("Anyone on this network")

    def is_repainted(self, start):
        is_whole = b"[2J" in self.terminal.shown[start:] and self.footer().strip()
        is_answered = is_whole and self.tap.is_idle() and not self.wire.follow().unanswered
        # A client that began in a room quits on leaving it, and the room is its last picture.
        return is_answered and (self.wire.you or "q leave" not in self.footer())

    def reopen_if_quit(self):
        if self.terminal.process.poll() is not None:
            assert self.terminal.exit_code() == 0 and self.terminal.is_restored()
            self.open()

    def cup(self):
        return self.wire.follow().you and self.wire.room.get("cup")

    def where(self):
        wire = self.wire.follow()
        if self.cup():
            # Boards come and go by themselves there, and a place is a row of points.
            return NOWHERE._replace(room=wire.room["room"], seat=wire.you.get("entered"))
        return place_from(wire.room, wire.you, wire.view) if wire.you else NOWHERE

    def is_refusal(self, error):
        """The client leaves twice over, in case the game couldn't be kept. And a cup's stage may
        end between a look and a click."""
        is_late = self.cup() and self.cup()["round"] and error["code"] == "conflict"
        return (
            super().is_refusal(error) and error["message"] != "you are in no room" and not is_late
        )

    def is_asking(self):
        """By the latest reply to something that the user did."""
        return self.wire.follow().is_asked

    def times(self):
        return 2 if self.chance.random() < 0.25 else 1

    def click_at(self, x, y):
        times = self.times()
        self.terminal.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m" * times)
        return times

    def may_give_up(self):
        return re.search("give up your seat|leave the queue|withdraw from", self.terminal.text)

    def click_a_hint(self):
        """But for the one that asks to have the board covered."""
        hints = [
            each for each in re.finditer(r"\S+( \S+)*", self.footer()) if "pgup" not in each[0]
        ]
        if not hints:
            return ANY, "none"
        hint = self.chance.choice(hints)
        is_typed = hint[0] in ("enter start", "enter send")
        kind = GIVES_UP if self.may_give_up() else ANY if is_typed else OFFERED
        return kind, f"{hint[0]} x{self.click_at(hint.start(), self.terminal.screen.lines - 1)}"

    def click_anywhere(self):
        screen, kind = self.terminal.screen, GIVES_UP if self.may_give_up() else OFFERED
        x, y = self.chance.randrange(screen.columns), self.chance.randrange(screen.lines - 1)
        return kind, f"{x},{y} x{self.click_at(x, y)}"

    def press(self):
        key, gives_up = self.chance.choice(KEYS), self.may_give_up()
        keys = key * self.times()
        self.terminal.type(keys)
        return GIVES_UP if gives_up and key in (ENTER, " ") else ANY, ascii(keys)

    def steer(self):
        self.terminal.type(*self.chance.choices([LEFT, RIGHT, UP, DOWN], k=3))
        return ANY, ""

    def is_at_the_board(self):
        """With no dialog open. Beside a wide terminal's panels, only the hints can tell."""
        if not self.where().room or re.search("y yes|say:|your name:", self.footer()):
            return False
        if self.terminal.screen.columns != 80 or self.cup():
            return "? help" in self.footer()
        return "· you " in self.terminal.rows[-2] and not re.search("╭─ ", self.terminal.text)

    def chat(self):
        if not self.is_at_the_board():
            return ANY, "nowhere to"
        self.terminal.type("i", self.chance.choice(LINES), ENTER, "nice", ENTER * self.times())
        return HARMLESS, ""

    def rename(self):
        if not self.is_at_the_board() or self.terminal.screen.lines < 24:
            return ANY, "not now"
        if self.cup() and self.cup()["stage"] == "break":
            return ANY, "the next round would close the menu"
        # An `m` straight after the one that closed the menu would be taken for a double.
        self.terminal.type("~m").click("be called").shows("your name:")
        self.terminal.type(self.chance.choice(NAMES), ENTER)
        return HARMLESS, ""

    def resize(self):
        size = self.chance.choice(SIZES)
        self.terminal.resize(*size)
        return HARMLESS, size

    def crash(self):
        """Whoever had a place comes back for it by the room's name."""
        place = self.where()
        if place.seat is None and not place.in_line:
            return ANY, "no place"
        self.terminal.process.kill()
        self.terminal.process.wait()
        self.tap.drop()
        self.others.host.sync()
        self.open("join", place.room)
        self.played = None
        return HARMLESS, ""

    def follow_the_invitation(self):
        if self.where().room:
            return ANY, "busy"
        self.terminal.close()
        self.open("join", "friday")
        return ANY, ""

    def go_to_the_cup(self):
        """Its host moves it on."""
        self.terminal.close()
        self.open("join", "cup")
        self.cup_host.ask("start")
        self.played = None
        return OTHERS, ""

    def in_play(self):
        wire, screen = self.wire.follow(), self.terminal.screen
        view = wire.view
        return (
            self.where().seat is not None
            and (view["phase"], view["mode"], view["notice"]) == ("running", "live", None)
            and view["length"] > 0
            and wire.you["seat"] not in view.get("out", [])
            and screen.columns >= view["width"]
            and screen.lines >= view["height"] + 3
            and (self.is_at_the_board() or (view["hz"] and "say:" in self.footer()))
            and (wire.room["room"], wire.room["seed"], view["width"], screen.columns, screen.lines)
        )

    def check_board(self):
        """It is whole and uncovered, and stays where it was for as long as play goes on."""
        found = []

        def shows_a_picture():
            played, rows = self.in_play(), columns_of(self.terminal.screen)
            offsets = (offset_of(picture, rows) for picture in reversed(self.wire.pictures))
            found[:] = [played, next(filter(None, offsets), None)] if played else []
            return not found or found[1]

        self.wait(shows_a_picture)
        before, self.played = self.played, found
        assert not (before and found and before[0] == found[0]) or before == found, (before, found)
        return bool(found)

    def check_health(self):
        assert b"Sanitizer" not in self.terminal.output[-20000:]
