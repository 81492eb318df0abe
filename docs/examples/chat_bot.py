"""Opens one game for a chat, and tells each player when to move. It can be stopped and started at any time.

Run: URL=http://127.0.0.1:8000 APP_KEY=the-applications-key python chat_bot.py CHAT_ID Ana Bo
"""

import json
import os
import re
import sys
import time
from pathlib import Path

import httpx

URL, CHAT = os.environ["URL"], sys.argv[1]
PEOPLE = {"p1": sys.argv[2], "p2": sys.argv[3]}
# A stream has a heartbeat every 15 seconds, so a longer silence is a dead connection.
api = httpx.Client(base_url=f"{URL}/v1", headers={"Authorization": f"Bearer {os.environ['APP_KEY']}"}, timeout=35)


# A file for each person stands in for their direct messages. Put your chat service's calls in these two functions.
def send(person: str, text: str) -> None:
    with Path(f"{person}.txt").open("a") as messages:
        messages.write(text + "\n")


def sent_to(person: str) -> str:
    messages = Path(f"{person}.txt")
    return messages.read_text() if messages.exists() else ""


def checked(answer: httpx.Response) -> httpx.Response:
    if answer.is_client_error and answer.status_code != 429:
        sys.exit(answer.read().decode())  # Trying again would not help, as with a revoked key.
    return answer.raise_for_status()


def chats_game() -> str:
    game = {"ruleset": "card-game", "seats": list(PEOPLE), "names": PEOPLE, "external_id": CHAT}
    answer = api.post("games", json=game)
    if answer.status_code == 409 and (found := checked(api.get("games", params={"external_id": CHAT})).json()["games"]):
        return found[0]["id"]
    return checked(answer).json()["id"]


def last_told(game: str, seat: str) -> int:
    """Each message names its entry, so the chat itself shows where to go on, and a crash cannot lose the place."""
    return max(map(int, re.findall(rf"\({game}/(\d+)\)", sent_to(PEOPLE[seat]))), default=0)


def tell(game: str, seat: str, seq: int, text: str) -> None:
    if seq > last_told(game, seat):
        token = checked(api.get(f"games/{game}/tokens")).json()["seats"][seat]
        send(PEOPLE[seat], f"{text} {URL}/#/games/{game}/play?token={token} ({game}/{seq})")


def follow(game: str) -> None:
    query = {"kinds": "turn,finished", "after": min(last_told(game, seat) for seat in PEOPLE)}
    with api.stream("GET", f"games/{game}/stream", params=query) as answer:
        for line in checked(answer).iter_lines():
            entry = json.loads(line.removeprefix("data:")) if line.startswith("data: {") else {}
            for seat in PEOPLE:
                if seat in entry.get("called", ()):
                    tell(game, seat, entry["seq"], "Your move.")
                elif "result" in entry:
                    tell(game, seat, entry["seq"], "You win!" if seat in entry["result"]["winners"] else "Game over.")


game = None
while True:
    try:
        game = game or chats_game()
        follow(game)
    except httpx.HTTPError as error:
        print(f"Trying again: {error!r}", file=sys.stderr)
    time.sleep(1)
