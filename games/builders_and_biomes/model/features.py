"""What the model is told of a position. A step or a card that is pending counts as what it is likely to bring."""

from functools import lru_cache

from msgspec import Struct

from tablescribe.games.builders_and_biomes.decks import TILES, WEAPONS
from tablescribe.games.builders_and_biomes.faces import ITEMS, face
from tablescribe.games.builders_and_biomes.model.odds import DRAWS, battle_odds
from tablescribe.games.builders_and_biomes.model.offers import (
    TOOL,
    Means,
    Showing,
    Worths,
    arsenal,
    hoped,
    offers,
    prize,
)
from tablescribe.games.builders_and_biomes.model.prospects import Prospects, Rates, Stakes, prospects_of
from tablescribe.games.builders_and_biomes.places import CROSSINGS
from tablescribe.games.builders_and_biomes.state import Game
from tablescribe.games.kit import Features, Points, put

# The blocks that must go before each round is scored, and none once all are.
LAYERS = (2**16 - 1, 2**32 - 1, 2**48 - 1, 0)
# About what a collect is worth, in points.
COLLECT = 2


class Clock(Struct, frozen=True, gc=False):
    """A seat's time. It has `actions` now, or else is to `wait` so many turns.

    `again` is roughly the chance that it acts again, and `in_time` that it does so before the next round. `time` is
    what is left of the game, about 1 at first. `lasting` and `soon` fall to 0 as the end and the round come near.
    """

    actions: int
    wait: int
    again: float
    in_time: float
    time: float
    lasting: float
    soon: float


def features(game: Game) -> Features:
    soon, left = (game.cube & LAYERS[game.rounds]).bit_count(), (game.cube & LAYERS[2]).bit_count()
    fought = game.battle and game.battle.at
    showing = tuple([(at, cell.top) for at, cell in game.cells.items() if cell.top and at != fought])
    table = [len(game.seats), game.options.farmers_market, left, left**0.5, min(left, 3), soon, game.rounds]
    sides = []
    for seat in game.seats:
        means, clock = _means(game, seat), _clock(game, seat, soon, left)
        new = _new_vegetables(game, seat)
        vegetables = new + sum([plot.vegetables for plot in game.players[seat].board])
        sides.append(
            _points(game, seat, means, clock)
            + _belongings(game, seat, means, clock, vegetables, new)
            + _openings(game, seat, means, clock, vegetables, showing)
        )
    return Features(table, sides)


def _clock(game: Game, seat: str, soon: int, left: int) -> Clock:
    seats, actions = game.seats, game.actions if seat == game.turn else 0
    wait = 0 if actions else (seats.index(seat) - seats.index(game.turn or seats[-1]) - 1) % len(seats) + 1
    again, in_time = (min(1, max(0, blocks + 1 - wait) / (wait + 1)) for blocks in (left, soon))
    time = left / len(seats) / 16
    return Clock(actions, wait, again, in_time, time, min(1, 3 * time), min(1, soon / len(seats) / 4))


def _means(game: Game, seat: str) -> Means:
    """A block that is yet to be chosen or shown counts as a wild one."""
    player = game.players[seat]
    owns = _items(player.items)[1]
    blocks = tuple(sorted([block for block in player.blocks if block != "emerald"]))
    wild = len(player.blocks) - len(blocks) + _coming(game, seat)
    prospects = _prospects(game, seat, _mobs(player.mobs)[1])
    return Means(prospects, blocks, wild, owns["crafting-table"], tuple(sorted(player.weapons)), owns["jukebox"])


def _coming(game: Game, seat: str) -> int:
    return len(game.lifted) + game.collecting * bool(game.cube) if seat == game.actor else 0


def _new_vegetables(game: Game, seat: str) -> int:
    if game.placing and seat == game.actor:
        return face(game.placing).vegetables
    return game.starting_room() if seat in game.founding else 0


def _points(game: Game, seat: str, means: Means, clock: Clock) -> list[float]:
    """What the seat would finish with if nothing more were done, and how that may grow."""
    player, prospects = game.players[seat], means.prospects
    points = Points.total(player.points) + _items(player.items)[0] + prospects.bonus + sum(prospects.best)
    expected = points + (_spoils(game, means) if seat == game.actor else 0)
    return [
        expected,
        expected * clock.time,
        sum(prospects.best[:1]) * clock.soon,
        sum(prospects.best[1:]),
        sum(prospects.second[:1]) * clock.soon + sum(prospects.second[1:]),
        sum(prospects.growth[:1]) * clock.soon + sum(prospects.growth[1:]),
        sum(prospects.growth[:1]) * clock.in_time,
        sum([rate for _, rate in _mobs(player.mobs)[1]]) * clock.time,
    ]


def _belongings(game: Game, seat: str, means: Means, clock: Clock, vegetables: int, new: int) -> list[float]:
    """Each counts for as long as there is time to use it."""
    player, time, lasting = game.players[seat], clock.time, clock.lasting
    owns, coming = _items(player.items)[1], _coming(game, seat)
    held = len(player.blocks) + coming
    strength, tools = arsenal(means.weapons)
    return [
        min(held, 4) * clock.again,
        min(held, 8) * lasting,
        held * time,
        (means.wild - coming) * lasting,
        coming,
        strength * (lasting + time),
        tools * time,
        _mobs(player.mobs)[0] * clock.again * (2 if owns["smoker"] else 1),
        min(vegetables, 6) * max(lasting, clock.again / 2),
        min(new + sum([plot.room for plot in player.board]), 6) * max(0, 2 - game.rounds),
        (owns["hopper"] + bool(owns["minecart-with-chest"])) * time,
        (owns["crafting-table"] + owns["jukebox"] + (game.reach(seat) > 2)) * time,
    ]


def _openings(game: Game, seat: str, means: Means, clock: Clock, vegetables: int, showing: Showing) -> list[float]:
    """What the seat can do with the actions that it has, or else in its next turn."""
    actions, time = clock.actions, clock.time
    beside, around = offers(means, showing, game.players[seat].at, game.reach(seat))
    turning = [at for at in game.turning if seat == game.actor and at in CROSSINGS[game.players[seat].at]]
    if turning:
        beside = hoped(means, beside, turning, game.pack.faces[TILES], game.pack.faces[WEAPONS])
    build, fight, take, later = beside
    items = [item.xp + item.price * time for item in map(face, game.market.values()) if item.price <= vegetables]
    buy = max(items, default=0)
    barred = game.done[0] if actions and len(game.done) == 1 else ""
    worths = {"build": build, "fight": fight, "take": take * time, "buy": buy, "collect": COLLECT * clock.lasting}
    now = sorted([worth for verb, worth in worths.items() if verb != barred], reverse=True) if actions else [0, 0]
    waiting, again = (0, 1) if actions else (clock.again, clock.again)
    return [
        clock.wait,
        again,
        min(actions, 3),
        barred == "collect",
        barred == "explore",
        len(turning),
        now[0],
        max(now[1], _most(around, time) - now[0]) * (actions > 1),
        waiting * build,
        waiting * _most(beside, time),
        waiting * _most(around, time),
        again * buy,
        again * later,
        again * around[3],
    ]


def _most(worths: Worths, time: float) -> float:
    return max(worths[0], worths[1], worths[2] * time)


def _prospects(game: Game, seat: str, bonuses: Rates) -> Prospects:
    """With the building that the seat is about to place."""
    first = game.rounds + (game.scoring is not None and seat not in game.scoring)
    stakes = Stakes(first, tuple(game.pack.figures.rates.items()), bonuses, seat in game.options.beginners)
    prospects = prospects_of(tuple([plot.traits for plot in game.players[seat].board]), stakes)
    if not game.placing or seat != game.actor:
        return prospects
    traits = face(game.placing).traits
    return prospects_of(put(prospects.board, prospects.placed(traits)[1], traits), stakes)


def _spoils(game: Game, means: Means) -> float:
    """The points to expect from a fight that has begun."""
    if not game.battle:
        return 0
    battle, player = game.battle, game.players[game.actor]
    mob = face(game.cells[battle.at].top or "")
    tools = arsenal(means.weapons)[1] * battle.due / DRAWS + battle.picks
    return battle_odds(player, battle, mob.hearts) * prize(means, mob) + tools * TOOL


@lru_cache(maxsize=256)
def _items(items: tuple[str, ...]) -> tuple[int, dict[str, int]]:
    """Their experience, and how many there are of each name."""
    names = [face(item).name for item in items]
    return sum(face(item).xp for item in items), {name: names.count(name) for name in ITEMS}


@lru_cache(maxsize=256)
def _mobs(mobs: tuple[str, ...]) -> tuple[int, Rates]:
    """How many can be traded in, and what the others pay for at the end."""
    bonuses = tuple((mob.reward, mob.rate) for mob in map(face, mobs) if mob.rate)
    return len(mobs) - len(bonuses), bonuses
