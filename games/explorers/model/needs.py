"""What the chests still need, and so what an item or a landscape is worth. Every figure is a rough sum of hunger."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from operator import add
from typing import NamedTuple

from tablescribe.games.explorers.pack import ARMOR, EMERALD, WORN, Pack, split_back
from tablescribe.games.explorers.state import Game, Land

# A mob card that a landscape turns is a turn less.
MOB_CARD = 6
# Looking through the whole landscape deck, and an item of which none is left.
SEARCH, GONE = 9, 30
# The share of fruitless exploring that is charged to one kind, since it serves the other chests too.
FRUITLESS = 0.45
# Of two chests that are about this near in cost, either may turn out to be the one that is left.
DOUBT = 2
USES = {ARMOR: 5.5, "crossbow": 4.5, EMERALD: 1.5, "spyglass": 1.5, "map": 0.5}
# The worth of each hunger that an item gives or saves.
YIELDS = {"food": 0.95, "sword": 0.65, "pickaxe": 0.4}
# A trade with the item that it takes, and the odds that it is made if nobody can pay for it yet.
TRADE, UNPAID = 2, 0.25


class Find(NamedTuple):
    item: str
    mobs: int
    odds: float


class _Prospect(NamedTuple):
    """`wanted` are the kinds that chests lack, each with its odds and what the lack adds to its worth."""

    profit: float
    wanted: list[tuple[str, float, float]]


class Needs:
    """All the chests but one must be filled, and the figures leave out the dearest.

    `work` is the cost of finding the items that nobody holds, and `gains` what one more of a kind would save. By the
    cheapest choice, `due` counts the kinds that go into chests, and `short` those of them that nobody holds.
    """

    def __init__(self, pack: Pack, chests: Sequence[Sequence[str]], held: Sequence[str], used: Sequence[str]) -> None:
        self._pack, self._stock = pack, _stock(pack)
        self._held = [pack.kinds[item] for item in held]
        self._seen = [item.removeprefix(WORN) for item in (*held, *used) if item in pack.kinds]
        self._finds: dict[str, list[Find]] = {}
        self._prospects: dict[tuple[str, str | None, bool], _Prospect] = {}
        wanted = Counter([kind for wants in chests for kind in wants])
        costs = self._costs(wanted)
        chests = chests or [()]
        reliefs = [_relief(costs, wants) for wants in chests]
        relief = _soft_max(reliefs)
        self.work = max(0, sum(map(sum, costs.values())) - relief)
        self.due = wanted - Counter(chests[reliefs.index(max(reliefs))])
        self.short = sum([max(0, number - self._held.count(kind)) for kind, number in self.due.items()])
        self.gains = {}
        for kind, each in costs.items():
            saved = [each[taken] if (taken := wants.count(kind)) < len(each) else 0 for wants in chests]
            self.gains[kind] = _soft_max(list(map(add, reliefs, saved))) - relief

    def _costs(self, wanted: Counter[str]) -> dict[str, list[float]]:
        """Of each item that all the chests lack, by kind, with the dearest first."""
        seen, costs = [self._pack.kinds[item] for item in self._seen], {}
        for kind, number in wanted.items():
            if (short := number - self._held.count(kind)) > 0:
                left, price = self._stock.kinds[kind] - seen.count(kind), self._stock.prices.get(kind, SEARCH)
                costs[kind] = [price + SEARCH / (left - n + 2) if n <= left else GONE for n in range(short, 0, -1)]
        return costs

    def finds(self, land: Land) -> list[Find]:
        """What exploring could give. A back is as likely as the share of its item's copies that are not yet found."""
        if land.back:
            return [Find(*split_back(land.back), 1)]
        if land.front not in self._finds:
            backs, copies = self._stock.backs[land.front], self._stock.items
            weights = [max(0.001, 1 - self._seen.count(item) / copies[item]) for item, _ in backs]
            total = sum(weights)
            self._finds[land.front] = [Find(*back, weight / total) for back, weight in zip(backs, weights, strict=True)]
        return self._finds[land.front]

    def profits(self, lands: Sequence[tuple[Land, float]]) -> list[float]:
        """What each landscape gives beyond its cost, given with the odds that it is there.

        A lack is met only once, so what the better ones promise counts for less in the others.
        """
        prospects = [self._prospect(land) for land, _ in lands]
        profits, met = [prospect.profit for prospect in prospects], dict.fromkeys(self.gains, 0.0)
        for n in sorted(range(len(lands)), key=lambda n: (lands[n][1] < 1, -profits[n])):
            if profits[n] <= 0:
                continue
            profits[n] -= sum([odds * premium * min(1, met[kind]) for kind, odds, premium in prospects[n].wanted])
            for kind, odds, _ in prospects[n].wanted if profits[n] > 0 else ():
                met[kind] += lands[n][1] * odds / max(1, self.due[kind] - self._held.count(kind))
        return profits

    def _prospect(self, land: Land) -> _Prospect:
        if (key := (land.front, land.back, land.spied)) not in self._prospects:
            if village := self._pack.villages.get(land.front):
                payable = any(self._held.count(kind) > self.due[kind] for kind in (village.wants, EMERALD))
                finds, cost = [Find(village.gives, 0, 1 if payable else UNPAID)], TRADE
            else:
                finds, cost = self.finds(land), self._pack.landscapes[land.front].hunger
            profit, wanted = -float(cost), []
            for item, mobs, odds in finds:
                kind, use = self._pack.kinds[item], use_of(self._pack, item)
                premium = max(0, self.gains.get(kind, 0) - use)
                worth = use + premium - MOB_CARD * mobs
                # Once a spyglass has shown a bad back, it can be left alone.
                profit += odds * (max(cost, worth) if land.spied else worth)
                if premium:
                    wanted.append((kind, odds, premium))
            self._prospects[key] = _Prospect(profit, wanted)
        return self._prospects[key]


def needs_of(game: Game, found: Sequence[str] = ()) -> Needs:
    """With `found` as good as held. Chests that are not turned yet are taken to be the first of the others."""
    held, used = list(found), list(game.discarded)
    for seat, player in game.players.items():
        (used if seat in game.out else held).extend(player.items)
    chests = []
    for chest in game.chests.values():
        used += chest.items
        if chest.wants:
            chests.append(chest.wants)
    if (unturned := game.chest_count - len(game.chests)) > 0:
        chests += [wants for n, wants in enumerate(game.pack.chests.wants, 1) if n not in game.chests][:unturned]
    return _needs(game.pack, tuple(chests), tuple(sorted(held)), tuple(sorted(used)))


_needs = lru_cache(maxsize=256)(Needs)


def _relief(costs: dict[str, list[float]], wants: Sequence[str]) -> float:
    """What leaving a chest would save."""
    return sum([sum(costs[kind][: wants.count(kind)]) for kind in dict.fromkeys(wants) if kind in costs])


def _soft_max(figures: Sequence[float]) -> float:
    """The greatest, and a little more where others come near it."""
    most = max(figures)
    return most + DOUBT * log(sum([exp((figure - most) / DOUBT) for figure in figures]))


class _Stock(NamedTuple):
    """A pack's `backs` by front, its copies of `items` and `kinds`, and what it costs to find one of a kind."""

    backs: dict[str, list[tuple[str, int]]]
    items: Counter[str]
    kinds: Counter[str]
    prices: dict[str, float]


@lru_cache(maxsize=8)
def _stock(pack: Pack) -> _Stock:
    backs = {name: [split_back(back) for back in front.backs] for name, front in pack.landscapes.items()}
    items = [item for each in backs.values() for item, _ in each] + [one.gives for one in pack.villages.values()]
    costs, finds = dict[str, float](), Counter[str]()
    for name, each in backs.items():
        cards = [(pack.kinds[item], pack.landscapes[name].hunger + MOB_CARD * mobs, item) for item, mobs in each]
        for kind, cost, _ in cards:
            finds[kind] += 1
            wasted = sum(spent - use_of(pack, item) for other, spent, item in cards if other != kind)
            alike = sum(other == kind for other, _, _ in cards)
            costs[kind] = costs.get(kind, 0) + cost + FRUITLESS * max(0, wasted) / alike
    prices = {kind: cost / finds[kind] for kind, cost in costs.items()}
    return _Stock(backs, Counter(items), Counter(pack.kinds[item] for item in items), prices)


def use_of(pack: Pack, item: str) -> float:
    """An item's worth outside a chest."""
    kind = pack.kinds[item]
    return YIELDS[kind] * hunger_in(pack, item) if kind in YIELDS else USES.get(kind, 0.3)


def hunger_in(pack: Pack, item: str) -> int:
    """What a food gives, or a tool saves in all the uses that it has left."""
    return pack.items.food.get(item) or 2 * pack.savings.get(item, 0) or pack.savings.get(item.removeprefix(WORN), 0)
