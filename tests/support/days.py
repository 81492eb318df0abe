"""A tournament's day, with a write of each kind, for the tests of kills and of two nodes."""

from tests.support.playing import OPENING

PAIRING = {"tables": [["p1", "p2"], ["p3", "p4"]], "minutes": 30}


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
    send(f"{game}/rulings", {"move": 1, "rule": "slow play", "reasons": "Told twice.", "judge": "Ola"})
    send(f"{game}/forks", {"at": 3})
    send(f"{event}/rounds/1/close", {"time": True})
    send("records", send(f"{event}/archive", None, "GET"))
    copy = f"games/{send('records', send(f'{game}/record?format=text', None, 'GET'))['id']}"
    send(f"{copy}/names", {"names": {"p1": None}}, "PATCH")
    cut = f"games/{send('games', {'ruleset': 'card-game', 'seats': ['a', 'b'], 'cut': True})['id']}"
    send(f"{cut}/actions", {"text": "a cut red fox"})
    return event, game


def sent(api, url, key, body, method):
    """A text is sent as it is."""
    content = {"content": body} if isinstance(body, str) else {"json": body}
    return api.call(method, url, headers={"Idempotency-Key": key}, **content)


def content_of(answer):
    return answer.raise_for_status().json() if "json" in answer.headers["Content-Type"] else answer.text
