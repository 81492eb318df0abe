import contextlib
from collections import Counter

from tablescribe.commands.moves import play
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.notation.move_text import read_move
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.registry import rulesets
from tablescribe.replays.fixable import fixes_now
from tests.support.census import CENSUS
from tests.support.playing import random_game, random_move


def random_fix(history, luck):
    """One of the fixes that are on offer, as a frontend would put it together."""
    now = fixes_now(history)
    zone = luck.choice([zone for zone in now.zones if zone.cards])
    card = luck.choice(zone.cards)
    name = luck.choice(zone.possible) if card.card == "?" and zone.possible and luck.below(2) else card.card
    kinds = [
        *[[f"move {name} from {zone.id} to {to}" for to in card.to]] * 6,
        [f"shuffle {pile}" for pile in now.shuffle],
        [f"set {one.id} {min(one.most, one.least + luck.below(5))}" for one in now.counters],
        [f"turn {seat}" for seat in now.turn],
        *[[f"skip {awaited}" for awaited in now.skip]] * 4,
    ]
    text = "@fix " + luck.choice(luck.choice([kind for kind in kinds if kind]))
    return read_move(history.ruleset, history.opened.seats, text), name == card.card != "?"


def game_with_fixes(name, version, options, seed):
    seats, luck, offered = rulesets()[name].seats, Stream(str(seed), "fixes"), Counter()
    draft = random_game(name, seats[seed % 3], seed, seed % 4 * 30, options, "table", version)
    history = draft.history
    for _ in range(160):
        if history.position.result:
            break
        if luck.below(3):
            play(draft, random_move(history.position, luck, offered))
        else:
            fix, sure = random_fix(history, luck)
            # What an unseen card turns out to be may not go where it was sent.
            with contextlib.nullcontext() if sure else contextlib.suppress(Refusal):
                play(draft, fix)
        CENSUS[name](history.position)
    return draft
