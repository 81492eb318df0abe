from tests.support.serving import until


def settled(game):
    """The state, once no bot is awaited."""
    seats = set(game.read()["bots"])
    until(lambda: not (awaited := set(game.read("state")["awaiting"]["seats"])) or awaited - seats)
    return game.read("state")


def moves(game):
    return [entry for entry in game.read("events", limit=1000)["entries"] if entry["kind"] == "move"]


def marks(game):
    return [(entry["seat"], entry.get("bot", False)) for entry in moves(game) if entry["seat"]]


def pass_every_bot(api):
    """Bots serve the games where a person waits in every round, so two answers here show that all had their chance."""
    for _ in range(2):
        settled(api.open(bots=["ana"]))
