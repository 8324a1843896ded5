"""A party in lockstep, for tests that need a tally."""


def party(arcade, *names, game="snake", **fields):
    """An owner called ada, and others who take a seat or wait for one."""
    room = {"seats": 2, "control": "seats", "first_to": 2, "seed": None, "room": "friday"}
    peers = [arcade.create(game, **room | fields)]
    for name in names:
        peers.append(arcade.peer(name))
        peers[-1].ok("join", room="friday", role="play", queue=True, view="both")
    return peers


def has_apple_in_the_way(state):
    """Of a snake that turns at once. Eating it would decide a round that is meant to be drawn."""
    return any(x == snake["body"][0][0] for x, _ in state["apples"] for snake in state["snakes"])


def play_round(owner, *losers):
    """The losers steer into the nearest wall."""
    owner.ok("restart", fresh=True)
    while len(losers) > 1 and has_apple_in_the_way(owner.sync().state):
        owner.ok("restart", fresh=True)
    for loser in losers:
        y = loser.sync().state["snakes"][loser.event("you")["seat"]]["body"][0][1]
        loser.press("up" if y < loser.state["height"] / 2 else "down")
    owner.step(100)
    return owner.event("room")["match"]


def places(peer):
    return {one["name"]: (one["seat"], one["queued"]) for one in peer.ok("people")["people"]}


def said(peer):
    """The words on its board now."""
    notice = peer.sync().view["notice"]
    return notice and [notice["title"], *notice["lines"]]
