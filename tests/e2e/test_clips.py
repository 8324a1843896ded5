"""Clips as GIFs, and the title and picture by which a link unfurls."""
import base64
import html
import io
import re
import subprocess

from PIL import Image, ImageChops, ImageSequence

from cup import cup, finish_round, reach
from web_wire import get, head
from wire import CLIENT, DEADLINE, wait_for


def played(arcade, ticks=600, game="invaders", **fields):
    """Someone in a game that has gone on for so long, and has been saved as `run`."""
    peer = arcade.create(game, **fields)
    peer.ok("key", key="space", event="press"), peer.step(ticks)
    peer.run = peer.ok("save")["run"]
    return peer


def fetch(arcade, path, method="GET", **headers):
    return get(arcade.connect(), path, headers, method)


def tags(arcade, path, **headers):
    page = fetch(arcade, path, **headers).body.decode()
    found = re.findall(r'<meta property="og:(\w+)" content="([^"<>]*)">', page)
    return {name: html.unescape(text) for name, text in found}


def delays(gif):
    return [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(io.BytesIO(gif)))]


def download(peer, run, **fields):
    return base64.b64decode(peer.ok("download", run=run, format="gif", **fields)["gif"])


def test_a_clip_lasts_as_long_as_its_range_and_is_the_same_by_every_way(arcade):
    ada = played(arcade, 1000)
    reply = ada.ok("download", run=ada.run, format="gif")
    assert reply["to_ms"] == reply["length_ms"] == reply["from_ms"] + 10000 and reply["public"]
    gif = download(ada, ada.run, from_ms=2000, to_ms=5500)
    assert sum(delays(gif)[:-1]) == 3500 and min(delays(gif)) >= 20
    assert gif == fetch(arcade, f"/run/{ada.run}.gif?from=2&to=0%3A05.5").body
    assert download(ada, ada.run, tick=330) == download(ada, ada.run, from_ms=1000)
    assert len(delays(download(ada, ada.run, tick=0))) == 1

    def save(name, *flags):
        command = [CLIENT, "save", ada.run, arcade.folder / name, *flags]
        return subprocess.run(
            command, env=arcade.environment(), capture_output=True, text=True, timeout=DEADLINE
        )

    assert save("Clip.GIF", "--from", "0", "--to", "12").returncode == 0
    assert sum(delays((arcade.folder / "Clip.GIF").read_bytes())[:-1]) == 12000
    refused = save("clip.MP4")
    assert refused.returncode == 2 and ".gif" in refused.stderr
    assert not (arcade.folder / "clip.MP4").exists()


def test_a_long_clip_comes_in_parts_and_a_longer_one_is_refused(arcade):
    ada = arcade.create("asteroids", role="watch")
    ada.step(600), ada.step(600)
    run, wanted = ada.ok("save")["run"], {"from_ms": 0, "to_ms": 30000}
    parts = [ada.ok("download", run=run, format="gif", part=0, **wanted)]
    while parts[-1]["more"]:
        parts.append(ada.ok("download", run=run, format="gif", part=len(parts), **wanted))
    whole = b"".join(base64.b64decode(part["gif"]) for part in parts)
    assert len(parts) > 1 and whole == download(ada, run, **wanted)
    for query, cause in {
        "from=0&to=31": "at most 30 seconds",
        "from=5&to=5": "end later",
        "from=99": "lasts 0:40",
        "to=soon": "to ",
        "tick=-1": "tick",
    }.items():
        answer = fetch(arcade, f"/run/{run}.gif?{query}")
        assert answer.status == 400 and cause in answer.body.decode(), query
    assert ada.refusal("download", run=run, format="gif", from_ms=0, to_ms=31000) == "bad_request"


def test_a_link_unfurls_with_names_as_text(arcade):
    arcade.start("--public-url", "https://example.org/games")
    name = "<b>\"&'</b>"
    ada = played(arcade, name=name, room="friday")
    run = tags(arcade, f"/games/run/{ada.run}?tick=90")
    assert run["title"] == f"Invaders at 0:03, played by {name}" and "0:20" in run["description"]
    room = tags(arcade, "/room/FRIDAY?play")
    assert room["title"] == f"Invaders in friday, with {name}"
    assert "autopilot" in tags(arcade, "/room/demo-snake")["title"]
    pictures = [each["image"].removeprefix("https://example.org") for each in (run, room)]
    still, moving = (fetch(arcade, path) for path in pictures)
    assert all(path.startswith("/games/") for path in pictures)
    assert len(delays(still.body)) == 1 and sum(delays(moving.body)[:-1]) == 10000
    assert still.getheader("Cross-Origin-Resource-Policy") == "cross-origin"
    assert fetch(arcade, pictures[0], "HEAD").getheader("Content-Length") == str(len(still.body))
    assert fetch(arcade, pictures[0], **{"If-None-Match": still.getheader("ETag")}).status == 304

    known = {"If-None-Match": fetch(arcade, "/room/friday").getheader("ETag")}
    assert fetch(arcade, "/room/friday", **known).status == 304
    ada.ok("rename", name="ada")
    assert tags(arcade, "/room/friday", **known)["title"].endswith("ada")


def test_behind_a_proxy_the_picture_is_where_the_visitor_came(arcade):
    arcade.start("--behind-proxy")
    proxied = {"Host": "a.example", "X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}
    image = tags(arcade, "/room/demo-snake", **proxied)["image"]
    assert image == "https://a.example/room/demo-snake.gif"


def is_as_if_missing(arcade, run, room):
    def seen(path):
        answer = fetch(arcade, path)
        return answer.status, answer.body, [h for h in answer.getheaders() if h[0] != "Date"]

    pairs = [(f"/run/{run}", "/run/" + "a" * 16), (f"/room/{room}", "/room/nowhere")]
    return all(
        seen(a + end) == seen(b + end) for a, b in pairs for end in ("", ".gif", ".gif?cover")
    )


def test_what_is_private_is_to_a_stranger_as_if_it_were_not_there(arcade):
    ada = played(arcade, 30, private=True)
    assert is_as_if_missing(arcade, ada.run, ada.room) and not tags(arcade, f"/run/{ada.run}")
    assert not ada.ok("download", run=ada.run, format="gif")["public"]
    bob = played(arcade, 30, name="bob", locked=True)
    assert is_as_if_missing(arcade, ada.run, bob.room)
    assert not is_as_if_missing(arcade, bob.run, ada.room)
    (arcade.folder / "password").write_text("sesame")
    arcade.restart("--password-file", arcade.folder / "password")
    assert is_as_if_missing(arcade, bob.run, "demo-snake")


def test_a_clip_costs_its_player_no_rank_and_shows_a_stranger_no_seed(arcade):
    ada = played(arcade, 60, seed=None, daily=True)
    marks = ada.view["marks"]
    assert not ada.ok("download", run=ada.run, format="gif", careful=True)["public"]
    assert ada.sync().view["marks"] == marks
    assert fetch(arcade, f"/run/{ada.run}.gif").status == 403
    card = fetch(arcade, f"/room/{ada.room}.gif").body
    assert len(delays(card)) == 1 and card == fetch(arcade, f"/run/{ada.run}.gif?cover").body
    question = arcade.peer("bob").ask("download", run=ada.run, format="gif", careful=True)
    assert question["cause"] == "cost"


def test_a_fork_has_no_public_clip_while_its_source_can_still_rank(arcade):
    ada = arcade.create("fifteen", clock="timer", seed=None)
    ada.press("up", "left", "down", "right")
    ada.until(lambda: ada.view["tick"] > 0)
    own = ada.ok("save")["run"]
    assert ada.ok("download", run=own, format="gif", careful=True)["public"]
    bob = arcade.join(ada.room)
    room = bob.ok("fork")["room"]
    bob.ok("resume"), bob.press("up", "left", "down", "right")
    path = f"/run/{bob.ok('save')['run']}.gif"
    assert fetch(arcade, path).status == 403
    assert len(delays(fetch(arcade, f"/room/{room}.gif").body)) == 1
    ada.ok("leave", keep=True)
    assert fetch(arcade, path).status == 403
    ada.ok("continue", run=ada.ok("unfinished")["stored"]["run"])
    assert ada.sync().view["board"] == "solo"
    ada.ok("resume"), ada.press("tab")
    wait_for(lambda: fetch(arcade, path).status == 200)


def test_a_cups_boards_are_in_its_picture_only_between_rounds(arcade):
    host, _ = cup(arcade, 2, games=["invaders"] * 2)
    assert tags(arcade, "/room/friday")["title"] == "A cup in friday"
    card = fetch(arcade, "/room/friday.gif").body
    host.ok("start"), reach(host, "round"), host.step(30)
    assert fetch(arcade, "/room/friday.gif").body == card
    finish_round(host, "break")
    assert len(delays(fetch(arcade, "/room/friday.gif").body)) > 1
    assert len(delays(download(host, host.ok("save")["run"]))) > 1


def test_an_address_has_so_many_clips_and_those_who_leave_hold_none(arcade):
    arcade.start("--behind-proxy")
    path = f"/run/{played(arcade, 30).run}.gif"
    greedy = {"X-Forwarded-For": "192.0.2.1"}
    refusal = wait_for(lambda: (answer := fetch(arcade, path, **greedy)).status == 429 and answer)
    assert refusal.getheader("Retry-After")
    for number in range(40):
        leaver = arcade.connect()
        leaver.socket.sendall(head(path, {"Host": "a", "X-Forwarded-For": f"192.0.2.{number + 9}"}))
        if number % 2:
            leaver.close()
    wait_for(lambda: fetch(arcade, path, **{"X-Forwarded-For": "192.0.2.2"}).status == 200)


def test_a_relay_has_its_servers_clips_and_titles(arcade, start_nats, start_relay):
    nats = start_nats()
    arcade.start("--no-rate-limits", "--nats", nats.url)
    relay = start_relay("relay", "--nats", nats.url)
    ada, bob = played(arcade, 60), played(arcade, 30, name="bob", private=True)
    gif = download(relay.peer("cy"), ada.run)
    assert gif == download(ada, ada.run) == fetch(relay, f"/run/{ada.run}.gif").body
    assert tags(relay, f"/run/{ada.run}", Host=relay.server.address)["image"].startswith(
        f"http://{relay.server.address}/run/"
    )
    assert is_as_if_missing(relay, bob.run, bob.room)
    nats.close()
    wait_for(lambda: fetch(relay, "/healthz").status == 503)
    assert fetch(relay, f"/run/{ada.run}.gif").status == 503
    assert fetch(relay, f"/run/{ada.run}").status == 200


def test_the_terminals_menu_saves_a_clip(arcade, terminal, monkeypatch):
    monkeypatch.chdir(arcade.folder)
    ada = played(arcade, 400)
    client = terminal("watch", ada.room).shows("Invaders")
    client.type("m").shows("the last ten seconds").click("Clip")
    client.shows("Saved as arcade-", f"save {ada.run} clip.gif --from 3.3 --to 13.3")
    (saved,) = arcade.folder.glob("*.gif")
    assert saved.read_bytes() == download(ada, ada.run)


PAINT = """Promise.all([import("/paint/board.js"), import("/link/state.js")]).then(([it, now]) => {
  const canvas = document.createElement("canvas");
  it.paint(canvas, now.state.frame, 8);
  return canvas.toDataURL().split(",")[1];
})"""


def test_share_on_the_page_has_a_clip_that_looks_like_its_board(arcade, browser):
    ada = played(arcade, 400, "asteroids")
    page = browser(f"/run/{ada.run}?tick=360")
    page.until(lambda: page.state("state.frame?.tick") == 360)
    painted = Image.open(io.BytesIO(base64.b64decode(page.evaluate(PAINT)))).convert("RGB")
    clip = Image.open(io.BytesIO(download(ada, ada.run, tick=360)))
    clip.seek(clip.n_frames - 1)
    drawn = clip.convert("RGB").crop((8, 8, 8 + painted.width, 8 + painted.height))
    below_the_score = (0, 16, *painted.size)
    difference = ImageChops.difference(painted, drawn).crop(below_the_score).convert("L")
    assert painted.crop(below_the_score).getbbox() and difference.getextrema()[1] < 64

    page.click("Share").click("The last ten seconds as a GIF").shows("Save the GIF")
    page.until(lambda: page.run("return document.querySelector('.clip img').naturalWidth") >= 480)
    link = "return document.querySelector('dialog[open] .copyable input').value"
    assert page.run(link).endswith(f"/run/{ada.run}.gif?from=2&to=12")
    page.run("document.querySelector('.range input').value = 9")
    page.click("Redraw").until(lambda: page.run(link).endswith("?from=9&to=12"))
