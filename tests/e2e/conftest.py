import contextlib
import socket

import pytest

import programs
from browser import DESKTOP, Chromium
from proxy import Proxy
from relays import Nats, relay_of
from terminal import Terminal
from wire import Arcade

programs.add_to_path()
pytest.register_assert_rewrite("visitor", "visitor_page", "visitor_terminal")


@pytest.fixture
def arcade(tmp_path):
    """A home folder, and a server without rate limits that starts on first use."""
    made = Arcade(tmp_path)
    yield made
    made.close()


@pytest.fixture
def terminal(arcade):
    """Starts the client with these arguments. Keywords are its environment, or its `size`."""
    with contextlib.ExitStack() as terminals:

        def start(*arguments, size=(80, 24), **environment):
            made = Terminal(arguments, arcade.environment(**environment), size)
            return terminals.enter_context(contextlib.closing(made))

        yield start


@pytest.fixture
def proxy(arcade):
    with contextlib.closing(Proxy(arcade.server.port)) as made:
        yield made


@pytest.fixture
def reserved():
    """A port of this test's own, which refuses connections until a server listens on it."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder


@pytest.fixture
def engine():
    """Unless the test is marked `in_both_browsers`."""
    return Chromium


@pytest.fixture
def browser(arcade, engine):
    """Opens this path of the server's page in a browser of its own."""
    with contextlib.ExitStack() as browsers:

        def start(path, size=DESKTOP, scheme="http", address=None, stores=True):
            made = engine(f"{scheme}://{address or arcade.server.address}", size, stores)
            return browsers.enter_context(contextlib.closing(made)).open(path)

        yield start


@pytest.fixture
def start_nats(reserved):
    """Starts a NATS node with these flags."""
    with contextlib.ExitStack() as stack:
        port = reserved.getsockname()[1]
        yield lambda *flags: stack.enter_context(contextlib.closing(Nats.with_flags(port, *flags)))


@pytest.fixture
def start_relay(arcade):
    """Starts a relay with a folder of this name, and these flags."""
    with contextlib.ExitStack() as stack:
        yield lambda name, *flags: stack.enter_context(relay_of(arcade.folder / name, *flags))
