"""Survival's position as other programs get it. A released field keeps its name and meaning."""

from typing import Annotated, Literal, cast

from msgspec import Meta, Struct

from tablescribe.games.kit import CardId, Guessed, Marks, Owner, Turns
from tablescribe.games.survival import agenda, combat
from tablescribe.games.survival.pack import DAMAGED, Hero
from tablescribe.games.survival.state import Game, Site

Terrain = Literal["plains", "forest", "sand"]
Work = Literal["craft", "repair", "slay"]
Kind = Literal[
    "draw", "attempt", "encounter", "defence", "blow", "retaliation", "question", "gift", "upkeep", "war", "spoils"
]
TERRAIN: dict[str, Terrain] = {"p": "plains", "f": "forest", "s": "sand"}


class Item(Struct, frozen=True):
    """One thing that can be held."""

    id: CardId
    worth: Annotated[int, Meta(description="What it adds to a survivor's score, where the best score wins.")]
    damaged: Annotated[bool, Meta(description="Gear that does nothing until it is repaired.")]
    guess: Guessed


class Square(Struct, frozen=True):
    """A square of the map."""

    at: Annotated[str, Meta(description="Its name in moves, such as `c4`.")]
    column: Annotated[int, Meta(description="From 1, for `a`.")]
    row: Annotated[int, Meta(description="From 1.")]
    terrain: Annotated[Terrain, Meta(description="How it looks.")]
    depth: Annotated[int, Meta(description="How deep it has been mined.")]
    blocks: Annotated[int, Meta(description="How many have been built on it.")]
    structure: Annotated[bool, Meta(description="They make a finished structure.")]
    damaged: Annotated[bool, Meta(description="A creeper has damaged that structure.")]


class TurnedCard(Struct, frozen=True):
    """A card of a deck."""

    id: CardId
    guess: Guessed


class Deck(Struct, frozen=True):
    """A face-down deck."""

    name: Annotated[str, Meta(description="Such as `basic-ore`.")]
    size: Annotated[int, Meta(description="How many cards are left to draw.")]
    discards: Annotated[int, Meta(description="How many wait for its next shuffle.")]
    drawn: Annotated[list[TurnedCard], Meta(description="The cards turned so far by a draw that is under way.")]


class Monster(Struct, frozen=True):
    """A monster that a player has yet to fight or flee, or is fighting."""

    id: CardId
    seat: Annotated[str, Meta(description="Who faces it.")]
    strength: Annotated[int, Meta(description="What a die and the player's attack must reach.")]
    loot: Annotated[str, Meta(description="The item for beating it.")]
    guess: Guessed


class Attempt(Struct, frozen=True):
    """A roll that has yet to be made or settled."""

    seat: Annotated[str, Meta(description="Who rolls.")]
    work: Annotated[Work, Meta(description="What for.")]
    thing: Annotated[str, Meta(description="The gear, structure or monster.")]
    dice: Annotated[int, Meta(description="How many are rolled.")]
    succeeds_on: Annotated[
        tuple[int, ...], Meta(description="The totals that succeed. The highest that dice can show means `or more`.")
    ]
    total: Annotated[int | None, Meta(description="The dice with the luck added so far; null until they are rolled.")]


class WarSide(Struct, frozen=True):
    """One of the two factions at war."""

    seats: Annotated[tuple[str, ...], Meta(description="Its living members, the leader first.")]
    health: Annotated[int, Meta(description="What it has left.")]
    strikes: Annotated[bool, Meta(description="The next blow is this side's.")]
    die: Annotated[int | None, Meta(description="Its roll for the first blow, without luck; null until it is rolled.")]
    luck: Annotated[int, Meta(description="The luck tokens that it has added to that die.")]


class Task(Struct, frozen=True):
    """Something that is dealt with before the turn goes on."""

    kind: Annotated[Kind, Meta(description="What it is.")]
    seats: Annotated[tuple[str, ...], Meta(description="Who has to deal with it.")]
    others: Annotated[
        tuple[str, ...], Meta(description="The opponent or asker, who may get a gift, or the fallen to be looted.")
    ]


class Player(Struct, frozen=True):
    """One seat's hero and belongings."""

    seat: Owner
    hero: Annotated[Hero | None, Meta(description="Null until they have picked one.")]
    team: Annotated[str | None, Meta(description="The name that they gave their team, if any.")]
    at: Annotated[str | None, Meta(description="Their square, or where they fell; null until they have picked one.")]
    alive: Annotated[bool, Meta(description="They have neither died nor withdrawn.")]
    hearts: Annotated[int, Meta(description="How many they have left.")]
    attack: Annotated[int, Meta(description="With the best weapon that they can use.")]
    defence: Annotated[int, Meta(description="That of their best armor.")]
    items: Annotated[list[Item], Meta(description="What they hold, by name.")]
    pledged: Annotated[list[str], Meta(description="The ids of those that they have put up for a pending upkeep.")]
    time: Annotated[int, Meta(description="Their time tokens.")]
    luck: Annotated[int, Meta(description="Their luck tokens.")]
    points_owed: Annotated[int, Meta(description="The action points that their next turn will lose.")]
    structures: Annotated[int, Meta(description="How many they have finished.")]
    turns: Turns


class Board(Struct, frozen=True):
    """Survival's table."""

    round: Annotated[int, Meta(description="From 1; 0 during the setup.")]
    rounds: Annotated[int, Meta(description="After how many the game ends.")]
    night: Annotated[bool, Meta(description="The round's turns are over.")]
    turn: Annotated[tuple[str, ...], Meta(description="The seats that share the present turn; empty between turns.")]
    action_points: Annotated[int, Meta(description="How many are left in the turn.")]
    max_hearts: Annotated[int, Meta(description="The hearts of an unhurt player.")]
    columns: Annotated[int, Meta(description="The map's width.")]
    rows: Annotated[int, Meta(description="The map's height.")]
    squares: Annotated[list[Square], Meta(description="The map, row by row.")]
    decks: Annotated[list[Deck], Meta(description="The face-down decks, by name.")]
    supply: Annotated[dict[str, int], Meta(description="How many of each material card can be gathered.")]
    factions: Annotated[
        tuple[tuple[str, ...], ...], Meta(description="Each one's seats: its leader, its co-leader, then the others.")
    ]
    pending: Annotated[list[Task], Meta(description="What interrupts the turn, the present thing first.")]
    monsters: Annotated[list[Monster], Meta(description="Those that are being faced, in order.")]
    attempt: Annotated[Attempt | None, Meta(description="The roll that is under way, if one is.")]
    war: Annotated[list[WarSide], Meta(description="The side that declared a war, then the other; empty in peace.")]
    players: Annotated[list[Player], Meta(description="In seat order.")]


def board(game: Game, marks: Marks) -> Board:
    rows, task = game.pack.house.map, game.agenda[0] if game.agenda else None
    return Board(
        round=game.round,
        rounds=game.options.rounds,
        night=game.night,
        turn=game.group,
        action_points=game.points,
        max_hearts=game.pack.post.hearts,
        columns=len(rows[0]),
        rows=len(rows),
        squares=[_square(game, at) for at in game.pack.squares],
        decks=[_deck(game, name, marks) for name in game.decks],
        supply={card: game.supply.count(card) for card in sorted(set(game.supply))},
        factions=game.factions,
        pending=list(map(_task, game.agenda)),
        monsters=_monsters(game, marks),
        attempt=_attempt(task) if isinstance(task, agenda.Attempt) else None,
        war=_sides(task) if isinstance(task, agenda.War) else [],
        players=[_player(game, seat, marks) for seat in game.seats],
    )


def _square(game: Game, at: str) -> Square:
    (x, y), site = game.pack.squares[at], game.sites.get(at) or Site()
    terrain, whole = TERRAIN[game.pack.house.map[y][x]], site.blocks >= game.pack.post.structure
    return Square(at, x + 1, y + 1, terrain, site.depth, site.blocks, whole, site.damaged)


def _deck(game: Game, name: str, marks: Marks) -> Deck:
    draws = (task for task in game.agenda if isinstance(task, agenda.Draw) and task.deck == name)
    drawn = [TurnedCard(*one) for one in marks.on(name, [card for draw in draws for card in draw.cards])]
    return Deck(name, game.decks[name].under, len(game.discards[name]), drawn)


def _task(task: agenda.Task) -> Task:
    match task:
        case agenda.Draw(seat):
            return Task("draw", (seat,), ())
        case agenda.Attempt(seat):
            return Task("attempt", (seat,), ())
        case agenda.Encounter(seat):
            return Task("encounter", (seat,), ())
        case agenda.Defence(seat, other):
            return Task("defence", (seat,), (other,))
        case agenda.Blow(seat, other):
            return Task("blow", (seat,), (other,))
        case agenda.Retaliation(seat, other):
            return Task("retaliation", (seat,), (other,))
        case agenda.Question(seat, other):
            return Task("question", (seat,), (other,))
        case agenda.Gift(seat, to):
            return Task("gift", (seat,), to)
        case agenda.Upkeep(pledges):
            return Task("upkeep", tuple(pledges), ())
        case agenda.War(sides):
            return Task("war", sides[0], sides[1])
        case agenda.Spoils(seat, fallen):
            return Task("spoils", (seat,), fallen)


def _monsters(game: Game, marks: Marks) -> list[Monster]:
    facing, monsters = game.facing(), game.pack.house.monsters
    marked = marks.on("encounter", [name for _, name in facing])
    return [
        Monster(name, seat, monsters[name].strength, monsters[name].loot, guess)
        for (seat, _), (name, guess) in zip(facing, marked, strict=True)
    ]


def _attempt(task: agenda.Attempt) -> Attempt:
    return Attempt(task.seat, cast(Work, task.work), task.thing, task.dice, task.totals, task.total or None)


def _sides(war: agenda.War) -> list[WarSide]:
    dice = (*war.rolls, None, None)
    return [
        WarSide(seats, war.health[side], war.striker == side, dice[side], war.bonus[side])
        for side, seats in enumerate(war.sides)
    ]


def _player(game: Game, seat: str, marks: Marks) -> Player:
    player, worth = game.players[seat], game.pack.worth
    items = marks.on(f"{seat}/items", sorted(player.items))
    upkeeps = [task for task in game.agenda if isinstance(task, agenda.Upkeep)]
    return Player(
        seat=seat,
        hero=cast(Hero, player.hero) or None,
        team=player.team or None,
        at=player.at or None,
        alive=seat not in game.out,
        hearts=player.hearts,
        attack=combat.attack(game, seat),
        defence=combat.best(game, seat, "defence")[0],
        items=[Item(item, worth(item), item.startswith(DAMAGED), guess) for item, guess in items],
        pledged=sorted(item for task in upkeeps for item in task.pledges.get(seat, ())),
        time=player.time,
        luck=player.luck,
        points_owed=player.owed,
        structures=player.structures,
        turns=player.turns,
    )
