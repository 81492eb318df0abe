"""The table as a frontend draws it, and the scores."""

from typing import cast

from tablescribe.games.card_game.pack import CREEPER, TNT, WILD
from tablescribe.games.card_game.state import Game
from tablescribe.games.kit import (
    Card,
    Colour,
    Facts,
    Icon,
    Look,
    Marks,
    Pile,
    Points,
    Table,
    Zone,
    facts_of,
    nth_turn,
    seat_row,
)

COLOURS: dict[str, Colour] = {
    "wood": "brown",
    "stone": "grey",
    "iron": "silver",
    "gold": "gold",
    "diamond": "cyan",
    "wild": "purple",
}
ICONS: dict[str, Icon] = {WILD: "star", "diamond": "gem", "wood": "tree", "stone": "mountain"}
LEGEND = {word: Look(colour) for word, colour in COLOURS.items()} | {
    CREEPER: Look("green", "mob"),
    TNT: Look("red", "bomb"),
    "points": Look(icon="star"),
    "value": Look(),
    "needs": Look(),
}


def turn(game: Game) -> str:
    return nth_turn(game.turn, game.players)


def points(game: Game) -> dict[str, list[Points]]:
    worth = game.pack.worth.__getitem__
    return {seat: list(map(worth, player.tools)) for seat, player in game.players.items()}


def places(game: Game) -> list[tuple[str, str]]:
    cards = Marks.placed("discards", game.discards)
    for name, piles in (("pile", game.piles), ("craft", game.crafts)):
        cards += [(f"{name}-{number}", pile.top) for number, pile in enumerate(piles, 1) if pile.top]
    for seat, player in game.players.items():
        cards += Marks.placed(f"{seat}/hand", player.hand) + Marks.placed(f"{seat}/holder", player.holder)
        cards += Marks.placed(f"{seat}/tools", player.tools)
    return cards


def view(game: Game) -> Table:
    zones = []
    for number, pile in enumerate(game.piles, 1):
        top = pile.top and _resource(game, pile.top, f"mine {number}")
        zones.append(_pile("pile", number, "Resources", pile, top))
    zones.append(Zone("discards", "pile", "Discards", "Resources", (), len(game.discards)))
    for number, pile in enumerate(game.crafts, 1):
        zones.append(_pile("craft", number, "Crafts", pile, pile.top and _craft(game, pile.top)))
    for seat, player in game.players.items():
        counters = facts_of({"shovels": player.shovels})
        zones += [
            seat_row(
                seat, "hand", [_resource(game, card, f"discard {card}") for card in sorted(player.hand)], counters
            ),
            seat_row(seat, "holder", [_craft(game, card) for card in player.holder]),
            seat_row(seat, "tools", [_tool(game, card, card not in player.ready) for card in player.tools]),
        ]
    return Table(tuple(zones), {"target": game.target, "actions": game.actions}, legend=LEGEND)


def _pile(name: str, number: int, group: str, pile: Pile, top: Card | str | None) -> Zone:
    cards = (top,) if isinstance(top, Card) else ()
    return Zone(f"{name}-{number}", "pile", f"{name.capitalize()} {number}", group, cards, pile.under)


def _resource(game: Game, card: str, move: str) -> Card:
    if card == CREEPER:
        return Card(card, "creeper", colour="green", icon="mob")
    if card == TNT:
        return Card(card, "TNT", colour="red", icon="bomb", moves=(move,))
    kind, value = game.pack.values[card]
    return Card(card, kind, {"value": value}, COLOURS[kind], ICONS.get(kind, "block"), moves=(move,))


def _craft(game: Game, card: str) -> Card:
    recipe = game.pack.recipes[card]
    facts: Facts = {"points": recipe.points, "needs": str(recipe).replace(" and", ",")}
    moves = (f"craft {card}", f"reserve {card}")
    return Card(card, card.replace("-", " "), facts, COLOURS[recipe.material], cast(Icon, recipe.tool), moves=moves)


def _tool(game: Game, card: str, spent: bool) -> Card:
    recipe = game.pack.recipes[card]
    colour, icon, moves = COLOURS[recipe.material], cast(Icon, recipe.tool), () if spent else (f"use {recipe.tool}",)
    return Card(card, card.replace("-", " "), {"points": recipe.points}, colour, icon, moves=moves, spent=spent)
