"""The layers of the source tree."""
import graphlib
import re
import subprocess

import pytest

from wire import BUILD, ROOT

PAGE_FILES = {".js", ".html", ".css"}
CONTRACT = [f"server/games/{name}.h" for name in ("game", "list", "options")]


def server(*folders):
    return ["common/", "proto/", *(f"server/{folder}/" for folder in folders)]


STAGE = server("base", "history", "stage") + CONTRACT
TABLES = STAGE + server("input", "people", "tables")
SHOW = TABLES + server("show")
CUPS = SHOW + server("cups")
ROOMS = CUPS + server("rooms")
HUB = ROOMS + server("clips", "store", "hub")
SESSION = HUB + server("errands", "session")
MAY_INCLUDE = {
    "common": ["common/"],
    "proto": ["common/", "proto/"],
    "client": ["common/", "proto/", "client/"],
    "server": ["common/", "proto/", "server/"],
    "server/games": ["common/", "server/games/"],
    "server/base": server("base"),
    "server/input": server("input") + CONTRACT,
    "server/history": server("base", "history") + CONTRACT,
    "server/store": server("base", "history", "store"),
    "server/people": server("base", "people") + ["server/history/credits.h"],
    "server/stage": STAGE,
    "server/tables": TABLES,
    "server/show": SHOW,
    "server/cups": CUPS,
    "server/rooms": ROOMS,
    "server/clips": server("base", "history", "clips") + CONTRACT,
    "server/hub": HUB,
    "server/errands": HUB + server("errands"),
    "server/session": SESSION,
    "server/requests": SESSION + server("requests"),
    "server/web": SESSION + server("web"),
    "server/relay": SESSION + server("relay"),
    "server/net": SESSION + server("web", "relay", "net"),
    "server/admin": SESSION + server("web", "net", "admin"),
    "server/commands": SESSION + server("net", "admin", "commands") + ["server/config.h"],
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
            assert header.startswith(tuple(MAY_INCLUDE[folder])), f"{path} includes {header}"


def test_every_folder_of_the_server_has_its_place():
    folders = {str(path.parent.relative_to(ROOT)) for path in ROOT.glob("server/*/*.c")}
    assert folders <= MAY_INCLUDE.keys()


def symbols(path, *flags):
    listing = subprocess.check_output(["nm", "-P", *flags, BUILD / "obj" / f"{path[:-1]}o"])
    return {line.split()[0] for line in listing.splitlines()}


def calls(folder):
    """For each source file, the others whose symbols it uses."""
    paths = [path for path, _ in sources(folder) if path.endswith(".c")]
    home = {name: path for path in paths for name in symbols(path, "-g", "--defined-only")}
    return {path: {home[name] for name in symbols(path, "-u") & home.keys()} for path in paths}


@pytest.mark.parametrize("folder", ["common", "proto", "server"])
def test_no_files_call_each_other_in_a_circle(folder):
    graph = calls(folder)
    assert any(graph.values())
    graphlib.TopologicalSorter(graph).prepare()


def test_in_the_client_only_screens_call_each_other_in_a_circle():
    """Screens open one another, and a screen's keys and its picture share its state."""
    graph = {}
    own_state = {"screens.h", "lobby.h", "scores.h"}
    screens = {
        path
        for path, text in sources("client/screens")
        if own_state & {header.split("/")[-1] for header in includes(text)}
    }
    for path, called in calls("client").items():
        assert path in screens or not path.startswith("client/screens") or not called & screens
        graph[path] = called - screens if path in screens else called
    graphlib.TopologicalSorter(graph).prepare()


def test_the_engine_knows_games_by_their_contract_alone():
    for path, text in sources("server"):
        if not path.startswith("server/games/"):
            assert {h for h in includes(text) if h.startswith("server/games/")} <= set(
                CONTRACT
            ), path


CLOCKS = {"time", "clock", "clock_gettime", "gettimeofday", "timespec_get", "ftime", "times"}
# The disk's threads and the log's time stamps aside, these are all that is below the line.
BELOW_THE_LINE = sorted(
    {folder for folder in MAY_INCLUDE if folder.startswith("server/")}
    - {f"server/{name}" for name in ("net", "admin", "commands", "store")}
)


@pytest.mark.parametrize("folder", BELOW_THE_LINE)
def test_the_core_needs_no_sockets_and_no_clock(folder):
    for path, text in sources(folder):
        if path == "server/base/log.c":
            continue
        if path.endswith(".c"):
            used = {re.sub(r"^_+|64$", "", name.decode()) for name in symbols(path, "-u")}
            assert not {name for name in used if name in CLOCKS or name.startswith("uv_")}, path
        for header in includes(text) if folder != "server/base" else []:
            assert not re.match(r"uv\.h|sys/|common/stream|server/net/", header), path


def test_one_file_writes_the_phase():
    writes = re.compile(
        r"table(->|\.)phase(\.\w+)? *(\+\+|--|[-+|&]?=[^=])|(?<!const )PhaseState \*"
    )
    writers = [path for path, text in sources("server") if writes.search(text)]
    assert writers == ["server/tables/phase.c"]


def test_neither_client_names_a_game(arcade):
    games = arcade.peer().ok("games")["games"]
    in_c = [
        (path, " ".join(re.findall(r'"(?:\\.|[^"\\\n])*"', re.sub("#include.*", "", text))))
        for path, text in sources("client")
    ]
    page = [path for path in (ROOT / "client/web").rglob("*") if path.suffix in PAGE_FILES]
    assert {path.suffix for path in page} == PAGE_FILES
    for path, text in in_c + [(path, path.read_text()) for path in page]:
        assert not {game["id"] for game in games} & set(re.findall("[a-z0-9]+", text.lower())), path
