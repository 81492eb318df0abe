"""Builders & Biomes' position as other programs get it. A released field keeps its name and meaning."""

from collections import Counter
from typing import Annotated, Literal, cast

from msgspec import Meta, Struct

from tablescribe.games.builders_and_biomes import state
from tablescribe.games.builders_and_biomes.faces import MATERIALS, TYPES, face
from tablescribe.games.builders_and_biomes.pack import Biome, Block
from tablescribe.games.builders_and_biomes.places import BLOCKS, GRID, RACKS, STACKS, survey
from tablescribe.games.builders_and_biomes.state import Game
from tablescribe.games.builders_and_biomes.view import not_noted, notice
from tablescribe.games.kit import CardId, Guessed, Marks, OnTurn, Owner, Pile, Turns

Step = Literal["act", "collect", "pickaxe", "place", "tnt", "bed", "score"]
Place = Annotated[str, Meta(description="Its name in moves.")]
Column = Annotated[int, Meta(description="From the west: stacks are at 1 to 4, and weapons at 0 and 5 too.")]
Row = Annotated[int, Meta(description="From the north: stacks are at 1 to 4, and weapons at 0 and 5 too.")]
NotNoted = Annotated[bool, Meta(description="The top one lies face up, but nobody has described it yet.")]
Name = Annotated[str, Meta(description="What it is, without its figures.")]


class Building(Struct, frozen=True):
    """A building tile."""

    id: CardId
    biome: Annotated[Biome, Meta(description="Its characteristic for round A.")]
    material: Annotated[str, Meta(description="Its characteristic for round B, such as `obsidian`.")]
    type: Annotated[str, Meta(description="Its characteristic for round C, such as `dwelling`.")]
    cost: Annotated[dict[str, int], Meta(description="How many blocks of each material it costs.")]
    xp: Annotated[int, Meta(description="The experience for building it.")]
    vegetables: Annotated[int, Meta(description="How many it has room for; 0 unless it is a farmland.")]
    guess: Guessed


class Mob(Struct, frozen=True):
    """A mob tile."""

    id: CardId
    name: Name
    hearts: Annotated[int, Meta(description="The hearts that defeat it.")]
    xp: Annotated[int, Meta(description="The experience for defeating it.")]
    reward: Annotated[
        str, Meta(description="`action` if it can be traded in, or else the characteristic that it scores at the end.")
    ]
    rate: Annotated[int, Meta(description="The experience for each space with that characteristic; 0 for `action`.")]
    guess: Guessed


class Weapon(Struct, frozen=True):
    """A weapon token."""

    id: CardId
    name: Name
    hearts: Annotated[int, Meta(description="What it adds to a fight.")]
    guess: Guessed


class Item(Struct, frozen=True):
    """An item of the Farmer's Market."""

    id: CardId
    name: Name
    price: Annotated[int, Meta(description="In vegetables.")]
    xp: Annotated[int, Meta(description="The experience that it gives at the end.")]
    guess: Guessed


class BlockPiece(Struct, frozen=True):
    """A block whose material is known."""

    material: Annotated[Block, Meta(description="Which it is.")]
    guess: Guessed


class Stack(Struct, frozen=True):
    """A stack of tiles. If it has some but neither a building nor a mob, it lies face down or is `not_noted`."""

    at: Place
    column: Column
    row: Row
    tiles: Annotated[int, Meta(description="How many it has, the top one included.")]
    building: Annotated[Building | None, Meta(description="The face-up tile, if that is a building.")]
    mob: Annotated[Mob | None, Meta(description="The face-up tile, if that is a mob.")]
    not_noted: NotNoted


class Rack(Struct, frozen=True):
    """A weapon's place, at the edge of the stacks."""

    at: Place
    column: Column
    row: Row
    weapons: Annotated[int, Meta(description="How many lie there: 1 or 0, unless a fix has put more.")]
    weapon: Annotated[Weapon | None, Meta(description="The top one, if it lies face up and is described.")]
    not_noted: NotNoted


class CubeBlock(Struct, frozen=True):
    """A block that is still in the cube."""

    at: Place
    layer: Annotated[int, Meta(description="1 to 4, from the top.")]
    column: Annotated[int, Meta(description="1 to 4, for `a` to `d`.")]
    row: Annotated[int, Meta(description="1 to 4.")]
    free: Annotated[bool, Meta(description="It can be collected.")]
    block: Annotated[BlockPiece | None, Meta(description="Null until it has been shown.")]


class Offer(Struct, frozen=True):
    """An item for sale."""

    place: Annotated[int, Meta(description="Its number in moves.")]
    item: Annotated[Item, Meta(description="The item.")]


class Market(Struct, frozen=True):
    """The Farmer's Market."""

    offers: Annotated[list[Offer], Meta(description="The face-up items that are described.")]
    vegetables: Annotated[int, Meta(description="How many are left in the pile.")]
    not_noted: Annotated[list[int], Meta(description="The places of face-up items that nobody has described yet.")]


class Battle(Struct, frozen=True):
    """A fight that is under way."""

    seat: Annotated[str, Meta(description="Who fights.")]
    at: Annotated[str, Meta(description="The mob's stack.")]
    turned: Annotated[list[Weapon], Meta(description="The weapons turned so far, in order.")]
    due: Annotated[int, Meta(description="How many more are to be turned.")]
    hearts: Annotated[int, Meta(description="The hearts reached so far.")]


class Crossing(Struct, frozen=True):
    """A point at which stacks meet. It is the north-west corner of the place with the same column and row."""

    at: Place
    column: Annotated[int, Meta(description="1 to 5, from the west.")]
    row: Annotated[int, Meta(description="1 to 5, from the north.")]


class Space(Struct, frozen=True):
    """One of a player's nine spaces, with the characteristics that now show there."""

    number: Annotated[int, Meta(description="1 to 9, row by row.")]
    biome: Annotated[Biome, Meta(description="Its building's, or else the printed one.")]
    material: Annotated[str | None, Meta(description="Its building's, if it has one.")]
    type: Annotated[str | None, Meta(description="Its building's, or `farmland` for the starting farmland.")]
    building: Annotated[Building | None, Meta(description="The tile on top; the starting farmland is none.")]
    vegetables: Annotated[int, Meta(description="How many lie on it.")]
    room: Annotated[int, Meta(description="How many it has room for.")]
    guess: Annotated[bool, Meta(description="Its biome is from a building or a printed board that is only a guess.")]


class Player(Struct, frozen=True):
    """One seat's pawn, board and belongings."""

    seat: Owner
    crossing: Annotated[Crossing, Meta(description="Where their pawn stands.")]
    spaces: Annotated[list[Space], Meta(description="Their board, row by row; empty until it has been shown.")]
    blocks: Annotated[list[BlockPiece], Meta(description="What they can pay with.")]
    weapons: Annotated[list[Weapon], Meta(description="By name, and not in the order of their pile.")]
    mobs: Annotated[list[Mob], Meta(description="Those that they have defeated and not traded in.")]
    items: Annotated[list[Item], Meta(description="What they have bought.")]
    turns: Turns


class Board(Struct, frozen=True):
    """Builders & Biomes' table. It has no stacks or racks until they are dealt."""

    turn: OnTurn
    actions: Annotated[int, Meta(description="How many actions are left in the turn.")]
    step: Annotated[Step, Meta(description="What the awaited player is to do: `act` freely, or finish something.")]
    rounds_scored: Annotated[int, Meta(description="How many of the rounds A, B and C are over.")]
    stacks: Annotated[list[Stack], Meta(description="The 16 stacks, row by row.")]
    racks: Annotated[list[Rack], Meta(description="The 16 places for weapons, row by row.")]
    cube: Annotated[list[CubeBlock], Meta(description="The blocks that are left, layer by layer.")]
    collecting: Annotated[int, Meta(description="How many more of them the awaited player may take now.")]
    market: Annotated[Market | None, Meta(description="Null without the expansion.")]
    battle: Annotated[Battle | None, Meta(description="The fight, if there is one.")]
    placing: Annotated[Building | None, Meta(description="A building that is paid for, and has yet to be placed.")]
    players: Annotated[list[Player], Meta(description="In seat order.")]
    assumed: Annotated[
        list[str], Meta(description="The ids of starting weapons that no fight has turned: only the pack gives them.")
    ]
    notice: Annotated[str, Meta(description="A caveat on the pack's faces, to be shown with the table; or empty.")]


def board(game: Game, marks: Marks) -> Board:
    free, battle = survey(game.cube)[0], game.battle
    offers = [
        Offer(place, _item(item, marks.has(f"market-{place}", item))) for place, item in sorted(game.market.items())
    ]
    turned = [_weapon(*one) for one in marks.on("fight", battle.turned if battle else ())]
    return Board(
        turn=game.turn or None,
        actions=game.actions,
        step=cast(Step, game.step()[1]),
        rounds_scored=game.rounds,
        stacks=[_stack(at, game.cells[at], not_noted(game, at), marks) for at in STACKS if game.cells],
        racks=[_rack(at, game.cells[at], not_noted(game, at), marks) for at in RACKS if game.cells],
        cube=[_in_cube(game, index, index in free, marks) for index in range(64) if game.cube >> index & 1],
        collecting=min(game.collecting, game.cube.bit_count()),
        market=Market(offers, game.pile, list(game.stocking) if game.version >= 2 else [])
        if game.options.farmers_market
        else None,
        battle=Battle(game.actor, battle.at, turned, battle.due, battle.hearts) if battle else None,
        placing=_building(game.placing, marks.has("placing", game.placing)) if game.placing else None,
        players=[_player(seat, player, seat not in game.unshown, marks) for seat, player in game.players.items()],
        assumed=list(game.unseen),
        notice=notice(game),
    )


def _stack(at: str, cell: Pile, unnoted: bool, marks: Marks) -> Stack:
    (row, column), top = divmod(GRID.index(at), 6), cell.top
    building = _building(top, marks.has(at, top)) if top and face(top).kind == "building" else None
    mob = _mob(top, marks.has(at, top)) if top and not building else None
    return Stack(at, column, row, cell.size, building, mob, unnoted)


def _rack(at: str, cell: Pile, unnoted: bool, marks: Marks) -> Rack:
    row, column = divmod(GRID.index(at), 6)
    return Rack(at, column, row, cell.size, _weapon(cell.top, marks.has(at, cell.top)) if cell.top else None, unnoted)


def _in_cube(game: Game, index: int, free: bool, marks: Marks) -> CubeBlock:
    at, block = BLOCKS[index], game.colours[index]
    piece = _block(block, marks.has(at, block)) if block else None
    return CubeBlock(at, index // 16 + 1, index % 4 + 1, index // 4 % 4 + 1, free, piece)


def _player(seat: str, player: state.Player, shown: bool, marks: Marks) -> Player:
    built = marks.on(f"{seat}/board", [plot.building or plot.traits[0] for plot in player.board])
    return Player(
        seat=seat,
        crossing=Crossing(player.at, int(player.at[1]), int(player.at[2])),
        spaces=[_space(number, plot, built[number - 1][1]) for number, plot in enumerate(player.board, 1) if shown],
        blocks=[_block(*one) for one in marks.on(f"{seat}/blocks", sorted(player.blocks))],
        weapons=[_weapon(*one) for one in marks.on(f"{seat}/weapons", sorted(player.weapons))],
        mobs=[_mob(*one) for one in marks.on(f"{seat}/mobs", player.mobs)],
        items=[_item(*one) for one in marks.on(f"{seat}/items", player.items)],
        turns=player.turns,
    )


def _space(number: int, plot: state.Plot, guess: bool) -> Space:
    return Space(
        number=number,
        biome=cast(Biome, plot.traits[0]),
        material=next((trait for trait in plot.traits if trait in MATERIALS), None),
        type=next((trait for trait in plot.traits if trait in TYPES), None),
        building=_building(plot.building, guess) if plot.building else None,
        vegetables=plot.vegetables,
        room=plot.room,
        guess=guess,
    )


def _block(block: str, guess: bool) -> BlockPiece:
    return BlockPiece(cast(Block, block), guess)


def _building(card: str, guess: bool) -> Building:
    tile = face(card)
    biome, material, kind = tile.traits
    cost = dict(Counter(tile.cost))
    return Building(card, cast(Biome, biome), material, kind, cost, tile.xp, tile.vegetables, guess)


def _mob(card: str, guess: bool) -> Mob:
    tile = face(card)
    return Mob(card, tile.name, tile.hearts, tile.xp, tile.reward, tile.rate, guess)


def _weapon(card: str, guess: bool) -> Weapon:
    return Weapon(card, face(card).name, face(card).hearts, guess)


def _item(card: str, guess: bool) -> Item:
    tile = face(card)
    return Item(card, tile.name, tile.price, tile.xp, guess)
