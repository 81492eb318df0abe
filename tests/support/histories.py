"""Records and histories: played, reloaded and forged."""

import hashlib
import json

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tests.support.playing import TIME


def lose_three_fights(seat, monster):
    return f"{seat} mine 1\nshow basic-monster {monster}\n{seat} fight\nroll 1\n" * 3 + f"{seat} end\n"


# Each lost fight costs 2 of 8 hearts. ana is dead, and bo, with 2 left and an attack of 2, fights a creeper of 7.
LAST_STAND = (
    "ruleset: survival\nmode: table\nseats: ana, bo\nana choose miner at a1\nbo choose miner at f6\n"
    + lose_three_fights("ana", "zombie")
    + lose_three_fights("bo", "spider")
    + "show monster zombie\nshow monster zombie\nana fight\nroll 1\n"
    + "show monster creeper\nshow monster spider\nbo fight\n"
)


def played(seed="1"):
    return simulate(Plan("card-game", ("ana", "bo"), seed=seed), TIME)


def rehashed(record):
    """What a forger would do, following docs/records.md."""
    previous = ""
    for entry in record["entries"]:
        events = [
            {key: value for key, value in event.items() if key not in ("seed", "salt", "order")}
            for event in entry["events"]
        ]
        body = {key: value for key, value in entry.items() if key != "hash"} | {"events": events}
        text = previous + json.dumps(body, sort_keys=True, separators=(",", ":"))
        entry["hash"] = previous = hashlib.sha256(text.encode()).hexdigest()
    return {key: value for key, value in record.items() if key != "result"} | {
        "hash": previous,
        "version": len(record["entries"]),
    }
