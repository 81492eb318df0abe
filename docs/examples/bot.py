"""Announces finished games and disputes, and misses none while the server restarts.

Beside this file, run: openapi-python-client generate --url $URL/openapi.json --meta none --output-path scribe_client
Then: URL=http://127.0.0.1:8000 KEY=an-application-or-admin-key python bot.py
"""

import json
import os
import time

import httpx
from scribe_client import AuthenticatedClient
from scribe_client.models import ServerFrame

client = AuthenticatedClient(os.environ["URL"], os.environ["KEY"], timeout=httpx.Timeout(35))


def announce(frame: ServerFrame) -> None:
    if frame.result:
        winners = " and ".join(frame.result.winners) or "nobody"
        print(f"Game {frame.game} is won by {winners}.", flush=True)
    else:
        print(f"Game {frame.game}: {frame.story}", flush=True)


after = place = "now"
while True:
    # The generated operation waits for an answer's end, so a stream is read through the client's own httpx.
    query = {"kinds": "finished,dispute", "include": "story", "after": after}
    try:
        with client.get_httpx_client().stream("GET", "/v1/stream", params=query) as answer:
            if answer.is_client_error:
                raise SystemExit(answer.read().decode())
            for line in answer.iter_lines():
                field, _, value = line.partition(":")
                if field == "id":
                    place = value.strip()
                elif field == "data" and value:
                    announce(ServerFrame.from_dict(json.loads(value)))
                elif not line and place != after:
                    if after == "now":
                        print("Listening.", flush=True)
                    after = place
    except httpx.TransportError:
        pass
    time.sleep(1)
