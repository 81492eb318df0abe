"""Explorers' position as other programs get it. A released field keeps its name and meaning."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.games.explorers import state
from tablescribe.games.explorers.pack import WORN, split_back
from tablescribe.games.explorers.state import DECK_TOP, Game, Land
from tablescribe.games.explorers.view import place_in_deck
from tablescribe.games.kit import CardId, Guessed, Marks, OnTurn, Owner, Turns


class Item(Struct, frozen=True):
    """The back of a landscape, once it has been found or traded for."""

    id: CardId
    kind: Annotated[str, Meta(description="What it counts as for a chest or a villager, such as `food` or `sword`.")]
    feeds: Annotated[int, Meta(description="The hunger that eating it gives; 0 unless it is food.")]
    saves: Annotated[int, Meta(description="The hunger that one use saves; 0 unless it is a pickaxe or sword.")]
    worn: Annotated[bool, Meta(description="A tool that has been used once, and breaks with the next use.")]
    guess: Guessed


class Mob(Struct, frozen=True):
    """A mob on the table, or a trophy."""

    id: CardId
    hunger: Annotated[int, Meta(description="What fighting it costs.")]
    guess: Guessed


class Back(Struct, frozen=True):
    """What exploring a landscape will bring."""

    item: Annotated[Item, Meta(description="The item on it.")]
    mobs: Annotated[int, Meta(description="How many mob cards it turns.")]


class Village(Struct, frozen=True):
    """A villager's offer."""

    wants: Annotated[str, Meta(description="The kind of item to give.")]
    gives: Annotated[Item, Meta(description="What comes in return.")]


class Landscape(Struct, frozen=True):
    """A landscape card, front up."""

    id: CardId
    hunger: Annotated[int, Meta(description="What exploring it costs, or trading with a village.")]
    tool: Annotated[
        Literal["pickaxe", "sword"] | None, Meta(description="The tool that lowers that cost, if one does.")
    ]
    warning: Annotated[bool, Meta(description="Its front warns of mobs.")]
    village: Annotated[Village | None, Meta(description="Its offer, if it is a village.")]
    back: Annotated[Back | None, Meta(description="Null until a spyglass has shown it.")]
    guess: Guessed


class LandscapePlace(Struct, frozen=True):
    """A place in the row of landscapes."""

    number: Annotated[int, Meta(description="Its number in moves, from 1.")]
    landscape: Annotated[Landscape | None, Meta(description="Null if it is empty, or its card has yet to be shown.")]


class LandscapeDeck(Struct, frozen=True):
    """The landscapes that have yet to be dealt."""

    size: Annotated[int, Meta(description="How many cards it has, those in `returned` included.")]
    top: Annotated[Landscape | None, Meta(description="Its top card, if that is in view and has been shown.")]
    returned: Annotated[
        list[Landscape], Meta(description="Those that were put under it, in the order that they will come.")
    ]


class Chest(Struct, frozen=True):
    """A chest in play."""

    number: Annotated[int, Meta(description="Its number in moves.")]
    wants: Annotated[list[str], Meta(description="A kind for each item that it still lacks; empty once it is full.")]
    holds: Annotated[list[Item], Meta(description="What has been put in.")]
    guess: Annotated[bool, Meta(description="The scribe missed which chest it is, so what it still wants is a guess.")]


class Player(Struct, frozen=True):
    """What lies before one seat."""

    seat: Owner
    items: Annotated[list[Item], Meta(description="What they hold.")]
    trophies: Annotated[list[Mob], Meta(description="The mobs that they have defeated and not redeemed.")]
    turns: Turns


class Board(Struct, frozen=True):
    """Explorers' table."""

    turn: OnTurn
    hunger: Annotated[int, Meta(description="How much is left to spend in the turn.")]
    night: Annotated[bool, Meta(description="The turn has ended, and its mob cards are being turned.")]
    places: Annotated[list[LandscapePlace], Meta(description="The row of landscapes, from the left.")]
    exploring: Annotated[int | None, Meta(description="The place whose back is about to be shown, if there is one.")]
    deck: Annotated[LandscapeDeck, Meta(description="The landscape deck.")]
    chests: Annotated[list[Chest], Meta(description="The chests that have been shown.")]
    chests_filled: Annotated[int, Meta(description="How many are full.")]
    chests_to_win: Annotated[int, Meta(description="How many must be full to win.")]
    mobs: Annotated[list[Mob], Meta(description="The mobs on the table, oldest first.")]
    mob_deck: Annotated[int, Meta(description="How many mob cards lie face down, Game Over included.")]
    mobs_due: Annotated[int, Meta(description="How many of them are about to be turned.")]
    free_mobs: Annotated[int, Meta(description="How many mobs the player may now defeat for nothing.")]
    players: Annotated[list[Player], Meta(description="In seat order.")]


def board(game: Game, marks: Marks) -> Board:
    numbers = range(1, max([game.pack.table.landscapes, *game.lands]) + 1)
    lands = {
        number: _landscape(game, land, marks, f"land-{number}", f"back-{number}") for number, land in game.lands.items()
    }
    return Board(
        turn=game.turn or None,
        hunger=game.hunger,
        night=game.night,
        places=[LandscapePlace(number, lands.get(number)) for number in numbers],
        exploring=game.exploring[1] if game.exploring else None,
        deck=_deck(game, marks),
        chests=[_chest(game, number, chest, marks) for number, chest in game.chests.items()],
        chests_filled=game.filled,
        chests_to_win=game.chest_count - 1,
        mobs=[_mob(game, *one) for one in marks.on("mobs", game.mobs)],
        mob_deck=game.mob_deck.under,
        mobs_due=0 if game.lost else game.draws,
        free_mobs=game.free_mobs,
        players=[
            Player(
                seat,
                [_item(game, *one) for one in marks.on(f"{seat}/items", sorted(player.items))],
                [_mob(game, *one) for one in marks.on(f"{seat}/trophies", sorted(player.trophies))],
                player.turns,
            )
            for seat, player in game.players.items()
        ],
    )


def _deck(game: Game, marks: Marks) -> LandscapeDeck:
    places = [(land, place_in_deck(game, land)) for land in game.under]
    returned = [_landscape(game, land, marks, at, f"{at}/back") for land, at in places]
    top = None
    if land := game.deck_top:
        top = _landscape(game, land, marks, DECK_TOP, "") if game.unturned else returned[0]
    return LandscapeDeck(game.unturned + len(returned), top, returned)


def _landscape(game: Game, land: Land, marks: Marks, at: str, back_at: str) -> Landscape:
    guess = marks.has(at, land.front)
    if village := game.pack.villages.get(land.front):
        return Landscape(
            land.front, 1, None, False, Village(village.wants, _item(game, village.gives, False)), None, guess
        )
    front, back = game.pack.landscapes[land.front], None
    if land.back:
        item, mobs = split_back(land.back)
        back = Back(_item(game, item, marks.has(back_at, item)), mobs)
    return Landscape(land.front, front.hunger, front.tool, front.warning, None, back, guess)


def _chest(game: Game, number: int, chest: state.Chest, marks: Marks) -> Chest:
    holds = [_item(game, *one) for one in marks.on(f"chest-{number}", chest.items)]
    return Chest(number, list(chest.wants), holds, marks.has("chests", f"chest-{number}"))


def _mob(game: Game, mob: str, guess: bool) -> Mob:
    return Mob(mob, game.pack.mobs[mob].hunger, guess)


def _item(game: Game, item: str, guess: bool) -> Item:
    pack = game.pack
    feeds, saves = pack.items.food.get(item, 0), pack.savings.get(item.removeprefix(WORN), 0)
    return Item(item, pack.kinds[item], feeds, saves, item.startswith(WORN), guess)
