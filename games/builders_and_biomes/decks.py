"""The decks' names, and the faces that each can be expected to hold."""

from msgspec import Struct

from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.builders_and_biomes.state import Game

TILES, WEAPONS, CUBE, BOARDS = "tiles", "weapons", "blocks", "boards"


class Expected(Struct, frozen=True):
    """`likely` faces are offered, and a few words may name one that is `known`.

    `stand_ins` is the whole deck, if some of it is made up. It serves only for guesses.
    """

    kinds: tuple[str, ...]
    likely: tuple[str, ...]
    known: tuple[str, ...]
    stand_ins: tuple[str, ...] = ()


def all_tiles(game: Game) -> tuple[str, ...]:
    return _tiles(game, game.pack.faces)


def _tiles(game: Game, groups: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
    return groups["tiles"] + (groups["farmlands"] if game.options.farmers_market else ())


def expected_at(game: Game, stack: bool) -> Expected:
    """The faces to expect on a stack, or else at a weapon's place."""
    kinds, pack = ("building", "mob"), game.pack
    if not stack:
        return expected_named(game, "weapon", "weapons")
    if game.version == 1:
        return Expected(kinds, all_tiles(game), all_tiles(game))
    stand_ins = all_tiles(game) if _tiles(game, pack.stand_ins) else ()
    return Expected(kinds, _tiles(game, pack.real), _tiles(game, pack.certain), stand_ins)


def expected_named(game: Game, kind: str, group: str) -> Expected:
    """A group of weapons or items. Those of one name are alike, so a scribe's description holds for the others."""
    pack = game.pack
    if game.version == 1:
        faces = _renamed(pack.faces[group], _unlike_the_pack(game, kind))
        return Expected((kind,), faces, faces)
    shown = [card for card in game.described if card.startswith(kind)]
    described = {face(card).name: card for card in shown if card not in pack.real[group]}
    likely = _renamed(pack.real[group], described)
    if pack.stand_ins[group]:
        # The number of copies is unknown, so there may be one more than have been seen.
        likely += (*(card for card in shown if card in described.values()), *described.values())
    known = (*_renamed(pack.certain[group], described), *described.values())
    stand_ins = _renamed(pack.faces[group], described) if pack.stand_ins[group] else ()
    return Expected((kind,), likely, known, stand_ins)


def _unlike_the_pack(game: Game, kind: str) -> dict[str, str]:
    cards = [*game.gone, *game.market.values(), *(cell.top for cell in game.cells.values() if cell.top)]
    cards += [card for player in game.players.values() for card in player.weapons + player.items]
    own = {card for group in game.pack.faces.values() for card in group}
    return {face(card).name: card for card in cards if card.startswith(kind) and card not in own}


def _renamed(faces: tuple[str, ...], described: dict[str, str]) -> tuple[str, ...]:
    return tuple(described.get(face(card).name, card) for card in faces)


def expected_board(game: Game) -> Expected:
    """A board that another player has is not offered again, unless the pack has no other."""
    taken = {player.printed for seat, player in game.players.items() if seat not in game.unshown}
    real, every = game.pack.real[BOARDS], game.pack.faces[BOARDS]
    likely, guesses = (tuple(card for card in cards if face(card).traits not in taken) for cards in (real, every))
    return Expected(("board",), likely, real, () if likely and real == every else guesses or every)


def made_up_weapons(game: Game) -> tuple[str, ...]:
    """The starting weapons whose hearts are still only a stand-in's."""
    return tuple(
        card for card in game.unseen if game.version >= 2 and card not in game.pack.certain["starting-weapons"]
    )


def expected_in_fight(game: Game) -> Expected:
    weapons, made_up = game.players[game.actor].weapons, made_up_weapons(game)
    known = tuple(card for card in weapons if card not in made_up)
    return Expected(("weapon",), known, known, () if known == weapons else weapons)
