"""Firefox for Selenium. Debian has no geckodriver, so this speaks Marionette in its place."""
import json
import os
import pathlib
import socket
import subprocess
import tempfile

from selenium.webdriver.remote.command import Command

from wire import DEADLINE, wait_for

STARTING_SECONDS = 90
PREFERENCES = {"marionette.port": 0, "network.proxy.type": 0, "network.dns.disabled": True}
COMMANDS = {
    Command.NEW_SESSION: "NewSession",
    Command.GET: "Navigate",
    Command.GO_BACK: "Back",
    Command.GO_FORWARD: "Forward",
    Command.REFRESH: "Refresh",
    Command.W3C_EXECUTE_SCRIPT: "ExecuteScript",
    Command.W3C_ACTIONS: "PerformActions",
    Command.SCREENSHOT: "TakeScreenshot",
    Command.QUIT: "DeleteSession",
}


EVALUATE = """
ChromeUtils.importESModule("resource://gre/modules/jsdebugger.sys.mjs").addDebuggerToGlobal(globalThis);
const page = new Debugger().makeGlobalObjectReference(window);
const answer = page.executeInGlobal(arguments[0]).return.unsafeDereference();
return (async () => await answer)();
"""


class Marionette:
    """A running Firefox, as the `command_executor` of a `webdriver.Remote`."""

    def __init__(self, preferences):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        folder = pathlib.Path(self.profile.name)
        settings = {**PREFERENCES, **preferences}.items()
        (folder / "user.js").write_text(
            "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings)
        )
        self.process = subprocess.Popen(
            ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", folder],
            env={
                "PATH": os.environ["PATH"],
                "HOME": str(folder),
                "MOZ_REMOTE_ALLOW_SYSTEM_ACCESS": "1",
            },
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        file = folder / "MarionetteActivePort"
        port = wait_for(lambda: file.exists() and file.read_text(), "Firefox", STARTING_SECONDS)
        with socket.create_connection(("127.0.0.1", int(port)), STARTING_SECONDS) as link:
            self.stream = link.makefile("rwb")
        self.read()

    def read(self):
        size = b""
        while not size.endswith(b":"):
            assert (byte := self.stream.read(1)), "Firefox has gone"
            size += byte
        return json.loads(self.stream.read(int(size[:-1])))

    def call(self, name, **parameters):
        message = json.dumps([0, 1, name, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.read()
        assert not error, error
        return result

    def execute(self, command, parameters):
        if command == Command.NEW_SESSION:
            return {"value": self.call("WebDriver:NewSession", acceptInsecureCerts=True)}
        return self.call(f"WebDriver:{COMMANDS[command]}", **parameters)

    def run_in_browser(self, script, *arguments):
        """In Firefox's own window, rather than in the page."""
        self.call("Marionette:SetContext", value="chrome")
        result = self.call("WebDriver:ExecuteScript", script=script, args=arguments)
        self.call("Marionette:SetContext", value="content")
        return result["value"]

    def evaluate_in_page(self, expression):
        """A driver's script would import fresh copies of the modules, so this uses the debugger."""
        text = f"({expression}).then((value) => JSON.stringify(value ?? null))"
        found = self.call("WebDriver:ExecuteScript", script=EVALUATE, args=[text], sandbox="system")
        return json.loads(found["value"])

    def close(self):
        self.stream.close()
        self.process.kill()
        self.process.wait(DEADLINE)
        self.profile.cleanup()
