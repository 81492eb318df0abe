"""The table as a frontend draws it, and the scores."""

from msgspec.structs import replace

from tablescribe.games.explorers.pack import WORN, split_back
from tablescribe.games.explorers.state import DECK_TOP, Chest, Game, Land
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

LOOKS: dict[str, tuple[Colour, Icon]] = {
    "wood": ("brown", "block"),
    "iron": ("silver", "block"),
    "emerald": ("lime", "gem"),
    "food": ("red", "food"),
    "pickaxe": ("cyan", "pickaxe"),
    "sword": ("cyan", "sword"),
    "lighting": ("gold", "light"),
    "furnishing": ("sand", "house"),
    "armor": ("silver", "shield"),
    "crossbow": ("brown", "bow"),
    "map": ("sand", "map"),
    "spyglass": ("gold", "spyglass"),
}
TERRAIN: dict[str, tuple[Colour, Icon]] = {
    "woods": ("green", "tree"), "cherry-blossom": ("red", "flower"), "taiga": ("white", "tree"),
    "jungle": ("lime", "tree"), "lush-cave": ("lime", "mountain"), "geode": ("purple", "gem"),
    "mineshaft": ("brown", "pickaxe"), "chasm": ("grey", "mountain"), "deep-cave": ("black", "mountain"),
    "shipwreck": ("blue", "wave"), "ocean-monument": ("cyan", "wave"), "desert-temple": ("sand", "tower"),
    "illager-outpost": ("grey", "tower"), "ruined-portal": ("purple", "tower"), "witch-hut": ("purple", "house"),
    "woodland-mansion": ("green", "house"),
}  # fmt: skip
LEGEND = {word: Look(*look) for word, look in LOOKS.items()} | {
    "hunger": Look(icon="food"),
    "mobs": Look("black", "mob"),
    "tool": Look(),
    "danger": Look(),
}


def turn(game: Game) -> str:
    return nth_turn(game.turn, game.players)


def points(game: Game) -> dict[str, list[Points]]:
    filled = [Points(f"chest {number}", 1) for number, chest in game.chests.items() if not chest.wants]
    return dict.fromkeys(game.seats, filled)


def places(game: Game) -> list[tuple[str, str]]:
    """A landscape's back is listed as its item, so that the item stays a guess when it is found."""
    cards = Marks.placed("mobs", game.mobs) + Marks.placed("discards", game.discarded)
    cards += Marks.placed(DECK_TOP, [game.top] if game.unturned else [])
    for land in game.under:
        at = place_in_deck(game, land)
        cards += [(at, land.front), *Marks.placed(f"{at}/back", [land.back and split_back(land.back)[0]])]
    _, explored, turned = game.exploring or ("", 0, None)
    for place, land in game.lands.items():
        cards.append((f"land-{place}", land.front))
        if turned and place == explored:
            cards.append(("found", split_back(turned)[0]))
        elif land.back:
            cards.append((f"back-{place}", split_back(land.back)[0]))
    for number, chest in game.chests.items():
        cards += [("chests", f"chest-{number}"), *Marks.placed(f"chest-{number}", chest.items)]
    for seat, player in game.players.items():
        cards += Marks.placed(f"{seat}/items", player.items) + Marks.placed(f"{seat}/trophies", player.trophies)
    return cards


def place_in_deck(game: Game, land: Land) -> str:
    """Name the place of a landscape that has gone back under the deck, so that like ones can be told apart."""
    return DECK_TOP if land == game.under[0] and not game.unturned else f"deck-{land.front}-{land.copy}"


def view(game: Game) -> Table:
    numbers = range(1, max([game.pack.table.landscapes, *game.lands]) + 1)
    lands = tuple(_land(game, place, game.lands.get(place)) for place in numbers)
    chests = tuple(_chest(number, chest) for number, chest in game.chests.items())
    mobs = tuple(_mob(game, mob, f"{'defeat' if game.free_mobs else 'fight'} {mob}") for mob in game.mobs)
    zones = [
        Zone("landscapes", "row", "On the table", "Landscapes", lands, large=True),
        _deck(game),
        Zone(
            "chests",
            "row",
            "To fill",
            "Chests",
            chests,
            counters={"filled": game.filled, "to win": game.chest_count - 1},
        ),
        Zone("mobs", "row", "On the table", "Mobs", mobs),
        Zone("mob-deck", "pile", "Deck", "Mobs", (), game.mob_deck.under),
    ]
    for seat, player in game.players.items():
        zones += [
            seat_row(seat, "items", [_item(game, item) for item in sorted(player.items)]),
            seat_row(seat, "trophies", [_mob(game, mob, f"redeem {mob}") for mob in sorted(player.trophies)]),
        ]
    return Table(tuple(zones), {"hunger": game.hunger}, legend=LEGEND)


def _deck(game: Game) -> Zone:
    size = game.unturned + len(game.under)
    if not size:
        return Zone("landscape-deck", "pile", "Deck", "Landscapes", ())
    top = Card("", hidden=True)
    if game.version >= 2:
        top = replace(_land(game, 0, game.deck_top) if game.deck_top else top, at=DECK_TOP, moves=())
    return Zone("landscape-deck", "pile", "Deck", "Landscapes", (top,), size - 1)


def _land(game: Game, place: int, land: Land | None) -> Card:
    at = f"land-{place}"
    if land is None:
        return Card("", at=at)
    label = land.front.replace("-", " ")
    if village := game.pack.villages.get(land.front):
        facts: Facts = {"wants": village.wants, "gives": village.gives}
        return Card(land.front, label, facts, "gold", "house", at, (f"trade {place}",))
    front = game.pack.landscapes[land.front]
    danger = "mobs" if front.warning else ""
    facts = facts_of({"hunger": front.hunger, "tool": front.tool, "danger": danger, "back": land.back})
    return Card(land.front, label, facts, *TERRAIN.get(land.front, ("green", "tree")), at, (f"explore {place}",))


def _chest(number: int, chest: Chest) -> Card:
    facts = facts_of({"wants": ", ".join(chest.wants), "holds": ", ".join(chest.items)})
    moves = (f"fill {number}",)
    return Card(f"chest-{number}", f"chest {number}", facts, "brown", "chest", moves=moves, spent=not chest.wants)


def _mob(game: Game, mob: str, *moves: str) -> Card:
    return Card(mob, mob, {"hunger": game.pack.mobs[mob].hunger}, "black", "mob", moves=moves)


def _item(game: Game, item: str) -> Card:
    pack, kind = game.pack, game.pack.kinds[item]
    facts: Facts = {} if kind == item else {"kind": kind}
    if kind == "food":
        facts = {"hunger": pack.items.food[item]}
    elif saving := pack.savings.get(item.removeprefix(WORN)):
        facts = {"saves": saving}
    move = f"{'eat' if kind == 'food' else 'use'} {item}"
    return Card(item, item.replace("-", " "), facts, *LOOKS.get(kind, ("blue", "star")), moves=(move,))
