"""What a fix can change."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from tablescribe.games.builders_and_biomes.describing import read_face
from tablescribe.games.builders_and_biomes.evolve import evolve
from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.builders_and_biomes.places import BLOCKS, CROSSINGS, STACKS
from tablescribe.games.builders_and_biomes.proceed import CUBE, TILES, WEAPONS, likely_at
from tablescribe.games.builders_and_biomes.state import Cell, Game, Plot
from tablescribe.games.kit.cards import put, without
from tablescribe.games.kit.fixable import PAWN, Contents, Dial, Fixable, Piece, Spot, Stack, pieces
from tablescribe.games.kit.ruleset import with_player
from tablescribe.games.kit.turns import TurnStarted
from tablescribe.games.kit.view import Points, total

ITEMS = "items"
SORTS = {"building": TILES, "mob": TILES, "weapon": WEAPONS, "item": ITEMS}
LIMITS = (
    "A block is shown before it is moved out of the cube, a fight's mob and weapons stay until it is over, "
    "and the turn passes only between actions"
)


def fixable(game: Game) -> Fixable[Game]:
    def discards(now: Contents) -> Game:
        return replace(game, gone=now.cards)

    playing = [seat for seat in game.seats if seat not in game.out]
    gone = tuple(Piece(card, SORTS.get(card.split()[0], CUBE)) for card in game.gone)
    fought, tiles, weapons = game.battle and game.battle.at, likely_at(game, True), likely_at(game, False)
    spots = [
        *(_cell(game, at, tiles if at in STACKS else weapons) for at in game.cells if at != fought),
        *(_crossing(game, at) for at in CROSSINGS),
        *_cube(game),
        *_market(game),
        Spot("discards", "Spent", CUBE, gone, discards, takes=lambda piece: piece.sort != PAWN),
        *(spot for seat in playing for spot in _belongings(game, seat)),
    ]
    dials = [dial for seat in playing for dial in _dials(game, seat)]
    if game.turn and not game.ended:
        dials.insert(0, Dial("actions", game.actions, 0, 20, lambda value: replace(game, actions=value)))
    between_actions = game.step()[1] == "act" and not game.lifted
    turns = {seat: partial(evolve, game, TurnStarted(seat, 2)) for seat in playing if between_actions}
    return Fixable(spots, dials, turns, _skips(game), limits=LIMITS)


def _cell(game: Game, at: str, likely: tuple[str, ...]) -> Spot[Game]:
    cell, deck = game.cells[at], TILES if at in STACKS else WEAPONS

    def change(now: Contents) -> Game:
        top, up = next(iter(now.cards), None), len(now.cards)
        # A top that was shuffled in is turned again; one that was taken leaves the next face down, as in play.
        due = (at in game.turning or (cell.face and not now.piece.card)) and now.stack.size and not top
        turning = tuple(other for other in game.turning if other != at) + ((at,) if due else ())
        return replace(
            game, cells={**game.cells, at: Cell(now.stack.next - up, now.stack.size + up, top)}, turning=turning
        )

    stack = Stack(deck, cell.index + bool(cell.face), cell.left - bool(cell.face))
    read = partial(read_face, ("building", "mob") if deck == TILES else ("weapon",), likely)
    label = f"Stack {at}" if deck == TILES else f"Weapon {at}"
    return Spot(at, label, deck, pieces([cell.face], deck), change, stack, "face-up", read=read, likely=likely)


def _crossing(game: Game, at: str) -> Spot[Game]:
    def change(now: Contents) -> Game:
        return replace(game, players=with_player(game.players, now.piece.card, at=at))

    seats = [seat for seat, player in game.players.items() if player.at == at]
    return Spot(at, f"Crossing {at}", PAWN, pieces(seats, PAWN), change)


def _cube(game: Game) -> Iterator[Spot[Game]]:
    def change(index: int, now: Contents) -> Game:
        return replace(game, cube=game.cube ^ 1 << index, colours=put(game.colours, index, now.piece.card))

    for index, at in enumerate(BLOCKS):
        if game.colours[index] and index not in game.lifted:
            block = pieces([game.colours[index]] if game.cube >> index & 1 else [], CUBE)
            yield Spot(at, f"Block {at}", CUBE, block, partial(change, index), room=1)


def _market(game: Game) -> Iterator[Spot[Game]]:
    def change(place: int, now: Contents) -> Game:
        others = {other: item for other, item in game.market.items() if other != place}
        return replace(game, market=others | {place: now.piece.card} if now.came else others)

    for place in range(1, 4 * min(3, game.rounds + 1) + 1) if game.options.farmers_market else ():
        if place not in game.stocking:
            item = pieces([game.market.get(place)], ITEMS)
            yield Spot(f"market-{place}", f"Market {place}", ITEMS, item, partial(change, place), room=1)


def _is(kind: str, piece: Piece) -> bool:
    return piece.sort == TILES and piece.card.split()[0] == kind


def _belongings(game: Game, seat: str) -> Iterator[Spot[Game]]:
    def change(name: str, now: Contents) -> Game:
        return replace(game, players=with_player(game.players, seat, **{name: now.cards}))

    player = game.players[seat]
    rows = [("blocks", CUBE, player.blocks), ("mobs", TILES, player.mobs), ("items", ITEMS, player.items)]
    if not (game.battle and game.actor == seat):
        rows.append(("weapons", WEAPONS, player.weapons))
    for name, sort, cards in rows:
        takes = partial(_is, "mob") if sort == TILES else None
        yield Spot(f"{seat}/{name}", f"{seat}'s {name}", sort, pieces(cards, sort), partial(change, name), takes=takes)
    for space, plot in enumerate(player.board, 1):
        building, built = pieces([plot.building], TILES), partial(_built, game, seat, space)
        label = f"{seat}'s board, space {space}"
        yield Spot(f"{seat}/board-{space}", label, TILES, building, built, room=1, takes=partial(_is, "building"))


def _built(game: Game, seat: str, space: int, now: Contents) -> Game:
    board, printed = game.players[seat].board, game.pack.boards[game.seats.index(seat)].spaces
    plot = Plot((game.options.boards.get(seat, printed)[space - 1],))
    if now.came:
        plot = Plot(face(now.piece.card).traits, now.piece.card, face(now.piece.card).vegetables)
    return _with_plot(game, seat, space, plot, board[space - 1].vegetables)


def _with_plot(game: Game, seat: str, space: int, plot: Plot, to_pile: int) -> Game:
    board = put(game.players[seat].board, space - 1, plot)
    return replace(game, players=with_player(game.players, seat, board=board), pile=game.pile + to_pile)


def _dials(game: Game, seat: str) -> Iterator[Dial[Game]]:
    player = game.players[seat]

    def experience(value: int) -> Game:
        line = Points("fix", value - total(player.points))
        return replace(game, players=with_player(game.players, seat, points=(*player.points, line)))

    def vegetables(space: int, plot: Plot, value: int) -> Game:
        return _with_plot(game, seat, space, replace(plot, vegetables=value), plot.vegetables - value)

    yield Dial(f"{seat}/xp", total(player.points), 0, 1000, experience)
    for space, plot in enumerate(player.board, 1):
        if plot.room:
            most = min(plot.room, plot.vegetables + game.pile)
            yield Dial(f"{seat}/vegetables-{space}", plot.vegetables, 0, most, partial(vegetables, space, plot))


def _skips(game: Game) -> dict[str, Callable[[], Game]]:
    skips: dict[str, Callable[[], Game]] = {
        at: partial(replace, game, turning=without(game.turning, [at])) for at in game.turning
    }
    if game.battle and game.battle.due:
        skips["fight"] = partial(replace, game, battle=replace(game.battle, due=game.battle.due - 1))
    return skips
