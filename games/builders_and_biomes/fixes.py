"""What a fix can change."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from tablescribe.games.builders_and_biomes.decks import CUBE, TILES, WEAPONS, Expected, expected_at
from tablescribe.games.builders_and_biomes.describing import read_face
from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.builders_and_biomes.places import BLOCKS, CROSSINGS, STACKS
from tablescribe.games.builders_and_biomes.state import Game, Plot
from tablescribe.games.kit import (
    PAWN,
    Contents,
    EditableCounter,
    EditableZone,
    Fixable,
    Piece,
    Points,
    in_play,
    put,
    with_player,
    without,
)

ITEMS = "items"
SORTS = {"building": TILES, "mob": TILES, "weapon": WEAPONS, "item": ITEMS}
LIMITS = (
    "A block is shown before it is moved out of the cube, a fight's mob and weapons stay until it is over, "
    "and the turn passes only between actions"
)


def fixable(game: Game) -> Fixable[Game]:
    def discards(now: Contents) -> Game:
        return replace(game, gone=now.cards)

    playing = in_play(game)
    gone = tuple(Piece(card, SORTS.get(card.split()[0], CUBE)) for card in game.gone)
    fought, tiles, weapons = game.battle and game.battle.at, expected_at(game, True), expected_at(game, False)
    zones = [
        *(_cell(game, at, tiles if at in STACKS else weapons) for at in game.cells if at != fought),
        *(_crossing(game, at) for at in CROSSINGS),
        *_cube(game),
        *_market(game),
        EditableZone("discards", "Spent", CUBE, gone, discards, takes=lambda piece: piece.sort != PAWN),
        *(zone for seat in playing for zone in _belongings(game, seat)),
    ]
    counters = [EditableCounter.of_table(game, "actions", 20)] if game.turn and not game.ended else []
    counters += [counter for seat in playing for counter in _counters(game, seat)]
    return Fixable(zones, counters, _skips(game), limits=LIMITS)


def _cell(game: Game, at: str, expected: Expected) -> EditableZone[Game]:
    cell, deck = game.cells[at], TILES if at in STACKS else WEAPONS

    def change(now: Contents) -> Game:
        # A top that was shuffled in is turned again; one that was taken leaves the next face down, as in play.
        taken = game.version >= 2 and now.piece.card and not now.came
        due = (
            ((at in game.turning and not taken) or (cell.top and not now.piece.card))
            and now.pile.under
            and not now.cards
        )
        turning = tuple(other for other in game.turning if other != at) + ((at,) if due else ())
        return replace(game, cells={**game.cells, at: now.topped}, turning=turning)

    label = f"Stack {at}" if deck == TILES else f"Weapon {at}"
    return EditableZone(
        at,
        label,
        deck,
        Piece.each([cell.top], deck),
        change,
        cell,
        "face-up",
        read=partial(read_face, expected),
        likely=expected.likely,
        stand_ins=expected.stand_ins,
    )


def _crossing(game: Game, at: str) -> EditableZone[Game]:
    def change(now: Contents) -> Game:
        return replace(game, players=with_player(game.players, now.piece.card, at=at))

    seats = [seat for seat, player in game.players.items() if player.at == at]
    return EditableZone(at, f"Crossing {at}", PAWN, Piece.each(seats, PAWN), change)


def _cube(game: Game) -> Iterator[EditableZone[Game]]:
    def change(index: int, now: Contents) -> Game:
        return replace(game, cube=game.cube ^ 1 << index, colours=put(game.colours, index, now.piece.card))

    for index, at in enumerate(BLOCKS):
        if game.colours[index] and index not in game.lifted:
            block = Piece.each([game.colours[index]] if game.cube >> index & 1 else [], CUBE)
            yield EditableZone(at, f"Block {at}", CUBE, block, partial(change, index), room=1)


def _market(game: Game) -> Iterator[EditableZone[Game]]:
    def change(place: int, now: Contents) -> Game:
        others = {other: item for other, item in game.market.items() if other != place}
        return replace(game, market=others | {place: now.piece.card} if now.came else others)

    for place in range(1, 4 * min(3, game.rounds + 1) + 1) if game.options.farmers_market else ():
        if place not in game.stocking:
            item = Piece.each([game.market.get(place)], ITEMS)
            yield EditableZone(f"market-{place}", f"Market {place}", ITEMS, item, partial(change, place), room=1)


def _is(kind: str, piece: Piece) -> bool:
    return piece.sort == TILES and piece.card.split()[0] == kind


def _belongings(game: Game, seat: str) -> Iterator[EditableZone[Game]]:
    yield EditableZone.of_seat(game, seat, "blocks", CUBE)
    yield EditableZone.of_seat(game, seat, "mobs", TILES, takes=partial(_is, "mob"))
    yield EditableZone.of_seat(game, seat, "items", ITEMS)
    if not (game.battle and game.actor == seat):
        yield EditableZone.of_seat(game, seat, "weapons", WEAPONS)
    for space, plot in enumerate(game.players[seat].board, 1) if seat not in game.unshown else ():
        building, built = Piece.each([plot.building], TILES), partial(_built, game, seat, space)
        label = f"{seat}'s board, space {space}"
        yield EditableZone(
            f"{seat}/board-{space}", label, TILES, building, built, room=1, takes=partial(_is, "building")
        )


def _built(game: Game, seat: str, space: int, now: Contents) -> Game:
    board, plot = game.players[seat].board, Plot((game.players[seat].printed[space - 1],))
    if now.came:
        plot = Plot(face(now.piece.card).traits, now.piece.card, face(now.piece.card).vegetables)
    return _with_plot(game, seat, space, plot, board[space - 1].vegetables)


def _with_plot(game: Game, seat: str, space: int, plot: Plot, to_pile: int) -> Game:
    board = put(game.players[seat].board, space - 1, plot)
    return replace(game, players=with_player(game.players, seat, board=board), pile=game.pile + to_pile)


def _counters(game: Game, seat: str) -> Iterator[EditableCounter[Game]]:
    player = game.players[seat]

    def experience(value: int) -> Game:
        line = Points("fix", value - Points.total(player.points))
        return replace(game, players=with_player(game.players, seat, points=(*player.points, line)))

    def vegetables(space: int, plot: Plot, value: int) -> Game:
        return _with_plot(game, seat, space, replace(plot, vegetables=value), plot.vegetables - value)

    yield EditableCounter(f"{seat}/xp", Points.total(player.points), 0, 1000, experience)
    for space, plot in enumerate(player.board, 1):
        if plot.room:
            most = min(plot.room, plot.vegetables + game.pile)
            yield EditableCounter(
                f"{seat}/vegetables-{space}", plot.vegetables, 0, most, partial(vegetables, space, plot)
            )


def _skips(game: Game) -> dict[str, Callable[[], Game]]:
    skips: dict[str, Callable[[], Game]] = {
        at: partial(replace, game, turning=without(game.turning, [at])) for at in game.turning
    }
    if game.battle and game.battle.due:
        skips["fight"] = partial(replace, game, battle=replace(game.battle, due=game.battle.due - 1))
    return skips
