"""What a fix can change. A card's sort is the deck that it came from; a token has none."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from tablescribe.games.kit.cards import without
from tablescribe.games.kit.fixable import PAWN, Contents, Dial, Fixable, Piece, Spot, Stack, pieces
from tablescribe.games.kit.ruleset import with_player
from tablescribe.games.kit.turns import TurnEnded
from tablescribe.games.survival.agenda import Attempt, Draw, Encounter
from tablescribe.games.survival.changes import given, settled, taken
from tablescribe.games.survival.evolve import evolve
from tablescribe.games.survival.pack import DAMAGED, MATERIAL
from tablescribe.games.survival.state import Game, Site, Stock

TOKEN = ""
LIMITS = (
    "The dead stay dead, and a craft, repair, fight between players or faction's business is settled before "
    "the items and counters that it rests on are fixed. The turn passes only between actions, by day"
)


def fixable(game: Game) -> Fixable[Game]:
    free = [seat for seat in game.seats if not _is_busy(game, seat)]
    supply = pieces(game.supply, MATERIAL)
    spots = [
        *(_items(game, seat) for seat in free),
        *(spot for name in game.stocks for spot in _stock(game, name)),
        Spot(MATERIAL, "Material", MATERIAL, supply, lambda now: replace(game, supply=now.cards)),
        *_squares(game),
    ]
    dials = [Dial("points", game.points, 0, 50, lambda value: replace(game, points=value))] if game.group else []
    dials += [dial for seat in free if seat not in game.out for dial in _dials(game, seat)]
    dials += _sites(game)
    turns = {seat: partial(_turn, game, seat) for seat in game.living() if game.group and not game.agenda}
    tokens = sorted({*game.pack.things, *(DAMAGED + gear for gear in game.pack.house.gear)})
    return Fixable(spots, dials, turns, _skips(game), pieces(tokens, TOKEN), LIMITS)


def _is_busy(game: Game, seat: str) -> bool:
    """Whether something is pending that counts on what the seat has."""
    return any(
        task.seat == seat and task.work != "slay"
        if isinstance(task, Attempt)
        else not isinstance(task, Draw | Encounter)
        for task in game.agenda
    )


def _items(game: Game, seat: str) -> Spot[Game]:
    def change(now: Contents) -> Game:
        return given(game, seat, now.piece.card, now.piece.sort) if now.came else taken(game, seat, now.piece.card)[0]

    def takes(piece: Piece) -> bool:
        kept = piece.sort == MATERIAL or (piece.sort.endswith("ore") and piece.card != "lava")
        return kept or piece.sort == TOKEN

    player = game.players[seat]
    tokens = without(player.items, [card for card, _ in player.cards])
    held = tuple(Piece(card, deck) for card, deck in player.cards) + pieces(tokens, TOKEN)
    return Spot(f"{seat}/items", f"{seat}'s items", TOKEN, held, change, takes=takes)


def _stock(game: Game, name: str) -> list[Spot[Game]]:
    stock, label = game.stocks[name], name.replace("-", " ").capitalize()

    def deck(now: Contents) -> Game:
        after = Stock(stock.discards, now.stack.next + now.stack.size, now.stack.next)
        return replace(game, stocks={**game.stocks, name: after})

    def discards(now: Contents) -> Game:
        return replace(game, stocks={**game.stocks, name: replace(stock, discards=now.cards)})

    return [
        Spot(name, label, name, (), deck, Stack(name, stock.drawn, stock.size - stock.drawn), "face-down"),
        Spot(f"{name}-discards", f"{label} discards", name, pieces(stock.discards, name), discards),
    ]


def _squares(game: Game) -> Iterator[Spot[Game]]:
    def change(at: str, now: Contents) -> Game:
        return replace(game, players=with_player(game.players, now.piece.card, at=at))

    standing = {game.players[seat].at: seat for seat in game.living()}
    for at in game.pack.squares:
        yield Spot(at, f"Square {at}", PAWN, pieces([standing.get(at)], PAWN), partial(change, at), room=1)


def _dials(game: Game, seat: str) -> Iterator[Dial[Game]]:
    def change(field: str, value: int) -> Game:
        return replace(game, players=with_player(game.players, seat, **{field: value}))

    player = game.players[seat]
    yield Dial(f"{seat}/hearts", player.hearts, int(not game.round), game.pack.post.hearts, partial(change, "hearts"))
    for name, field in (("time", "time"), ("luck", "luck"), ("points-owed", "owed"), ("structures", "structures")):
        yield Dial(f"{seat}/{name}", getattr(player, field), 0, 100, partial(change, field))


def _sites(game: Game) -> Iterator[Dial[Game]]:
    """Of each square that has been worked, or that somebody stands on."""

    def change(at: str, site: Site, field: str, value: int) -> Game:
        return replace(game, sites={**game.sites, at: replace(site, **{field: value})})

    for at in filter(None, dict.fromkeys([*game.sites, *(game.players[seat].at for seat in game.living())])):
        site = game.sites.get(at, Site())
        yield Dial(f"{at}/depth", site.depth, 0, 10, partial(change, at, site, "depth"))
        yield Dial(f"{at}/blocks", site.blocks, 0, game.pack.post.structure, partial(change, at, site, "blocks"))


def _turn(game: Game, seat: str) -> Game:
    """Going forward passes over the turns between. Going back leaves the present turn to be played next."""
    ahead = next((place for place, group in enumerate(game.queue) if seat in group), None)
    after = evolve(game, TurnEnded(game.group[0]))
    if ahead is not None:
        return replace(after, queue=game.queue[ahead:])
    to_come = {*game.out, *game.group, *(other for group in game.queue for other in group)}
    shared = next((group for group in game.sharing if seat in group), (seat,))
    again = [game.group] if seat in game.group else [tuple(one for one in shared if one not in to_come), game.group]
    players = game.players
    for member in (member for group in again for member in group):
        players = with_player(players, member, turns=max(0, players[member].turns - 1))
    return replace(after, queue=(*again, *game.queue), players=players, paid=True)


def _skips(game: Game) -> dict[str, Callable[[], Game]]:
    match game.agenda[:1]:
        case (Draw(count=1) as draw,):
            return {draw.deck: partial(settled, game)}
        case (Draw() as draw,):
            return {draw.deck: partial(settled, game, replace(draw, count=draw.count - 1))}
        case (Attempt(total=0),):
            return {"roll": partial(settled, game)}
    return {}
