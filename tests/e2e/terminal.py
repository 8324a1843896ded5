"""The real client on a pseudo-terminal, and the screen that a person would see there."""
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

import pyte

from wire import CLIENT, DEADLINE, ONE_MOVE_LEFT

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ENTER, ESCAPE, TAB = "\r", "\x1b", "\t"
FOCUS, BLUR = "\x1b[I", "\x1b[O"
KITTY = "\x1b[?31u"  # a terminal's answer that it speaks that keyboard protocol
PICTURE_BEGINS, PICTURE_ENDS = b"\x1b[?2026h", b"\x1b[?2026l"
UNFINISHED = re.compile(re.escape(PICTURE_BEGINS) + rb"|\x1b(\[[0-?]*)?\Z")
PUZZLE = ("play", "fifteen", "-o", f"tiles={ONE_MOVE_LEFT}", "--room", "here", "--name", "ada")


def start(environment, *words, program=CLIENT):
    """The client without a terminal, as a script would run it."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
    return subprocess.Popen([program, *words], env=environment, text=True, **pipes)


def output_of(process):
    out, errors = process.communicate(timeout=DEADLINE)
    assert (process.returncode, errors) == (0, "")
    return out


def failure_of(process):
    out, errors = process.communicate(timeout=DEADLINE)
    assert out == "" and errors.startswith("arcade: ") and errors.count("\n") == 1, errors
    return process.returncode, errors


class Xterm(pyte.Screen):
    """Adds what ncurses uses of xterm and pyte lacks."""

    last_drawn = " "

    def draw(self, text):
        self.last_drawn = text[-1:]
        super().draw(text)

    def repeat(self, count=1):
        self.draw(self.last_drawn * count)

    def scroll(self, count, edge, step):
        row = self.cursor.y
        self.cursor.y = (self.margins or (0, self.lines - 1))[edge]
        for _ in range(count or 1):
            step()
        self.cursor.y = row

    def scroll_up(self, count=1):
        self.scroll(count, 1, self.index)

    def scroll_down(self, count=1):
        self.scroll(count, 0, self.reverse_index)


class XtermStream(pyte.ByteStream):
    csi = {**pyte.ByteStream.csi, "b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | set(csi.values())
    held = b""

    def feed(self, data):
        """Shows only whole pictures, wherever a read happens to end."""
        data, self.held = self.held + data, b""
        if unfinished := UNFINISHED.search(data, data.rfind(PICTURE_ENDS) + 1):
            data, self.held = data[: unfinished.start()], data[unfinished.start() :]
        # pyte would print the ends of these, which a real terminal ignores.
        super().feed(data.replace(b"\x1b[<u", b"").replace(b"\x1b[=0u", b""))


class Terminal:
    def __init__(self, arguments, environment, size=(80, 24), program=CLIENT):
        self.master, slave = pty.openpty()
        self.screen = Xterm(*size)
        self.stream = XtermStream(self.screen)
        self.output = b""
        self.resize(*size)
        self.first_modes = self.modes()
        self.process = subprocess.Popen(
            [program, *arguments],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def modes(self):
        return termios.tcgetattr(self.master)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def type(self, *keys):
        os.write(self.master, "".join(keys).encode())
        return self

    def find(self, text):
        """The column and row of the last place that shows it. Each cell must hold one character."""
        y = max(y for y, row in enumerate(self.shows(text).rows) if text in row)
        return self.rows[y].rindex(text), y

    def click(self, text):
        x, y = self.find(text)
        return self.type(f"\x1b[<0;{x + 1};{y + 1}M", f"\x1b[<0;{x + 1};{y + 1}m")

    def read(self, seconds=0.02):
        """Takes in what the client has written. False if there was nothing."""
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self.master, 1 << 16)
        except OSError:
            time.sleep(seconds)
            return False
        self.output += data
        self.stream.feed(data)
        return True

    @property
    def shown(self):
        """As much of the output as has reached the screen."""
        return self.output.removesuffix(self.stream.held)

    @property
    def rows(self):
        cells, screen = self.screen.buffer, self.screen
        return [
            "".join(cells[y][x].data for x in range(screen.columns)) for y in range(screen.lines)
        ]

    @property
    def text(self):
        return "\n".join(self.rows)

    def until(self, condition):
        end = time.monotonic() + DEADLINE
        while not condition():
            assert time.monotonic() < end, f"still not so:\n{self.text}"
            self.read()
        return self

    def shows(self, *texts):
        return self.until(lambda: all(text in self.text for text in texts))

    def hides(self, text):
        return self.until(lambda: text not in self.text)

    def exit_code(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def is_restored(self):
        pairs = [(b"?%dh" % mode, b"?%dl" % mode) for mode in (1049, 2004, 1002, 1004, 1006, 9001)]
        last = self.output.rfind
        undone = all(last(off) > last(on) for on, off in [*pairs, (b"[>31u", b"[<u")])
        return undone and self.modes() == self.first_modes

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def close(self):
        """Stops a client that still runs. A clean exit shows that the sanitizers found nothing."""
        try:
            if self.process.poll() is None:
                self.process.terminate()
                assert self.exit_code() == 0, self.output[-3000:].decode(errors="replace")
            assert b"Sanitizer" not in self.output, self.output[-3000:].decode(errors="replace")
        finally:
            self.process.kill()
            self.process.wait()
            if self.master is not None:
                self.hang_up()
