import contextlib

import pytest

from terminal import Terminal
from wire import Arcade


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
