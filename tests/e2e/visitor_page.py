"""The random visitor's hands and eyes in a browser."""
from selenium.webdriver.common.keys import Keys

from browser import SIZES
from visitor import ANY, GIVES_UP, HARMLESS, LINES, NAMES, NOWHERE, OFFERED, Visitor, place_from

ARROWS = [Keys.LEFT, Keys.RIGHT, Keys.UP, Keys.DOWN]
KEYS = [*"dpjfrtcnsgmqyx? ", Keys.ENTER, Keys.ENTER, Keys.ESCAPE, Keys.BACKSPACE, Keys.TAB]
GIVING_UP = ("Give up your seat", "Leave the queue", "Just watch")
CUP = {"games": ["snake", "invaders", "fifteen"], "seconds": 4}

# Whatever the visitor agrees to, the test's server stays off the network.
STAY_LOCAL = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    send.call(this, text.replace('{"type":"network"', '{"type":"ping"'));
  };
}"""

CONTROLS = """
const within = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
const all = [...within.querySelectorAll("a, button, select, [type=checkbox]")].filter((each) =>
  each.offsetParent && !each.disabled &&
  !/Full screen|Use this code|Save the GIF|Send…/.test(each.textContent));
const one = all[Math.floor(arguments[0] * all.length)];
if (!one) return null;
one.scrollIntoView({block: "nearest"});
if (one.matches("select")) {
  one.selectedIndex = Math.floor(arguments[1] * one.length);
  one.dispatchEvent(new Event("change"));
}
const {x, y, width, height} = one.getBoundingClientRect();
const label = one.ariaLabel ?? one.firstChild?.textContent ?? "a box";
const [chosen, typed] = [one.matches("select"), Boolean(one.form)];
return {x: x + width / 2, y: y + height / 2, label, chosen, typed};
"""
WHERE = """state.entered && state.frame && /^.(room|run)/.test(location.pathname) &&
  [state.room, state.you, {...state.frame, grid: null}]"""
IN_PLAY = """document.querySelector(".room.steering") && !document.querySelector("dialog[open]") &&
  state.frame?.phase === "running" && !state.frame.notice &&
  [state.room.room, state.room.seed, state.room.game, innerWidth, innerHeight]"""


class PageVisitor(Visitor):
    moves = {
        "click": 30,
        "press": 12,
        "steer": 14,
        "swipe": 2,
        "drag_history": 2,
        "chat": 3,
        "rename": 1,
        "resize": 5,
        "reload": 3,
        "go_back_or_forward": 4,
        "follow_the_invitation": 2,
        "go_to_the_cup": 4,
        "lose_the_link": 2,
        "let_others_act": 14,
    }

    def __init__(self, arcade, tap, seed, page):
        super().__init__(arcade, tap, seed)
        self.page, self.played, self.board = page.shows("Daily"), None, None
        page.devtools("Page.addScriptToEvaluateOnNewDocument", source=STAY_LOCAL)
        page.run(STAY_LOCAL)
        self.cup_host = arcade.peer("cy")
        self.cup_host.ok("create", cup=CUP, room="cup", countdown=1)

    def wait(self, condition):
        self.page.until(condition)

    def settle(self):
        self.wait(lambda: self.page.run("return document.querySelector('#view > div')"))
        self.page.settle()

    def where(self):
        found = self.page.state(WHERE)
        if found and found[0].get("cup"):
            # Boards come and go by themselves there, and a place is a row of points.
            return NOWHERE._replace(room=found[0]["room"], seat=found[1].get("entered"))
        return place_from(*found) if found else NOWHERE

    def is_refusal(self, error):
        """A cup's stage may end between a look and a click."""
        overtaken = self.page.state("state.room?.cup?.round") and error["code"] == "conflict"
        return super().is_refusal(error) and not overtaken

    def is_asking(self):
        return self.page.run("return document.querySelector('dialog[open] .primary kbd')")

    def has_dialog(self):
        return self.page.run("return document.querySelector('dialog[open]')")

    def times(self):
        return 2 if self.chance.random() < 0.25 else 1

    def click(self):
        found, times = (
            self.page.run(CONTROLS, self.chance.random(), self.chance.random()),
            self.times(),
        )
        for _ in range(times if found and not found["chosen"] else 0):
            self.page.stroke(found)
        label = found and found["label"]
        kind = GIVES_UP if label in GIVING_UP else ANY if not found or found["typed"] else OFFERED
        return kind, f"{label} x{times}"

    def press(self):
        keys = self.chance.choice(KEYS) * self.times()
        focused = self.page.run("return document.activeElement.textContent")
        self.page.type(keys)
        return GIVES_UP if focused in GIVING_UP else ANY, ascii(keys)

    def steer(self):
        self.page.type(*self.chance.choices(ARROWS, k=3))
        return ANY, ""

    def swipe(self):
        if not self.has_dialog():
            self.page.stroke({"x": 160, "y": 150}, {"x": 160, "y": 120}, {"x": 130, "y": 120})
        return ANY, ""

    def drag_history(self):
        in_sight = "const {x, y} = arguments[0]; return document.elementFromPoint(x, y)?.type"
        if self.where().room and not self.has_dialog() and not self.page.state("state.room.cup"):
            if self.page.run(in_sight, self.page.find("History: drag to rewind")) == "range":
                self.page.drag_history(self.chance.random())
        return OFFERED, ""

    def chat(self):
        if not self.where().room or self.has_dialog():
            return ANY, "nowhere to"
        self.page.type(Keys.SHIFT, Keys.NULL).click("Chat").settle()
        if self.page.run("return document.activeElement.matches('aside input')"):
            self.page.type(self.chance.choice(LINES), Keys.ENTER, "nice", Keys.ENTER * self.times())
        return ANY if self.where().room.startswith("demo-") else HARMLESS, ""

    def rename(self):
        if self.has_dialog():
            return ANY, "not now"
        self.page.evaluate("import('/shell/identity.js').then((module) => module.openIdentity())")
        self.page.type(self.chance.choice(NAMES), Keys.ENTER * self.times())
        return HARMLESS, ""

    def resize(self):
        name = self.chance.choice(list(SIZES))
        self.page.resize(SIZES[name])
        return HARMLESS, name

    def reload(self):
        """It counts as a no to any question, and asks again for a seat that was being sought."""
        kind = OFFERED if self.has_dialog() else HARMLESS
        self.page.driver.refresh()
        self.played = None
        return kind, ""

    def go_back_or_forward(self):
        way = self.chance.choice(["back", "back", "forward"])
        self.page.run(f"if (navigation.canGo{way.title()}) history.{way}()")
        return ANY, way

    def follow_the_invitation(self, room="friday"):
        self.page.run(
            "const link = document.body.appendChild(document.createElement('a'));"
            f"link.href = '/room/{room}?play', link.click(), link.remove()"
        )
        return ANY, ""

    def go_to_the_cup(self):
        """Its host moves it on."""
        self.cup_host.ask("start")
        return self.follow_the_invitation("cup")

    def check_board(self):
        """It is whole and uncovered, and stays where it was for as long as play goes on."""
        played, before = self.page.state(IN_PLAY), (self.played, self.board)
        board, cover = (self.page.board(), self.page.on_board()) if played else (None, [])
        self.played, self.board = played if played == self.page.state(IN_PLAY) else None, board
        if self.played:
            assert cover == [], cover
            assert before[0] != played or before[1] == board, f"{before[1]} became {board}"
        return bool(self.played)

    def check_health(self):
        assert self.page.errors() == []
        assert self.page.run(
            "return document.documentElement.scrollWidth <= innerWidth"
        ), "too wide"
        assert not self.page.state("state.room?.private && location.href.includes(state.room.room)")
