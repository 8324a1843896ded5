"""The layers of the source tree."""
import re

import pytest

from wire import ROOT

MAY_INCLUDE = {
    "common": ("common/",),
    "proto": ("common/", "proto/"),
    "server/games": ("common/", "server/games/"),
    "server": ("common/", "proto/", "server/"),
    "client": ("common/", "proto/", "client/"),
}


def sources(folder):
    found = sorted((ROOT / folder).rglob("*.[ch]"))
    assert found
    return [(str(path.relative_to(ROOT)), path.read_text()) for path in found]


def includes(text):
    return re.findall(r'^#include ["<](.*)[">]', text, re.MULTILINE)


@pytest.mark.parametrize("folder", MAY_INCLUDE)
def test_a_folder_includes_only_the_layers_below_it(folder):
    for path, text in sources(folder):
        for header in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
            assert header.startswith(MAY_INCLUDE[folder]), f"{path} includes {header}"


def test_the_engine_knows_games_by_their_contract_alone():
    contract = {f"server/games/{name}.h" for name in ("game", "list", "options")}
    for path, text in sources("server"):
        if not path.startswith("server/games/"):
            assert {h for h in includes(text) if h.startswith("server/games/")} <= contract, path


@pytest.mark.parametrize("folder", ["games", "history", "rooms", "session"])
def test_the_core_needs_no_sockets_and_no_clock(folder):
    for path, text in sources(f"server/{folder}"):
        for header in includes(text):
            assert not re.match(r"uv\.h|sys/|common/stream|server/net/", header), path


def test_the_client_names_no_game(arcade):
    for game in arcade.peer().ok("games")["games"]:
        for path, text in sources("client"):
            assert game["id"] not in text.lower(), path
