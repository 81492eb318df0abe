"""The table as a frontend draws it, and the scores."""

from collections import Counter

from tablescribe.games.kit import (
    Card,
    Colour,
    Facts,
    Icon,
    Look,
    Marks,
    Points,
    Table,
    Zone,
    facts_of,
    in_play,
    nth_turn,
    seat_row,
)
from tablescribe.games.survival import agenda
from tablescribe.games.survival.pack import DAMAGED
from tablescribe.games.survival.state import Game

TERRAIN: dict[str, tuple[str, Colour]] = {"p": ("plains", "lime"), "f": ("forest", "green"), "s": ("sand", "sand")}
COLOURS: dict[str, Colour] = {
    "wood": "brown", "planks": "brown", "sticks": "brown", "leather": "brown", "bow": "brown", "iron": "silver",
    "gold": "gold", "diamond": "cyan", "emerald": "lime", "meat": "red", "redstone": "red", "red": "red",
    "lapis": "blue", "coal": "black", "ink": "black", "cobblestone": "grey", "gunpowder": "grey",
}  # fmt: skip
ICONS: dict[str, Icon] = {
    "sword": "sword",
    "armor": "shield",
    "bow": "bow",
    "meat": "food",
    "diamond": "gem",
    "emerald": "gem",
    "lapis": "gem",
    "wood": "tree",
    "flower": "flower",
    "rod": "light",
}
LEGEND = {"worth": Look(icon="star"), "strength": Look(icon="sword"), "hearts": Look(icon="heart")}


def turn(game: Game) -> str:
    if game.group:
        return nth_turn(game.group[0], game.players)
    return f"{'night' if game.night else 'round'} {game.round}" if game.round else "setup"


def points(game: Game) -> dict[str, list[Points]]:
    return {seat: points_of(game, seat) for seat in game.seats}


def points_of(game: Game, seat: str) -> list[Points]:
    if seat in game.out:
        return []
    if game.all_survivors_win():
        return [Points("alive", 1)]
    player, pack = game.players[seat], game.pack
    held = [Points(f"{count} {item}", count * pack.worth(item)) for item, count in Counter(player.items).items()]
    lines = [
        Points("hearts", player.hearts),
        Points("structures", player.structures * pack.house.structure_worth),
        *held,
    ]
    return [line for line in lines if line.points]


def places(game: Game) -> list[tuple[str, str]]:
    """A hunted animal is listed with what it yields, so that those things stay guesses when they are kept."""
    cards = Marks.placed("encounter", [monster for _, monster in game.facing()])
    for task in game.agenda:
        if isinstance(task, agenda.Draw):
            cards += Marks.placed(task.deck, task.cards)
            if task.deck == "hunting":
                cards += Marks.placed(
                    "yield", [thing for card in task.cards for thing in game.pack.house.animals[card]]
                )
    for seat, player in game.players.items():
        cards += Marks.placed(f"{seat}/items", player.items)
    return cards


def view(game: Game) -> Table:
    standing = {game.players[seat].at: seat for seat in in_play(game)}
    squares = tuple(_square(game, at, standing.get(at)) for at in game.pack.squares)
    zones = [Zone("map", "grid", "Map", "World", squares, columns=len(game.pack.house.map[0]))]
    if facing := _facing(game):
        faced = tuple(card for _, card in facing)
        zones.append(Zone("encounter", "row", "Faced", "Encounter", faced, counters={"by": facing[0][0]}))
    for name, pile in game.decks.items():
        zones.append(Zone(name, "pile", name.replace("-", " ").capitalize(), "Decks", (), pile.under))
    supply = Card.tallied(_item(game, card, f"gather {card}") for card in sorted(game.supply))
    zones.append(Zone("material", "row", "Material", "Decks", tuple(supply)))
    for seat, player in game.players.items():
        items = (_item(game, item, *_uses(item)) for item in sorted(player.items))
        zones.append(seat_row(seat, "items", Card.tallied(items), _counters(game, seat)))
    counters: Facts = {"round": f"{game.round} of {game.options.rounds}", "points": game.points}
    if game.agenda and isinstance(war := game.agenda[0], agenda.War):
        counters["war health"] = f"{war.health[0]} to {war.health[1]}"
    return Table(tuple(zones), counters, legend=LEGEND, seat_counters=("by", "faction"))


def _counters(game: Game, seat: str) -> Facts:
    player = game.players[seat]
    facts: Facts = {"hero": player.hero, "team": player.team, "at": player.at, "faction": ", ".join(game.faction(seat))}
    facts |= {"time": player.time, "luck": player.luck, "points owed": player.owed, "structures": player.structures}
    return {"hearts": player.hearts, **facts_of(facts)}


def _square(game: Game, at: str, seat: str | None) -> Card:
    x, y = game.pack.squares[at]
    (terrain, colour), site = TERRAIN[game.pack.house.map[y][x]], game.sites.get(at)
    step = f"move {at}" if game.round else f"place {at}"
    moves = (step, f"fight {seat}") if seat else (step,)
    pieces = (seat,) if seat else ()
    if not site:
        return Card(
            terrain, colour=colour, icon="tree" if terrain == "forest" else "none", at=at, moves=moves, pieces=pieces
        )
    facts = facts_of({"depth": site.depth, "blocks": site.blocks})
    whole = site.blocks >= game.pack.post.structure
    label = ("ruin" if site.damaged else "hut") if whole else "wall" if site.blocks else "mine"
    return Card(
        terrain,
        label,
        facts,
        "brown" if site.blocks else "black",
        "house" if whole else "block" if site.blocks else "pickaxe",
        at,
        moves,
        pieces,
        spent=site.damaged,
    )


def _facing(game: Game) -> list[tuple[str, Card]]:
    monsters = game.pack.house.monsters
    return [
        (
            seat,
            Card(
                name,
                name.replace("-", " "),
                {"strength": monsters[name].strength, "loot": monsters[name].loot},
                "black",
                "mob",
            ),
        )
        for seat, name in game.facing()
    ]


def _uses(item: str) -> tuple[str, ...]:
    special = {"meat": "eat", "wood": "saw"}.get(item) or f"repair {item.removeprefix(DAMAGED)}"
    return (special, *(f"{verb} {item}" for verb in ("drop", "give", "pay", "smelt", "loot")))


def _item(game: Game, item: str, *moves: str) -> Card:
    words = item.removeprefix(DAMAGED).split("-")
    facts: Facts = {"worth": game.pack.worth(item)} if game.pack.worth(item) else {}
    colour, icon = COLOURS.get(words[0], "white"), ICONS.get(words[-1], "block")
    return Card(item, item.replace("-", " "), facts, colour, icon, moves=moves, spent=item.startswith(DAMAGED))
