"""The page in a real Chromium or Firefox, at the size of a desktop or of a phone."""
import contextlib
import re
import shutil
import time

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.command import Command

from firefox import Marionette
from wire import wait_for

DESKTOP = {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
PHONE = {"width": 390, "height": 760, "deviceScaleFactor": 3, "mobile": True}
SIDEWAYS = {**PHONE, "width": 844, "height": 370}
SIZES = {
    "desktop": DESKTOP,
    "zoomed": {**DESKTOP, "width": 427, "height": 240, "deviceScaleFactor": 3},
    **{
        f"{width}x{height}": {**PHONE, "width": width, "height": height}
        for width, height in [
            (320, 460),
            (375, 553),
            (390, 664),
            (568, 270),
            (667, 320),
            (844, 370),
        ]
    },
}
# The page takes what comes sooner than this for the second half of a double.
DOUBLE_SECONDS = 0.75

FLAGS = [
    "--headless=new",
    "--no-sandbox",
    "--disable-dev-shm-usage",
    "--disable-gpu",
    "--ignore-certificate-errors",
    "--no-proxy-server",
    # Emulated touches go astray after a touched page has been put in that cache.
    "--disable-features=BackForwardCache",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

# The middle of the last thing in sight that has this text or label, within any open dialog.
FIND = """
const [wanted] = arguments;
const within = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
const all = within.querySelectorAll("a, button, input");
const found = [...all].filter((each) => each.offsetParent && (each.ariaLabel === wanted ||
  [...each.childNodes].some((node) => node.textContent === wanted))).pop();
found?.scrollIntoView({block: "nearest"});
const box = found?.getBoundingClientRect();
return box && {x: box.x + box.width / 2, y: box.y + box.height / 2, width: box.width};
"""

HOLD_EVENT_CLOCK = """
const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
let first;
Object.defineProperty(Event.prototype, "timeStamp", {
  get() { return Math.min(real.get.call(this), (first ??= real.get.call(this)) + 250); },
});
window.releaseEventClock = () => Object.defineProperty(Event.prototype, "timeStamp", real);
"""
DRAWN = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"
SETTLE = (
    """
import("/link/link.js").then(async ({ask, isIdle}) => {
  for (let quiet = 0, tries = 0; quiet < 2 && tries < 50; tries++) {
    await ask("ping");
    await %s;
    quiet = isIdle() ? quiet + 1 : 0;
  }
})
"""
    % DRAWN
)

# What is in sight and overlaps the board, but for the labels that are part of its picture.
ON_BOARD = """
const board = document.querySelector(".stage canvas").getBoundingClientRect();
const found = [];
for (let x = board.left + 2; x < board.right - 1; x += (board.width - 4) / 12)
  for (let y = board.top + 2; y < board.bottom - 1; y += (board.height - 4) / 12)
    found.push(document.elementFromPoint(x, y));
return [...new Set(found)].filter((each) => !each?.matches("canvas"))
  .map((each) => each?.outerHTML.slice(0, 80) ?? "the edge of the window");
"""

# The controls that are shown, and that a finger can't hit without scrolling.
OUT_OF_REACH = """
return [...document.querySelectorAll("a, button, input")].filter((each) => {
  const {left, top, right, bottom} = each.getBoundingClientRect();
  const whole = left >= -1 && top >= -1 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
  const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return each.offsetParent && !(whole && each.contains(hit));
}).map((each) => each.ariaLabel ?? each.textContent);
"""

FIREFOX_ERRORS = """
const errors = Services.console.getMessageArray().filter((each) =>
  each instanceof Ci.nsIScriptError && each.flags === 0 && each.sourceName.includes("127.0.0.1"));
return errors.map(({message}) => message);
"""
FIREFOX_SIZE = """
const [width, height] = arguments;
for (const bound of ["min", "max"])
  Object.assign(gBrowser.selectedBrowser.style,
    {[`${bound}Width`]: `${width}px`, [`${bound}Height`]: `${height}px`});
"""


class Browser:
    """What both engines do alike."""

    last_click = last_key = (None, 0)

    def open(self, path):
        self.driver.get(self.base + path)
        return self

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def evaluate(self, expression):
        """Among the page's own modules."""
        return self.run(f"return {expression}")

    def state(self, expression):
        """Evaluates it with the page's own `state` in scope."""
        return self.evaluate(f"import('/link/state.js').then(({{state}}) => {expression})")

    @property
    def path(self):
        return self.run("return location.pathname + location.search")

    @property
    def text(self):
        return self.run("return document.body.innerText")

    def until(self, condition):
        try:
            wait_for(condition)
        except AssertionError:
            raise AssertionError(f"still not so:\n{self.text}\n{self.errors()}") from None
        return self

    def shows(self, *texts):
        """All of them at once."""
        return self.until(lambda: all(map(self.text.__contains__, texts)))

    def hides(self, text):
        return self.until(lambda: text not in self.text)

    def find(self, label):
        """Where it is once it holds still, since what the last click did may not be drawn yet."""
        seen = [self.run(FIND, label)]

        def holds_still():
            self.evaluate(DRAWN)
            seen.append(self.run(FIND, label))
            return seen[-1] and seen[-1] == seen[-2]

        self.until(holds_still)
        return seen[-1]

    def click(self, label):
        """As a click of its own, so it lets the time of a double click pass if it must."""
        point, (last, at) = self.find(label), self.last_click
        if last and abs(point["x"] - last["x"]) + abs(point["y"] - last["y"]) < 40:
            time.sleep(max(0, at + DOUBLE_SECONDS - time.monotonic()))
            point = self.find(label)
        self.stroke(point)
        self.last_click = point, time.monotonic()
        return self

    @contextlib.contextmanager
    def in_a_hurry(self):
        """To the page it all happens within a quarter of a second, however busy the machine is."""
        self.run(HOLD_EVENT_CLOCK)
        yield
        self.run("releaseEventClock()")

    def double_click(self, label):
        with self.in_a_hurry():
            point, _ = self.click(label).last_click
            self.stroke(point).evaluate(DRAWN)
        self.last_click = point, time.monotonic()
        return self

    def take_name(self):
        """Accepts the one that a newcomer to a party is offered."""
        return self.shows("Who are you?").click("Join in").hides("Who are you?")

    def box(self, selector):
        return self.run(
            "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector
        )

    def board(self):
        self.run("document.querySelector('.room').scrollTo(0, 0)")
        return self.box(".stage canvas")

    def on_board(self):
        return self.run(ON_BOARD)

    def out_of_reach(self):
        return self.run(OUT_OF_REACH)

    def settle(self):
        """Waits until the page has its answers, and has drawn them."""
        self.evaluate(SETTLE.strip())
        return self

    def drag_history(self, part):
        bar = self.find("History: drag to rewind")
        at = [{**bar, "x": bar["x"] + (each - 0.5) * bar["width"]} for each in (0.95, 0.7, part)]
        return self.stroke(*at)

    def type(self, *keys):
        """An Enter that follows the last call's is one of its own, as with `click`."""
        last, at = self.last_key
        if keys[0][:1] == last == Keys.ENTER:
            time.sleep(max(0, at + DOUBLE_SECONDS / 2 - time.monotonic()))
        ActionChains(self.driver).send_keys(*keys).perform()
        self.last_key = keys[-1][-1:], time.monotonic()
        return self

    def hold(self, key):
        ActionChains(self.driver).key_down(key).perform()

    def let_go(self, key):
        ActionChains(self.driver).key_up(key).perform()

    def errors(self):
        """A server that is down, or that refuses a WebSocket, is no fault of the page's."""
        return [each for each in self.log() if not re.search("wss?://.*/ws|/ws - ", each)]

    def close(self):
        """No script has failed, and the content security policy has blocked nothing."""
        try:
            assert self.errors() == []
        finally:
            self.driver.quit()


class Chromium(Browser):
    def __init__(self, base, size=DESKTOP, stores=True):
        options = webdriver.ChromeOptions()
        for flag in FLAGS:
            options.add_argument(flag)
        if not stores:
            options.add_experimental_option(
                "prefs", {"profile.default_content_setting_values.cookies": 2}
            )
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(
            service=Service(shutil.which("chromedriver")), options=options
        )
        self.base = base
        self.resize(size)

    def devtools(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def resize(self, size):
        self.touches = size["mobile"]
        self.devtools("Emulation.setDeviceMetricsOverride", **size)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=self.touches, maxTouchPoints=5)
        return self

    def log(self):
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def type_at(self, key, code):
        """A key of another layout, in the place that `code` names."""
        for type in ("keyDown", "keyUp"):
            self.devtools("Input.dispatchKeyEvent", type=type, key=key, code=code)
        return self

    def fingers(self, type, *points):
        touches = [{"x": each["x"], "y": each["y"], "id": i} for i, each in enumerate(points)]
        self.devtools("Input.dispatchTouchEvent", type=type, touchPoints=touches)

    def stroke(self, *points):
        """Presses at the first point, and lets go at the last, with a finger or the mouse."""
        if self.touches:
            for i, point in enumerate(points):
                self.fingers("touchMove" if i else "touchStart", point)
            self.fingers("touchEnd")
            return self
        steps = [("mousePressed", points[0]), *(("mouseMoved", point) for point in points[1:])]
        for type, point in [*steps, ("mouseReleased", points[-1])]:
            where = {"x": point["x"], "y": point["y"], "button": "left", "clickCount": 1}
            self.devtools("Input.dispatchMouseEvent", type=type, **where)
        return self


class Firefox(Browser):
    def __init__(self, base, size=DESKTOP, stores=True):
        self.base, self.touches = base, size["mobile"]
        pointer = 1 if self.touches else 6  # coarse; or fine, and it hovers
        self.marionette = Marionette(
            {
                "ui.primaryPointerCapabilities": pointer,
                "ui.allPointerCapabilities": pointer,
                "dom.w3c_touch_events.enabled": int(self.touches),
                "network.cookie.cookieBehavior": 0 if stores else 2,
            }
        )
        self.driver = webdriver.Remote(self.marionette, options=webdriver.FirefoxOptions())
        self.resize(size)

    def resize(self, size):
        """The kind of pointer stays as it was."""
        self.marionette.call("WebDriver:SetWindowRect", width=1360, height=900)
        self.marionette.run_in_browser(FIREFOX_SIZE, size["width"], size["height"])
        return self

    def evaluate(self, expression):
        return self.marionette.evaluate_in_page(expression)

    def log(self):
        return self.marionette.run_in_browser(FIREFOX_ERRORS)

    def stroke(self, *points):
        first, *rest = (
            {"type": "pointerMove", "x": int(at["x"]), "y": int(at["y"])} for at in points
        )
        down, up = ({"type": type, "button": 0} for type in ("pointerDown", "pointerUp"))
        kind = {"pointerType": "touch" if self.touches else "mouse"}
        hand = {
            "type": "pointer",
            "id": "hand",
            "parameters": kind,
            "actions": [first, down, *rest, up],
        }
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [hand]})
        return self


in_both_browsers = pytest.mark.parametrize(
    "engine", [Chromium, Firefox], ids=["chromium", "firefox"]
)
