"""Finding out what became of a write whose answer was lost."""

from concurrent.futures import ThreadPoolExecutor

NOTE = {"move": 1, "text": "Once."}


def accepted(game, key, by="judge"):
    return game.api.call("POST", "lost-writes", game.tokens[by], 200, json={"key": key}).json()["accepted"]


def send(game, key):
    path, headers = f"/v1/games/{game.id}/notes", {"Authorization": f"Bearer {game.tokens['judge']}"}
    return game.api.post(path, json=NOTE, headers=headers | {"Idempotency-Key": key})


def test_a_write_that_arrived_is_told_to_its_sender_alone_and_keeps_its_answer(api):
    game = api.open()
    first = send(game, "k")
    assert (accepted(game, "k"), accepted(game, "k", "scribe")) == (True, False)
    assert (send(game, "k").json(), game.version) == (first.json(), 2)


def test_a_write_that_comes_after_it_was_looked_up_never_counts(api):
    game = api.open()
    assert not accepted(game, "k")
    assert (send(game, "k").status_code, accepted(game, "k"), game.version) == (422, False, 1)


def test_a_look_up_that_races_its_write_tells_the_truth(api):
    game = api.open()
    with ThreadPoolExecutor() as pool:
        for key in map(str, range(15)):
            before, sending = game.version, pool.submit(send, game, key)
            outcome = accepted(game, key), sending.result().status_code, game.version - before
            assert outcome in [(True, 201, 1), (False, 422, 0)]
