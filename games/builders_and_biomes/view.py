"""The table as a frontend draws it, and the scores."""

from collections import Counter

from msgspec.structs import replace

from tablescribe.games.builders_and_biomes.decks import made_up_weapons
from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.builders_and_biomes.places import BLOCKS, CROSSINGS, GRID, RACKS, survey
from tablescribe.games.builders_and_biomes.scoring import ROUNDS
from tablescribe.games.builders_and_biomes.state import Game, Player, Plot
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
    nth_turn,
    seat_row,
)

COLOURS: dict[str, Colour] = {
    "forest": "green", "desert": "sand", "mountains": "grey", "tundra": "white",
    "wood": "brown", "sand": "sand", "stone": "grey", "obsidian": "purple", "emerald": "lime",
}  # fmt: skip
WEAPONS: dict[str, Icon] = {
    "bow": "bow",
    "tnt": "bomb",
    "golden-hoe": "hoe",
    "stone-pickaxe": "pickaxe",
    "poisonous-potato": "food",
}
BUILDINGS: dict[str, Icon] = {
    "decoration": "flower", "dwelling": "house", "animal-house": "fence", "bridge": "bridge", "farmland": "sprout",
}  # fmt: skip
LEGEND = {word: Look(colour) for word, colour in COLOURS.items()} | {
    "hearts": Look(icon="heart"),
    "xp": Look(icon="star"),
    "vegetables": Look(icon="sprout"),
    "price": Look(icon="food"),
    "tiles": Look(),
    "cost": Look(),
    "reward": Look(),
}


def turn(game: Game) -> str:
    if game.cells and (due := game.boards_due()):
        return f"{due[0]}'s board"
    if game.scoring:
        return f"scoring round {ROUNDS[game.rounds]}"
    return nth_turn(game.turn, game.players)


def points(game: Game) -> dict[str, tuple[Points, ...]]:
    return {seat: player.points for seat, player in game.players.items()}


def places(game: Game) -> list[tuple[str, str]]:
    cards = [(at, cell.top) for at, cell in game.cells.items() if cell.top]
    cards += [(f"market-{place}", item) for place, item in game.market.items()]
    for index, block in enumerate(game.colours):
        if block and (game.cube >> index & 1 or index in game.lifted):
            cards.append((BLOCKS[index], block))
    cards += Marks.placed("fight", game.battle.turned if game.battle else ())
    cards += Marks.placed("placing", [game.placing]) + Marks.placed("discards", game.gone)
    for seat, player in game.players.items():
        if seat not in game.unshown:
            cards += Marks.placed(f"{seat}/board", [plot.building or plot.traits[0] for plot in player.board])
        cards += Marks.placed(f"{seat}/blocks", player.blocks) + Marks.placed(f"{seat}/weapons", player.weapons)
        cards += Marks.placed(f"{seat}/mobs", player.mobs) + Marks.placed(f"{seat}/items", player.items)
    return cards


def view(game: Game) -> Table:
    crossings = tuple(
        Card(
            at,
            at=at,
            moves=(f"explore {at}",),
            pieces=tuple(seat for seat, player in game.players.items() if player.at == at),
        )
        for at in CROSSINGS
    )
    cells = tuple(_cell(game, at) for at in GRID)
    zones = [Zone("overworld", "grid", "Tiles and weapons", "Overworld", cells, columns=6, crossings=crossings)]
    free = survey(game.cube)[0]
    for layer in range(4):
        blocks = tuple(_block(game, index, index in free) for index in range(16 * layer, 16 * layer + 16))
        zones.append(
            Zone(f"layer-{layer + 1}", "grid", f"Layer {layer + 1}", "Cube", blocks, columns=4, level=layer + 1)
        )
    if game.options.farmers_market:
        stalls = sorted([*game.market, *(game.stocking if game.version >= 2 else ())])
        items = tuple(_face_up(game.market.get(place), f"market-{place}", f"buy {place}") for place in stalls)
        zones.append(Zone("market", "row", "For sale", "Market", items, counters={"vegetables in the pile": game.pile}))
    if game.battle:
        turned = tuple(_card(weapon, "", "detonate") for weapon in game.battle.turned)
        zones.append(
            Zone("fight", "row", f"At {game.battle.at}", "Fight", turned, counters={"hearts": game.battle.hearts})
        )
    for seat, player in game.players.items():
        zones += _belongings(game, seat, player)
    return Table(tuple(zones), {"actions": game.actions, "rounds scored": game.rounds}, notice(game), LEGEND)


def notice(game: Game) -> str:
    if game.version == 1 or not game.pack.notice:
        return game.pack.notice
    return f"{game.pack.notice} A seeded game is dealt the stand-ins; at a table they serve only as marked guesses."


def not_noted(game: Game, at: str) -> bool:
    """Whether a tile or weapon lies face up there, and play goes on without its face."""
    return game.version >= 2 and at in game.turning


def _belongings(game: Game, seat: str, player: Player) -> list[Zone]:
    board = tuple(_plot(space, plot) for space, plot in enumerate(player.board, 1))
    label, made_up = "Board", made_up_weapons(game)
    if seat in game.unshown:
        label = f"Board, not noted ({game.board_place(seat)})"
        board = tuple(Card("", at=card.at, hidden=True) for card in board)
    weapons = [_stand_in(weapon) if weapon in made_up else _card(weapon) for weapon in sorted(player.weapons)]
    return [
        Zone(f"{seat}/board", "grid", label, seat, board, columns=3, seat=seat),
        seat_row(
            seat,
            "blocks",
            Card.tallied(Card(block, block, {}, COLOURS[block], "block") for block in sorted(player.blocks)),
        ),
        seat_row(seat, "weapons", Card.tallied(weapons)),
        seat_row(seat, "mobs", [_card(mob, "", f"trade {face(mob).name}") for mob in player.mobs]),
        seat_row(seat, "items", [_card(item) for item in player.items]),
    ]


def _cell(game: Game, at: str) -> Card:
    cell = game.cells.get(at)
    if cell and (cell.top or not_noted(game, at)):
        return _face_up(cell.top, at, f"build {at}", f"fight {at}", f"take {at}")
    if not (cell and cell.size):
        return Card("", at=at)
    return (
        Card("", icon="sword", at=at, hidden=True)
        if at in RACKS
        else Card("", "", {"tiles": cell.size}, at=at, hidden=True)
    )


def _block(game: Game, index: int, free: bool) -> Card:
    at, block = BLOCKS[index], game.colours[index]
    if not game.cube >> index & 1:
        return Card("", at=at)
    moves = (f"collect {at}",) if free else ()
    return (
        Card(block, block, {}, COLOURS[block], at=at, moves=moves)
        if block
        else Card("", at=at, moves=moves, hidden=True)
    )


def _plot(space: int, plot: Plot) -> Card:
    facts: Facts = {"vegetables": f"{plot.vegetables}/{plot.room}"} if plot.room else {}
    icon: Icon = BUILDINGS.get(plot.traits[-1], "none")
    label, colour = " ".join(plot.traits).replace("-", " "), COLOURS[plot.traits[0]]
    return Card(plot.building or plot.traits[0], label, facts, colour, icon, str(space), (f"place {space}",))


def _face_up(card: str | None, at: str, *moves: str) -> Card:
    return _card(card, at, *moves) if card else Card("not-noted", "not noted", at=at, moves=moves)


def _stand_in(weapon: str) -> Card:
    card = _card(weapon)
    return replace(card, facts={"hearts": f"{card.facts['hearts']} (stand-in)"}) if card.facts else card


def _card(card: str, at: str = "", *moves: str) -> Card:
    tile = face(card)
    reward = f"{tile.reward} {tile.rate}" if tile.rate else tile.reward
    cost = ", ".join(f"{count} {block}" for block, count in Counter(tile.cost).items())
    figures: Facts = {"cost": cost, "hearts": tile.hearts, "price": tile.price, "xp": tile.xp}
    facts = facts_of(figures | {"vegetables": tile.vegetables, "reward": reward})
    looks: dict[str, tuple[Colour, Icon]] = {
        "mob": ("black", "mob"),
        "weapon": ("silver", WEAPONS.get(tile.name, "sword")),
        "item": ("gold", "chest"),
    }
    look = (COLOURS[tile.traits[0]], BUILDINGS[tile.traits[2]]) if tile.traits else looks[tile.kind]
    return Card(card, tile.printed, facts, *look, at, moves)
