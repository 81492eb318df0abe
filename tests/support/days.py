"""A tournament's day and a club's evening, with a write of each kind, for the tests of kills and of two nodes."""

from tablescribe.events.stores import log
from tablescribe.projections.stored import feed, game_list
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.replays.checks.verification import verify_log
from tablescribe.service.cli.shared import opened_store
from tests.support.playing import OPENING
from tests.support.serving import KEY

PAIRING = {"tables": [["p1", "p2"], ["p3", "p4"]], "minutes": 30}
NEW_GAME = {"ruleset": "card-game", "seats": ["ana", "bo"]}
BOARD = "board desert desert mountains tundra forest forest tundra mountains {}"


def a_day(send):
    """`send(path, body, method)` gives the answer to a request. Gives the paths of the tournament and of a game."""
    plan = {"name": "Open", "ruleset": "card-game", "mode": "table", "table_size": 2}
    event = f"tournaments/{send('tournaments', plan)['id']}"
    send(f"{event}/players", {"players": ["Ana", "Bo", "Cy", "Dee"]})
    send(f"{event}/rounds", PAIRING)
    send(f"{event}/rounds/1/cancel", {"reason": "too soon"})
    send(f"{event}/rounds", PAIRING)
    send(f"{event}/rounds/1/swaps", {"players": ["p2", "p3"]})
    send(f"{event}/rounds/1/clock", {"action": "start"})
    send(f"{event}/players/p1", {"name": "Ana Ruiz"}, "PATCH")
    game = f"games/{send(event, None, 'GET')['rounds'][0]['tables'][0]['game']}"

    def enter(*texts):
        return send(f"{game}/batches?include=state", {"moves": [{"id": text, "text": text} for text in texts]})

    enter(*OPENING.replace("pile-1 wood-2", "pile-1 ?").splitlines(), "p1 mine 1", "show pile-1 wood-1")
    # The first card is guessed anew, and then a refusal starts a search for repairs.
    assert not enter("p1 craft wood-hoe pay wood-3", "show craft-2 wood-axe")["refused"]
    refused = enter("p3 mine 3", "show pile-3 iron-1", "p3 craft wood-axe pay wood-3 wood-2")
    assert refused["refused"]["rule"]
    send(f"{game}/amendments", {"replace": refused["version"], "text": "show pile-3 iron-3", "reason": "mistyped"})
    send(f"{game}/actions", {"text": "@fix set actions 2"})
    send(f"{game}/undo", {})
    send(f"{game}/disputes", {"move": 1, "reason": "A misdeal."})
    taking = send(f"{game}/takings", {"judge": "Ola"})["version"]
    send(f"{game}/takings/{taking}", None, "DELETE")
    ruling = {"move": 1, "rule": "slow play", "reasons": "Told twice.", "judge": "Ola"}
    send(f"{game}/rulings", ruling | {"supersedes": send(f"{game}/rulings", ruling)["ruling"]})
    send(f"{game}/forks", {"at": 3})
    send(f"{event}/rounds/1/close", {"time": True})
    send("records", send(f"{event}/archive", None, "GET"))
    copy = f"games/{send('records', send(f'{game}/record?format=text', None, 'GET'))['id']}"
    send(f"{copy}/names", {"names": {"p1": None}}, "PATCH")
    cut = f"games/{send('games', {'ruleset': 'card-game', 'seats': ['a', 'b'], 'cut': True})['id']}"
    send(f"{cut}/actions", {"text": "a cut red fox"})
    return event, game


def an_evening(send):
    """As `a_day`, but `send` takes a token too. Gives the paths of what is left, by the first part of their routes."""

    def made(kind, body, token=KEY):
        return f"{kind}/{send(kind, body, 'POST', token)['id']}"

    app = made("apps", {"name": "Chat bot"})
    key = send(f"{app}/key", None)["key"]
    mia, twin, bo = [send("members", {"name": name}, "POST", key)["id"] for name in ("Mia", "M. Kvalsund", "Bo Li")]
    scores = {"reason": "time", "scores": {"ana": 3, "bo": 1}}
    paper = {"mode": "table", "members": {"ana": twin}, "result": scores, "external_id": "chat/7"}
    game = made("games", NEW_GAME | paper, key)
    send(f"{game}/members", {"members": {"bo": bo}}, "PATCH")
    send(game, {"played_on": "2026-05-02"}, "PATCH")
    send(f"{game}/conclusions", scores | {"scores": {"bo": 4}})
    send(f"members/{twin}/merge", {"into": mia})
    send(f"members/{twin}/part", None)
    send(f"members/{twin}/merge", {"into": mia})
    send(f"members/{mia}", {"name": "Mia Kvalsund"}, "PATCH")
    send(f"members/{bo}/token", None)
    send(f"{game}/notes", {"text": "Mia Kvalsund was late."})
    send(f"{game}/notes/{send(f'{game}/notes', {'text': 'A rude remark.'})['version']}", None, "DELETE")

    box = made("boxes", {"name": "Ours", "ruleset": "builders-and-biomes"})
    real = {"ruleset": "builders-and-biomes", "mode": "table", "box": box.partition("/")[2]}
    send(f"{made('games', NEW_GAME | real)}/actions", {"text": f"show board-1 {BOARD.format('desert')}"})
    send(f"{box}/corrections", {"face": BOARD.format("desert"), "corrected": BOARD.format("forest")})
    send(box, {"name": "The library's"}, "PATCH")
    # The bot's turn never comes, so the log stands still.
    made("games", NEW_GAME | {"seed": "1", "bots": ["bo"], "bot_level": "easy"})

    cup = made("tournaments", {"name": "A trial run", "ruleset": "card-game", "table_size": 2}, key)
    send(f"{cup}/players", {"players": [{"member": mia}, {"member": bo}]})
    send(f"{cup}/rounds", {})
    for path in (game, cup):
        send(path, None, "DELETE")
        send(f"{path}/restore", None)
    send(f"members/{mia}", None, "DELETE")
    send(f"{cup}?purge=true", None, "DELETE")
    send(made("games", NEW_GAME), None, "DELETE")
    send(app, None, "DELETE")

    league = send(f"league?app={app.partition('/')[2]}", None, "GET")["standings"]
    assert [(row["name"], row["games"], row["points"] > 0) for row in league] == [("Bo Li", 1, True)]
    assert [face["face"] for face in send(box, None, "GET")["faces"]] == [BOARD.format("forest")]
    kinds = ("games", "deleted", "tournaments", "members", "boxes", "apps")
    assert [len(send(kind, None, "GET")[kind]) for kind in kinds] == [3, 1, 0, 1, 1, 1]
    return {"games": game, "boxes": box, "members": f"members/{bo}"}


def assert_whole(db, receipts=()):
    """Each game verifies and has what was acknowledged, and the list and the server's stream agree with the logs."""
    with opened_store(str(db)) as store:
        games = {game: game_list.stored_history(store, game) for game in game_list.game_ids(store)}
        assert [verify_log(history).problem for history in games.values()] == [None] * len(games)
        assert all(games[game].rows[version - 1].hash == hash_ for game, version, hash_ in receipts)
        streamed = [(stream, seq) for _, stream, seq in feed.after(store, feed.SERVER, 0, 10**6)]
        kept = sorted((row for row in streamed if log.length(store, row[0])), key=lambda row: row[0])
        assert kept == sorted(store.query("select stream, seq from entries"))
        listed = store.query("select * from games order by id")
        assert (rebuild(store)[1], store.query("select * from games order by id")) == ({}, listed)


def sent(api, url, key, body, method, token=KEY):
    """A text is sent as it is."""
    content = {"content": body} if isinstance(body, str) else {"json": body}
    return api.call(method, url, token, headers={"Idempotency-Key": key}, **content)


def content_of(answer):
    return answer.raise_for_status().json() if "json" in answer.headers["Content-Type"] else answer.text
