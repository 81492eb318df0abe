"""How a table stands: all that it has and all that it owes, each reckoned in hunger."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from tablescribe.games.explorers.model.needs import MOB_CARD, Find, Needs, hunger_in, needs_of, use_of
from tablescribe.games.explorers.pack import ARMOR, WORN
from tablescribe.games.explorers.state import Game, Land

# The hunger that a turn leaves for the chests, once its mob is fought.
PACE = 3.5
# The share of a landscape's profit that counts while it lies unexplored.
UNEXPLORED = 0.45
# A fill that is still to be paid for, the free mob for a chest that is still open, and trophies.
FILL, FREE_MOB, PAIR, TROPHY = 0.7, 1.5, 0.95, 0.35


class Standing(NamedTuple):
    """`cards` are the mob cards to come. The table owes `work` for the chests, and `mobs` for those on the table."""

    cards: float
    short: float
    work: float
    mobs: float
    hunger: float
    spares: float
    lands: float

    @property
    def margin(self) -> float:
        return PACE * (self.cards - 1) + self.hunger + self.spares + self.lands - self.work - self.mobs


class Hands(NamedTuple):
    """`waits` has, for each player who holds items for the chests, the turns until they can put them in."""

    waits: list[int]
    for_chests: int
    spares: list[str]


def standing(game: Game) -> Standing:
    """While a landscape is being explored, the mean over what its back could be."""
    mobs = _mobs(game)
    if not game.exploring:
        return _standing(game, mobs, None)
    finds = needs_of(game).finds(game.lands[game.exploring[1]])
    weighted = [[find.odds * figure for figure in _standing(game, mobs, find)] for find in finds]
    return Standing(*map(sum, zip(*weighted, strict=True)))


def cards_left(game: Game) -> float:
    """How many mob cards can be expected, up to and with Game Over."""
    left = game.mob_deck.under if game.mob_deck.dealt else len(game.pack.mob_deck)
    return left - (min(left, game.pack.table.last_cards) - 1) / 2


def hands(game: Game, needs: Needs, found: Sequence[str] = ()) -> Hands:
    """The chests take their items from whoever moves soonest, and take the poorest. The mover has `found` too."""
    pack, due = game.pack, dict(needs.due)
    first = game.seats.index(game.turn) if game.turn else 0
    seats = [seat for seat in game.seats[first:] + game.seats[:first] if seat not in game.out]
    waits, taken, spares = [], 0, []
    for wait, seat in enumerate(seats):
        before, items = taken, (*game.players[seat].items, *(() if wait else found))
        for item in sorted(items, key=lambda item: hunger_in(pack, item)):
            if not due.get(kind := pack.kinds[item]):
                spares.append(item)
                continue
            due[kind] -= 1
            taken += 1
            # A fresh tool can be used once on its way.
            if item in pack.savings:
                spares.append(WORN + item)
        if taken > before:
            waits.append(wait if wait or game.hunger or game.filling else len(seats))
    return Hands(waits, taken, spares)


class _Mobs(NamedTuple):
    """For each kind on the table, the odds of drawing it and the cost of clearing it; and the trophies' worth."""

    kinds: list[tuple[float, float]]
    trophies: float


def _mobs(game: Game) -> _Mobs:
    """Free mobs are as good as taken."""
    pack, mobs = game.pack, list(game.mobs)
    trophies = {seat: player.trophies for seat, player in game.players.items()}
    seen = sum(trophies.values(), game.mobs + game.discarded)
    for _ in range(min(game.free_mobs, len(mobs))):
        mob = max(mobs, key=lambda mob: pack.mobs[mob].hunger / mobs.count(mob))
        mobs.remove(mob)
        trophies[game.turn] += (mob,)
    unseen = max(1, len(pack.mob_deck) - sum([card in pack.mobs for card in seen]))
    kinds = [
        (max(0, pack.mobs[mob].copies - seen.count(mob)) / unseen, (pack.mobs[mob].hunger - TROPHY) * mobs.count(mob))
        for mob in dict.fromkeys(mobs)
    ]
    counts = [hand.count(mob) for seat, hand in trophies.items() if seat not in game.out for mob in dict.fromkeys(hand)]
    return _Mobs(kinds, sum([count // 2 * PAIR + count % 2 * TROPHY for count in counts]))


def _standing(game: Game, mobs: _Mobs, find: Find | None) -> Standing:
    """A night that is due counts as a turn with no hunger left, so that ending a turn changes little."""
    found = (find.item,) if find else ()
    needs = needs_of(game, found)
    held = hands(game, needs, found)
    risk = min(0.8, sum([odds for odds, _ in mobs.kinds]))
    overrun = risk / (1 - risk)
    due = (find.mobs if find else max(0, game.draws - game.night)) * (1 + overrun)
    cards = cards_left(game) - due
    # A long wait for a player who holds an item matters only when little else is left to do.
    work = hypot(needs.work, 0.7 * PACE * max(held.waits, default=0))
    nights = max(0, min(cards - 1, work / PACE))
    fills = FILL * (len(held.waits) - (game.filling and 0 in held.waits)) + 0.1 * held.for_chests
    free = FREE_MOB * (game.chest_count - 2 - game.filled) * min(1, nights / 4)
    # A kind is either cleared, or suffered for the nights that are left. Hunger in hand may clear it before this one.
    clearing = sum([min(cost, odds * MOB_CARD * nights) for odds, cost in mobs.kinds])
    tonight = MOB_CARD * overrun * (1 - min(1, game.hunger / game.pack.table.hunger) / 2)
    # While there is time, armor is better kept for a night when mobs are about.
    patience = 0.8 * (nights > 2 * len(game.seats) + 2) * held.spares.count(ARMOR)
    return Standing(
        cards,
        needs.short,
        work + fills - free,
        clearing + tonight + due * (MOB_CARD - PACE),
        game.hunger,
        sum([use_of(game.pack, item) for item in held.spares]) + patience + mobs.trophies,
        UNEXPLORED * _profits(game, needs),
    )


def _profits(game: Game, needs: Needs) -> float:
    """A landscape that is yet to be dealt counts as the deck's mean."""
    pack, explored = game.pack, game.exploring[1] if game.exploring else 0
    lands = [(land, 1.0) for place, land in game.lands.items() if place != explored]
    if game.dealing:
        coming, gone = pack.table.landscapes - len(game.lands), game.fronts + game.astray
        share = min(1, coming / max(1, game.unturned))
        for name in (*pack.landscapes, *pack.villages):
            copies = len(pack.landscapes[name].backs) if name in pack.landscapes else 1
            lands.append((Land(name, 0), share * max(0, copies - gone.count(name))))
        lands += [(land, 1.0) for land in game.under[: max(0, coming - game.unturned)]]
    profits = zip(lands, needs.profits(lands), strict=True)
    return sum([share * profit * _reach(game, land) for (land, share), profit in profits if profit > 0])


def _reach(game: Game, land: Land) -> float:
    """Below 1 for a landscape that costs more than a turn brings, unless the mover can pay for it now."""
    pack = game.pack
    front = pack.landscapes.get(land.front)
    if not front or front.hunger <= max(game.hunger, pack.table.hunger):
        return 1
    helps = max(
        sum([hunger_in(pack, item) for item in player.items if pack.kinds[item] in ("food", front.tool)])
        for player in game.players.values()
    )
    return 0.8 if front.hunger <= pack.table.hunger + helps else 0.5
