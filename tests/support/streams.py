import json
from contextlib import contextmanager

from tests.support.serving import KEY


@contextmanager
def watching(api, path, token=KEY, last=None, query=None):
    """Gives each event as its id and its data, which is None for an id alone. The `path` "" is the whole server."""
    headers = ({"Authorization": f"Bearer {token}"} if token else {}) | ({"Last-Event-ID": str(last)} if last else {})
    with api.stream("GET", f"/v1/{path}/stream".replace("//", "/"), headers=headers, params=query) as answer:
        assert (answer.status_code, answer.headers["content-type"]) == (200, "text/event-stream")
        lines = answer.iter_lines()
        yield ((line[4:], json.loads(next(lines)[6:] or "null")) for line in lines if line.startswith("id: "))


def everything(api, path="", last=None, token=KEY, **query):
    """All that the stream has so far."""
    with watching(api, path, token, query={"after": "now"}) as events:
        end, _ = next(events)
    got = []
    with watching(api, path, token, last, query) as events:
        while not got or got[-1][0] != end:
            got.append(next(events))
    return [(int(id_), frame) for id_, frame in got if frame]
