"""The Card Game's position as other programs get it. A released field keeps its name and meaning."""

from typing import Annotated, Literal, cast

from msgspec import Meta, Struct

from tablescribe.games.card_game.pack import CREEPER, TNT, WOOD, Material, Tool
from tablescribe.games.card_game.state import Game
from tablescribe.games.kit import CardId, Guessed, Marks, OnTurn, Owner, Turns

Kind = Literal[Material, "wild", "creeper", "tnt"]
Number = Annotated[int, Meta(description="The pile's number, from 1.")]
Under = Annotated[int, Meta(description="How many cards lie face down in it.")]


class ResourceCard(Struct, frozen=True):
    """A card of the resource deck."""

    id: CardId
    kind: Annotated[Kind, Meta(description="Its material, or what else it is.")]
    value: Annotated[int, Meta(description="What it counts in a payment; 0 for a creeper or TNT.")]
    guess: Guessed


class CraftCard(Struct, frozen=True):
    """A tool to be crafted."""

    id: CardId
    tool: Annotated[Tool, Meta(description="Which tool it is.")]
    material: Annotated[Material, Meta(description="What it is made of.")]
    needs: Annotated[dict[str, int], Meta(description="How much of each material it costs.")]
    points: Annotated[int, Meta(description="What it scores.")]
    guess: Guessed


class CraftedTool(Struct, frozen=True):
    """A card that a player has crafted."""

    card: Annotated[CraftCard, Meta(description="The tool.")]
    used: Annotated[bool, Meta(description="Its power has been used. It keeps its points.")]


class ResourcePile(Struct, frozen=True):
    """A pile to mine."""

    number: Number
    top: Annotated[
        ResourceCard | None, Meta(description="The face-up card; null if the pile is empty or has yet to be turned.")
    ]
    under: Under


class CraftPile(Struct, frozen=True):
    """A pile to craft or reserve from."""

    number: Number
    top: Annotated[
        CraftCard | None, Meta(description="The face-up card; null if the pile is empty or has yet to be turned.")
    ]
    under: Under


class CreeperAttack(Struct, frozen=True):
    """A creeper that has yet to be answered."""

    pile: Annotated[int, Meta(description="The resource pile that it lies on.")]
    owing: Annotated[tuple[str, ...], Meta(description="The seats that have yet to discard or use a sword.")]


class Player(Struct, frozen=True):
    """What lies before one seat."""

    seat: Owner
    hand: Annotated[list[ResourceCard], Meta(description="Their resource cards, which are open.")]
    reserved: Annotated[list[CraftCard], Meta(description="What is in their holder.")]
    tools: Annotated[list[CraftedTool], Meta(description="What they have crafted, in order.")]
    shovels: Annotated[int, Meta(description="How many actions their next turn will lose.")]
    turns: Turns


class Board(Struct, frozen=True):
    """The Card Game's table. It has no piles until they are dealt."""

    target: Annotated[int, Meta(description="The points that win.")]
    turn: OnTurn
    actions: Annotated[int, Meta(description="How many actions are left in the turn.")]
    piles: Annotated[list[ResourcePile], Meta(description="The resource piles, from the left.")]
    crafts: Annotated[list[CraftPile], Meta(description="The craft piles, from the left.")]
    discards: Annotated[list[ResourceCard], Meta(description="The discards, oldest first.")]
    creeper: Annotated[CreeperAttack | None, Meta(description="The attack that play waits for, if there is one.")]
    players: Annotated[list[Player], Meta(description="In seat order.")]


def board(game: Game, marks: Marks) -> Board:
    return Board(
        target=game.target,
        turn=game.turn or None,
        actions=game.actions,
        piles=[
            ResourcePile(
                number,
                _resource(game, pile.top, marks.has(f"pile-{number}", pile.top)) if pile.top else None,
                pile.under,
            )
            for number, pile in enumerate(game.piles, 1)
        ],
        crafts=[
            CraftPile(
                number, _craft(game, pile.top, marks.has(f"craft-{number}", pile.top)) if pile.top else None, pile.under
            )
            for number, pile in enumerate(game.crafts, 1)
        ],
        discards=[_resource(game, *one) for one in marks.on("discards", game.discards)],
        creeper=CreeperAttack(game.mined, game.owing) if game.owing else None,
        players=[_player(game, seat, marks) for seat in game.seats],
    )


def _player(game: Game, seat: str, marks: Marks) -> Player:
    player = game.players[seat]
    tools = marks.on(f"{seat}/tools", player.tools)
    return Player(
        seat=seat,
        hand=[_resource(game, *one) for one in marks.on(f"{seat}/hand", sorted(player.hand))],
        reserved=[_craft(game, *one) for one in marks.on(f"{seat}/holder", player.holder)],
        tools=[CraftedTool(_craft(game, card, guess), card not in player.ready) for card, guess in tools],
        shovels=player.shovels,
        turns=player.turns,
    )


def _resource(game: Game, card: str, guess: bool) -> ResourceCard:
    kind, value = (card, 0) if card in (CREEPER, TNT) else game.pack.values[card]
    return ResourceCard(card, cast(Kind, kind), value, guess)


def _craft(game: Game, card: str, guess: bool) -> CraftCard:
    recipe = game.pack.recipes[card]
    # A wooden tool's `wood` is its whole cost.
    needs = {recipe.material: recipe.amount, WOOD: recipe.wood}
    tool, material = cast(Tool, recipe.tool), cast(Material, recipe.material)
    return CraftCard(card, tool, material, needs, recipe.points, guess)
