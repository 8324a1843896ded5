import pytest

from wire import Arcade


@pytest.fixture
def arcade(tmp_path):
    """A home folder, and a server without rate limits that starts on first use."""
    made = Arcade(tmp_path)
    yield made
    made.close()
