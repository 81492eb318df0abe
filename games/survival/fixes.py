"""What a fix can change. A card's sort is the deck that it came from; a token has none."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from tablescribe.games.kit import (
    PAWN,
    Contents,
    EditableCounter,
    EditableZone,
    Fixable,
    Piece,
    Pile,
    in_play,
    with_player,
    without,
)
from tablescribe.games.survival.agenda import Attempt, Draw, Encounter
from tablescribe.games.survival.changes import given, settled, taken
from tablescribe.games.survival.pack import DAMAGED, MATERIAL
from tablescribe.games.survival.state import Game, Site

TOKEN = ""
LIMITS = (
    "The dead stay dead, and a craft, repair, fight between players or faction's business is settled before "
    "the items and counters that it rests on are fixed. The turn passes only between actions, by day"
)


def fixable(game: Game) -> Fixable[Game]:
    free = [seat for seat in game.seats if not _is_busy(game, seat)]
    zones = [
        *(_items(game, seat) for seat in free),
        *(zone for name in game.decks for zone in _deck(game, name)),
        EditableZone.of_table(game, "supply", "Material", MATERIAL, name=MATERIAL),
        *_squares(game),
    ]
    counters = [EditableCounter.of_table(game, "points", 50)] if game.group else []
    counters += [counter for seat in free if seat not in game.out for counter in _counters(game, seat)]
    counters += _sites(game)
    tokens = sorted({*game.pack.things, *(DAMAGED + gear for gear in game.pack.house.gear)})
    return Fixable(zones, counters, _skips(game), Piece.each(tokens, TOKEN), LIMITS)


def _is_busy(game: Game, seat: str) -> bool:
    """Whether something is pending that counts on what the seat has."""
    return any(
        task.seat == seat and task.work != "slay"
        if isinstance(task, Attempt)
        else not isinstance(task, Draw | Encounter)
        for task in game.agenda
    )


def _items(game: Game, seat: str) -> EditableZone[Game]:
    def change(now: Contents) -> Game:
        return given(game, seat, now.piece.card, now.piece.sort) if now.came else taken(game, seat, now.piece.card)[0]

    def takes(piece: Piece) -> bool:
        kept = piece.sort == MATERIAL or (piece.sort.endswith("ore") and piece.card != "lava")
        return kept or piece.sort == TOKEN

    player = game.players[seat]
    tokens = without(player.items, [card for card, _ in player.cards])
    held = tuple(Piece(card, deck) for card, deck in player.cards) + Piece.each(tokens, TOKEN)
    return EditableZone(f"{seat}/items", f"{seat}'s items", TOKEN, held, change, takes=takes)


def _deck(game: Game, name: str) -> list[EditableZone[Game]]:
    def deck(pile: Pile) -> Game:
        return replace(game, decks={**game.decks, name: pile})

    def discards(now: Contents) -> Game:
        return replace(game, discards={**game.discards, name: now.cards})

    label = name.replace("-", " ").capitalize()
    return [
        EditableZone.of_pile(name, label, name, game.decks[name], deck, "face-down"),
        EditableZone(f"{name}-discards", f"{label} discards", name, Piece.each(game.discards[name], name), discards),
    ]


def _squares(game: Game) -> Iterator[EditableZone[Game]]:
    def change(at: str, now: Contents) -> Game:
        return replace(game, players=with_player(game.players, now.piece.card, at=at))

    standing = {game.players[seat].at: seat for seat in in_play(game)}
    for at in game.pack.squares:
        yield EditableZone(at, f"Square {at}", PAWN, Piece.each([standing.get(at)], PAWN), partial(change, at), room=1)


def _counters(game: Game, seat: str) -> Iterator[EditableCounter[Game]]:
    yield EditableCounter.of_seat(game, seat, "hearts", game.pack.post.hearts, least=int(not game.round))
    yield EditableCounter.of_seat(game, seat, "time", 100)
    yield EditableCounter.of_seat(game, seat, "luck", 100)
    yield EditableCounter.of_seat(game, seat, "owed", 100, name="points-owed")
    yield EditableCounter.of_seat(game, seat, "structures", 100)


def _sites(game: Game) -> Iterator[EditableCounter[Game]]:
    """List the counters of each square that has been worked, or that somebody stands on."""

    def change(at: str, site: Site, field: str, value: int) -> Game:
        return replace(game, sites={**game.sites, at: replace(site, **{field: value})})

    for at in filter(None, dict.fromkeys([*game.sites, *(game.players[seat].at for seat in in_play(game))])):
        site = game.sites.get(at, Site())
        yield EditableCounter(f"{at}/depth", site.depth, 0, 10, partial(change, at, site, "depth"))
        yield EditableCounter(
            f"{at}/blocks", site.blocks, 0, game.pack.post.structure, partial(change, at, site, "blocks")
        )


def _skips(game: Game) -> dict[str, Callable[[], Game]]:
    match game.agenda[:1]:
        case (Draw(count=1) as draw,):
            return {draw.deck: partial(settled, game)}
        case (Draw() as draw,):
            return {draw.deck: partial(settled, game, replace(draw, count=draw.count - 1))}
        case (Attempt(total=0),):
            return {"roll": partial(settled, game)}
    return {}
