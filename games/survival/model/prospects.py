"""The score that a player should end with if nobody attacks them, with all that is pending taken at its mean."""

from collections import Counter
from functools import cache, cached_property
from itertools import product
from math import comb, log

from tablescribe.games.kit import without
from tablescribe.games.survival import agenda, combat
from tablescribe.games.survival.model.holdings import Known, holding, spoils, worth
from tablescribe.games.survival.pack import BLOCKS, DAMAGED, HEROES
from tablescribe.games.survival.state import Game

# About what an action point brings in: to anyone, who can hunt, and to one who can mine.
HUNTING, MINING = 2.0, 2.65
# What a turn's point adds by going to the best of several works. Without it, a free move first would seem a loss.
CHOICE = 0.5
# A heart is worth this much, divided by the hearts that its owner has and can eat. More than PLENTY add nothing.
HUNGER, PLENTY = 3.8, 16
# What the first luck token is worth, early in a game.
LUCK = 1.6
# What each round adds while a hero is getting going: a warrior's gear pays until the last rounds, and a miner finds
# the gems in the first ones.
GEARING, LAST_ROUNDS = 2.4, 4
GEMS, FIRST_ROUNDS = 2.2, 8
# What a block loses by lying in the hand, so that building is not put off.
HOARDING = 0.03
# What dying costs beyond the score that is lost.
DEATH = 50


class Prospect:
    """`turns` have yet to begin, and `points` are all the action points that the player can still spend."""

    def __init__(self, game: Game, seat: str) -> None:
        self.game, self.seat, self.player = game, seat, game.players[seat]
        self.heroes = tuple([hero for hero in HEROES if game.can(seat, hero)])
        # Until a player has chosen, they are reckoned with as the hero that others have most to fear from.
        self.hero = self.player.hero or "warrior"
        self._known = Known(game.pack)
        self.holding = holding(self._known, self.player.items, self.heroes)
        self.turns = game.options.rounds - game.round + any(seat in group for group in game.queue)
        self._acts = bool(self.turns) or seat in game.group
        next_turn = game.next_turn(seat)
        self.flights = game.next_points(next_turn)
        self.points = self._acts * self.player.time + (game.points / len(game.group) if seat in game.group else 0)
        if self.turns:
            self.points += self.flights / len(next_turn) + (self.turns - 1) * game.pack.post.points
        self.stamina = self._stamina(self.player.hearts, self.holding.meat)
        self._hand = self._hand_with(self.player.items, self.player.hearts)
        self._settled = self._hand
        if not game.all_survivors_win():
            self._settled += self._work() + self.player.structures * game.pack.house.structure_worth
        self.score = self._settled + sum([self._pending(task) for task in game.agenda])

    def _stamina(self, hearts: int, meat: float) -> float:
        """Meat is eaten only on a turn."""
        return hearts + self._acts * meat * self.game.pack.house.meat

    def _hand_with(self, items: tuple[str, ...], hearts: int) -> float:
        held = holding(self._known, items, self.heroes)
        health = self._health(self._stamina(hearts, held.meat))
        if self.game.all_survivors_win():
            return health
        return held.worth + health + spoils(self._known, held.weapons, nights(self.game))

    def _health(self, stamina: float) -> float:
        """Hearts score at the end. Until then they are spent on fights and lava, and the last ones are dear."""
        full, early = self.game.pack.post.hearts, min(1, self.turns / 2)
        useful = max(1, min(stamina, PLENTY, full + 2 * self.turns))
        return early * (full + HUNGER * log(useful / full)) + (1 - early) * min(stamina, full)

    def _luck(self, tokens: int) -> float:
        return LUCK * min(1, (self.turns + 0.5) / 5) * 3 * log(1 + tokens / 2.5) if self._acts else 0

    def _work(self) -> float:
        """What the luck tokens and action points will bring in."""
        points = self.points * HUNTING + (self.points - self._acts * self.player.time) * CHOICE
        return self._luck(self.player.luck) + points + self._mining() + self._building() + self._start()

    def _start(self) -> float:
        game, hero, left = self.game, self.hero, rounds_left(self.game)
        if hero == "miner":
            # Gems come by the point, so one that is wasted loses its share of them.
            left = self.points / game.pack.post.points
            miners = sum([player.hero == hero for player in game.players.values()])
            return GEMS * max(0, min(left, left + FIRST_ROUNDS - game.options.rounds)) / miners
        return GEARING * max(0, left - LAST_ROUNDS) if hero == "warrior" else 0

    def _times(self, work: str) -> int:
        """How many more mines or gathers the limit on each turn allows."""
        game, most = self.game, self.game.pack.post.hero_actions
        return self.turns * most + (self.seat in game.group) * max(0, most - game.done.count((self.seat, work, "")))

    def _mining(self) -> float:
        return (MINING - HUNTING) * min(self.points, self._times("mine")) if "miner" in self.heroes else 0

    def _building(self) -> float:
        """Each structure takes a move, its gathers and a build; late on, only whole ones count."""
        if "archer" not in self.heroes:
            return 0
        size, site = self.game.pack.post.structure, self.game.site(self.seat).blocks
        steps = size / BLOCKS["planks"] + 2
        room = site < size
        done = room + (self.holding.blocks + room * site) / BLOCKS["planks"]
        count = min(
            (self.points + done) / steps, (self.points + room) / 2, (self._times("gather") + done - room) / (steps - 2)
        )
        early = min(1, max(0, self.points / steps - 1) / 2)
        count = early * count + (1 - early) * int(count)
        cost = max(count * steps - done, 2 * count - room, 0)
        gain = count * self.game.pack.house.structure_worth - cost * HUNTING
        return max(0, gain - HOARDING * self.holding.blocks)

    def _pending(self, task: agenda.Task) -> float:
        if isinstance(task, agenda.War):
            return -self._falls(task) * (self._settled + DEATH)
        if isinstance(task, agenda.Upkeep):
            pledged = task.pledges.get(self.seat)
            pack = self.game.pack
            return 0 if pledged is None else len(pledged) - pack.post.upkeep - sum(map(pack.worth, pledged))
        if task.seat != self.seat:
            return 0
        match task:
            case agenda.Draw() if task.deck.endswith("monster"):
                return self._monsters(task)
            case agenda.Draw():
                return self._finds(task)
            case agenda.Encounter():
                return self._meeting(task.monster)
            case agenda.Attempt():
                return self._attempt(task)
            case agenda.Defence():
                return self._flight
        return 0

    @property
    def _flight(self) -> float:
        return -MINING if self.turns else 0

    def _monsters(self, draw: agenda.Draw) -> float:
        site, deck = self.game.site(self.seat), self.game.pack.decks[draw.deck]
        if draw.deck == "monster" and site.blocks >= self.game.pack.post.structure and not site.damaged:
            return 0
        mean = sum([copies * self._meeting(card) for card, copies in deck.items()]) / sum(deck.values())
        return sum(map(self._meeting, draw.cards)) + (draw.count - len(draw.cards)) * mean

    def _meeting(self, card: str) -> float:
        """The better of fighting and fleeing."""
        if not (monster := self.game.pack.house.monsters.get(card)):
            return 0
        loot, misses = self.game.pack.worth(monster.loot), monster.strength - self.holding.attack - 1
        fight: float = (6 - min(6, max(0, misses))) * loot
        for short in range(max(1, misses - 5), misses + 1):
            fight += self._with_luck(short, loot, self._defeat)
        return max(fight / 6, self._flight) if self.flights else fight / 6

    @cached_property
    def _defeat(self) -> float:
        items, hearts = self.player.items, self.player.hearts - self.game.pack.post.wound
        if hearts <= 0:
            return -self._settled - DEATH
        for weapon in self.holding.weapons[:1]:
            items = (*without(items, [weapon]), DAMAGED + weapon)
        return self._hand_with(items, hearts) - self._hand

    def _with_luck(self, short: int | None, success: float, failure: float, earned: int = 0) -> float:
        """A roll that is `short` of a success, which luck tokens may make up, and by which some are `earned`."""
        tokens = self.player.luck
        if short is None or short > tokens:
            return failure
        success += self._luck(tokens - short + earned) - self._luck(tokens)
        return max(success, failure) if short else success

    def _attempt(self, task: agenda.Attempt) -> float:
        pack, thing, failure = self.game.pack, task.thing, 0.0
        if task.work == "slay":
            success, failure = float(pack.worth(pack.house.monsters[thing].loot)), self._defeat
        elif thing in pack.house.gear:
            spent = pack.house.gear[thing].recipe if task.work == "craft" else (DAMAGED + thing,)
            success = self._hand_with((*without(self.player.items, spent), thing), self.player.hearts) - self._hand
        else:
            return 0
        earned = task.work == "craft" and "warrior" in self.heroes
        shorts = _shorts(task)
        return sum([ways * self._with_luck(short, success, failure, earned) for short, ways in shorts])

    def _finds(self, draw: agenda.Draw) -> float:
        """A hunt or a mine."""
        pack, unseen, more = self.game.pack, _unseen(self.game, draw), draw.count - len(draw.cards)
        size = max(1, unseen.total())
        cards = [*((card, 1.0) for card in draw.cards), *((card, more * n / size) for card, n in unseen.items())]
        gain, stamina = 0.0, self.stamina
        for card, count in cards:
            for thing in pack.house.animals.get(card, ()) if draw.deck == "hunting" else (card,):
                gain += count * worth(pack, thing, self.heroes)
                stamina += count * (pack.house.meat if thing == "meat" else -(thing == "lava"))
        lava, fatal = unseen["lava"], max(0, self.player.hearts - draw.cards.count("lava"))
        more = min(more, size)
        burns = sum([comb(lava, n) * comb(size - lava, more - n) for n in range(fatal, more + 1)]) / comb(size, more)
        return gain + self._health(stamina) - self._health(self.stamina) - burns * (self._settled + DEATH)

    def _falls(self, war: agenda.War) -> float:
        """The chance that the player's side loses."""
        if not all(war.sides) or not any(self.seat in side for side in war.sides):
            return 0
        side = war.side_of(self.seat)
        ours, theirs = (
            -(-war.health[1 - one] // combat.war_damage(self.game, war.sides[one], war.sides[1 - one]))
            for one in (side, 1 - side)
        )
        if ours != theirs:
            return ours > theirs
        return 0.5 if war.striker is None else war.striker != side


def rounds_left(game: Game) -> float:
    """It counts whole turns, so that the choices within one are all weighed alike."""
    return game.options.rounds - game.round + (len(game.queue) + bool(game.group)) / max(1, len(game.sharing))


def nights(game: Game) -> int:
    """Count the nights that are still to come."""
    return game.options.rounds - game.round + bool(game.round and not game.night)


def _unseen(game: Game, draw: agenda.Draw) -> Counter[str]:
    """The cards that are left in the deck; with its discards, if they will have to be shuffled in."""
    held = [card for player in game.players.values() for card, deck in player.cards if deck == draw.deck]
    loose = Counter(game.pack.decks[draw.deck]) - Counter([*held, *draw.cards])
    left = loose - Counter(game.discards[draw.deck])
    return left if left.total() >= draw.count - len(draw.cards) else loose


def _shorts(task: agenda.Attempt) -> tuple[tuple[int | None, float], ...]:
    """By how much the roll can fall short, each with its chance."""
    return ((task.short_by(), 1),) if task.total else _rolls(task.dice, task.totals, task.bonus)


@cache
def _rolls(dice: int, totals: tuple[int, ...], bonus: int) -> tuple[tuple[int | None, float], ...]:
    rolls = (sum(roll) + bonus for roll in product(range(1, 7), repeat=dice))
    shorts = Counter(agenda.Attempt("", "", "", dice, totals, total).short_by() for total in rolls)
    return tuple((short, ways / 6**dice) for short, ways in shorts.items())
