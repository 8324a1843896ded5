"""The page in a real Chromium, at the size of a desktop or of a phone."""
import re
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains

from wire import wait_for

DESKTOP = {"width": 1280, "height": 720, "deviceScaleFactor": 1, "mobile": False}
PHONE = {"width": 390, "height": 760, "deviceScaleFactor": 3, "mobile": True}
SIDEWAYS = {**PHONE, "width": 844, "height": 370}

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
const within = document.querySelector("dialog[open]") ?? document;
const all = within.querySelectorAll("a, button, input");
const found = [...all].filter((each) => each.offsetParent && (each.ariaLabel === wanted ||
  [...each.childNodes].some((node) => node.textContent === wanted))).pop();
found?.scrollIntoView({block: "nearest"});
const box = found?.getBoundingClientRect();
return box && {x: box.x + box.width / 2, y: box.y + box.height / 2, width: box.width};
"""


class Browser:
    def __init__(self, base, size=DESKTOP):
        options = webdriver.ChromeOptions()
        for flag in FLAGS:
            options.add_argument(flag)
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

    def open(self, path):
        self.driver.get(self.base + path)
        return self

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def state(self, expression):
        """Evaluates it with the page's own `state` in scope."""
        return self.run(f"return import('/link/state.js').then(({{state}}) => {expression})")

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
        return self.until(lambda: all(text in self.text for text in texts))

    def hides(self, text):
        return self.until(lambda: text not in self.text)

    def find(self, label):
        self.until(lambda: self.run(FIND, label))
        return self.run(FIND, label)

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

    def click(self, label):
        return self.stroke(self.find(label))

    def drag_history(self, part):
        bar = self.find("History: drag to rewind")
        at = [{**bar, "x": bar["x"] + (each - 0.5) * bar["width"]} for each in (0.95, 0.7, part)]
        return self.stroke(*at)

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
        return self

    def hold(self, key):
        ActionChains(self.driver).key_down(key).perform()

    def let_go(self, key):
        ActionChains(self.driver).key_up(key).perform()

    def errors(self):
        """A server that is down, or that refuses a WebSocket, is no fault of the page's."""
        entries = [entry["message"] for entry in self.driver.get_log("browser")]
        return [each for each in entries if not re.search("WebSocket connection to|/ws - ", each)]

    def close(self):
        """No script has failed, and the content security policy has blocked nothing."""
        try:
            assert self.errors() == []
        finally:
            self.driver.quit()
