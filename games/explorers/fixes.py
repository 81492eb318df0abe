"""What a fix can change."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from tablescribe.games.explorers.evolve import evolve
from tablescribe.games.explorers.pack import ARMOR
from tablescribe.games.explorers.proceed import LANDSCAPES, MOBS
from tablescribe.games.explorers.state import Chest, Game, Land
from tablescribe.games.kit.cards import lacking, without
from tablescribe.games.kit.fixable import Contents, Dial, Fixable, Piece, Spot, Stack, pieces
from tablescribe.games.kit.moves import MISSED
from tablescribe.games.kit.ruleset import with_player
from tablescribe.games.kit.turns import TurnStarted

ITEMS = "items"
LIMITS = "The chests in play and Game Over stay as dealt, and a landscape stays while it is being explored"


def fixable(game: Game) -> Fixable[Game]:
    def mobs(now: Contents) -> Game:
        return replace(game, mobs=now.cards, free_mobs=min(game.free_mobs, len(now.cards)))

    def mob_deck(now: Contents) -> Game:
        return replace(game, drawn=now.stack.next, mob_count=now.stack.next + now.stack.size)

    def discards(now: Contents) -> Game:
        return replace(game, discarded=now.cards)

    discarded = tuple(Piece(card, MOBS if card in game.pack.mobs else ITEMS) for card in game.discarded)
    undrawn = Stack(MOBS, game.drawn, game.mob_count - game.drawn)
    spots = [
        *_lands(game),
        _deck(game),
        *(_chest(game, number) for number in game.chests),
        Spot("mobs", "Mobs on the table", MOBS, pieces(game.mobs, MOBS), mobs),
        Spot("mob-deck", "Mob deck", MOBS, (), mob_deck, undrawn, "face-down"),
        Spot("discards", "Discards", ITEMS, discarded, discards, takes=lambda piece: piece.sort in (MOBS, ITEMS)),
        *(spot for seat in game.seats for spot in _belongings(game, seat)),
    ]
    hunger = Dial("hunger", game.hunger, 0, 50, lambda value: replace(game, hunger=value))
    turns = {seat: partial(_turn, game, seat) for seat in game.seats if seat not in game.out}
    return Fixable(spots, [hunger] if game.turn and not game.night else [], turns, _skips(game), limits=LIMITS)


def _lands(game: Game) -> list[Spot[Game]]:
    """The row as a whole, and each place in it."""
    explored = game.exploring[1] if game.exploring else 0
    places = [place for place in range(1, max([game.pack.table.landscapes, *game.lands]) + 1) if place != explored]

    def spot(name: str, label: str, among: list[int]) -> Spot[Game]:
        def change(now: Contents) -> Game:
            if now.came:
                after, land = _brought(game, now.piece.card)
                place = next(place for place in among if place not in game.lands)
                return _dealing(replace(after, lands={**game.lands, place: land}))
            place = next(place for place in among if place in game.lands and game.lands[place].front == now.piece.card)
            after = _released(game, game.lands[place])
            lands = {other: land for other, land in game.lands.items() if other != place}
            return replace(after, lands=lands, astray=(*game.astray, now.piece.card))

        fronts = pieces([game.lands[place].front for place in among if place in game.lands], LANDSCAPES)
        return Spot(name, label, LANDSCAPES, fronts, change, room=len(among))

    each = [spot(f"land-{place}", f"Landscape {place}", [place]) for place in places]
    return [spot("landscapes", "Landscapes on the table", places), *each]


def _deck(game: Game) -> Spot[Game]:
    """A known landscape that comes goes under the deck, as after scouting."""

    def change(now: Contents) -> Game:
        card, after = now.piece.card, replace(game, dealt=now.stack.next)
        if not card:
            for land in game.under:
                after = _released(after, land)
            return replace(after, under=(), top="")
        if card == MISSED and now.came:
            return replace(after, astray=_found(game, card), top="")
        if now.came:
            after, land = _brought(after, card)
            return replace(after, under=(*game.under, land))
        top = "" if card == game.top and (now.stack.size < game.unturned or not game.unturned) else game.top
        if now.stack.size == game.unturned:
            land = next(land for land in game.under if land.front == card)
            after = replace(_released(after, land), under=without(game.under, [land]))
        return _dealing(replace(after, astray=(*game.astray, card), top=top))

    def takes(piece: Piece) -> bool:
        return piece.sort == LANDSCAPES and not (piece.among and game.top)

    under, unturned = (
        pieces([land.front for land in game.under], LANDSCAPES),
        Stack(LANDSCAPES, game.dealt, game.unturned),
    )
    return Spot("landscape-deck", "Landscape deck", LANDSCAPES, under, change, unturned, takes=takes)


def _released(game: Game, land: Land) -> Game:
    """The landscape no longer counts as dealt, and its back goes with the next of its front that is."""
    dealt = game.fronts.count(land.front)
    copies = list(game.copies.get(land.front) or range(game.pack.fronts.count(land.front)))
    copies.remove(land.copy)
    copies.insert(dealt - 1, land.copy)
    return replace(game, fronts=without(game.fronts, [land.front]), copies={**game.copies, land.front: tuple(copies)})


def _brought(game: Game, front: str) -> tuple[Game, Land]:
    return replace(game, fronts=(*game.fronts, front), astray=_found(game, front)), Land(front, game.next_copy(front))


def _found(game: Game, front: str) -> tuple[str, ...]:
    return without(game.astray, [next(one for one in (front, MISSED, *game.astray) if one in game.astray)])


def _dealing(game: Game) -> Game:
    due = len(game.lands) < game.pack.table.landscapes and bool(game.unturned or game.under)
    return replace(game, dealing=game.dealing and due)


def _chest(game: Game, number: int) -> Spot[Game]:
    chest, kinds, wanted = game.chests[number], game.pack.kinds, game.pack.chests.wants[number - 1]

    def change(now: Contents) -> Game:
        # As when it is filled, a wrong item that stood takes the place of the first that is wanted.
        unmet = lacking([kinds[item] for item in now.cards], wanted)
        wants = tuple(unmet[len(unmet) + len(now.cards) - len(wanted) :])
        return replace(game, chests={**game.chests, number: Chest(wants, now.cards)})

    def takes(piece: Piece) -> bool:
        return piece.sort == ITEMS and kinds[piece.card] in chest.wants

    return Spot(f"chest-{number}", f"Chest {number}", ITEMS, pieces(chest.items, ITEMS), change, takes=takes)


def _belongings(game: Game, seat: str) -> list[Spot[Game]]:
    def items(now: Contents) -> Game:
        asked = "" if game.asked == seat and ARMOR not in now.cards else game.asked
        return replace(game, players=with_player(game.players, seat, items=now.cards), asked=asked)

    def trophies(now: Contents) -> Game:
        return replace(game, players=with_player(game.players, seat, trophies=now.cards))

    player = game.players[seat]
    return [
        Spot(f"{seat}/items", f"{seat}'s items", ITEMS, pieces(player.items, ITEMS), items),
        Spot(f"{seat}/trophies", f"{seat}'s trophies", MOBS, pieces(player.trophies, MOBS), trophies),
    ]


def _turn(game: Game, seat: str) -> Game:
    return evolve(replace(game, free_mobs=0, filling=False), TurnStarted(seat, game.pack.table.hunger))


def _skips(game: Game) -> dict[str, Callable[[], Game]]:
    skips: dict[str, Callable[[], Game]] = {}
    if game.draws:
        more = game.draws > 1
        skips["mob"] = lambda: replace(
            game, draws=game.draws - 1, matched=game.matched and more, asked=game.asked if more else ""
        )
    if game.dealing:
        skips[f"land-{game.free_place()}"] = lambda: replace(game, dealing=False)
    if game.exploring:
        skips[f"back-{game.exploring[1]}"] = lambda: replace(game, exploring=None)
    return skips
