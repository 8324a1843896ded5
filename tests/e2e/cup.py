"""A cup, for tests that need one. In lockstep it plays as fast as its host steps."""


def cup(arcade, count, games=("invaders",), seconds=3, final=False, **fields):
    """The players p0, p1 and so on of a cup that has not begun. The first is its host."""
    host = arcade.peer("p0")
    plan = {"games": list(games), "seconds": seconds, "final": final}
    fields = {"clock": "lockstep", "countdown": 0, "view": "both", "room": "friday", **fields}
    host.ok("create", cup=plan, **fields)
    return [host] + [arcade.join("friday", f"p{number}", "play") for number in range(1, count)]


def shoot(player):
    """Scores in Invaders."""
    player.ok("key", key="space", event="press"), player.ok("key", key="right", event="press")


def reach(peer, stage):
    """Waits for that stage, and returns the room's `cup`."""
    peer.sync().until(lambda: peer.event("room")["cup"]["stage"] == stage)
    return peer.sync().event("room")["cup"]


def finish_round(host, stage):
    while host.ask("step", ticks=1000)["type"] == "ok":
        pass
    return reach(host, stage)


def column(peer, field, **request):
    return {row["name"]: row[field] for row in peer.ok("standings", **request)["standings"]}
