"""What a fix can change."""

from collections.abc import Callable

from msgspec.structs import replace

from tablescribe.games.explorers.pack import ARMOR
from tablescribe.games.explorers.state import LANDSCAPES, MOBS, Chest, Game, Land
from tablescribe.games.kit import (
    MISSED,
    Contents,
    EditableCounter,
    EditableZone,
    Fixable,
    Piece,
    Pile,
    lacking,
    without,
)

ITEMS = "items"
LIMITS = "The chests in play and Game Over stay as dealt, and a landscape stays while it is being explored"


def fixable(game: Game) -> Fixable[Game]:
    def mobs(now: Contents) -> Game:
        return replace(game, mobs=now.cards, free_mobs=min(game.free_mobs, len(now.cards)))

    def discards(now: Contents) -> Game:
        return replace(game, discarded=now.cards)

    discarded = tuple(Piece(card, MOBS if card in game.pack.mobs else ITEMS) for card in game.discarded)
    zones = [
        *_lands(game),
        _deck(game),
        *(_chest(game, number) for number in game.chests),
        EditableZone("mobs", "Mobs on the table", MOBS, Piece.each(game.mobs, MOBS), mobs),
        EditableZone.of_pile(
            "mob-deck", "Mob deck", MOBS, game.mob_deck, lambda pile: replace(game, mob_deck=pile), "face-down"
        ),
        EditableZone(
            "discards", "Discards", ITEMS, discarded, discards, takes=lambda piece: piece.sort in (MOBS, ITEMS)
        ),
        *(zone for seat in game.seats for zone in _belongings(game, seat)),
    ]
    counters = [EditableCounter.of_table(game, "hunger", 50)] if game.turn and not game.night else []
    return Fixable(zones, counters, _skips(game), limits=LIMITS)


def _lands(game: Game) -> list[EditableZone[Game]]:
    """The row as a whole, and each place in it."""
    explored = game.exploring[1] if game.exploring else 0
    places = [place for place in range(1, max([game.pack.table.landscapes, *game.lands]) + 1) if place != explored]

    def zone(name: str, label: str, among: list[int]) -> EditableZone[Game]:
        def change(now: Contents) -> Game:
            if now.came:
                after, land = _brought(game, now.piece.card)
                place = next(place for place in among if place not in game.lands)
                return _dealing(replace(after, lands={**game.lands, place: land}))
            place = next(place for place in among if place in game.lands and game.lands[place].front == now.piece.card)
            after = _released(game, game.lands[place])
            lands = {other: land for other, land in game.lands.items() if other != place}
            return replace(after, lands=lands, astray=(*game.astray, now.piece.card))

        fronts = Piece.each([game.lands[place].front for place in among if place in game.lands], LANDSCAPES)
        return EditableZone(name, label, LANDSCAPES, fronts, change, room=len(among))

    each = [zone(f"land-{place}", f"Landscape {place}", [place]) for place in places]
    return [zone("landscapes", "Landscapes on the table", places), *each]


def _deck(game: Game) -> EditableZone[Game]:
    """A known landscape that comes goes under the deck, as after scouting."""

    def change(now: Contents) -> Game:
        card, after = now.piece.card, replace(game, dealt=now.pile.next)
        if not card:
            for land in game.under:
                after = _released(after, land)
            return replace(after, under=(), top="")
        if card == MISSED and now.came:
            return replace(after, astray=_found(game, card), top="")
        if now.came:
            after, land = _brought(after, card)
            return replace(after, under=(*game.under, land))
        top = "" if card == game.top and (now.pile.under < game.unturned or not game.unturned) else game.top
        if now.pile.under == game.unturned:
            land = next(land for land in game.under if land.front == card)
            after = replace(_released(after, land), under=without(game.under, [land]))
        return _dealing(replace(after, astray=(*game.astray, card), top=top))

    def takes(piece: Piece) -> bool:
        return piece.sort == LANDSCAPES and not (piece.among and game.top)

    under, unturned = Piece.each([land.front for land in game.under], LANDSCAPES), Pile(None, game.unturned, game.dealt)
    return EditableZone("landscape-deck", "Landscape deck", LANDSCAPES, under, change, unturned, takes=takes)


def _released(game: Game, land: Land) -> Game:
    """Count a landscape as no longer dealt. The next one with the same front to be dealt gets its back."""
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


def _chest(game: Game, number: int) -> EditableZone[Game]:
    chest, kinds, wanted = game.chests[number], game.pack.kinds, game.pack.chests.wants[number - 1]

    def change(now: Contents) -> Game:
        # As when it is filled, a wrong item that stood takes the place of the first that is wanted.
        unmet = lacking([kinds[item] for item in now.cards], wanted)
        wants = tuple(unmet[len(unmet) + len(now.cards) - len(wanted) :])
        return replace(game, chests={**game.chests, number: Chest(wants, now.cards)})

    def takes(piece: Piece) -> bool:
        return piece.sort == ITEMS and kinds[piece.card] in chest.wants

    return EditableZone(
        f"chest-{number}", f"Chest {number}", ITEMS, Piece.each(chest.items, ITEMS), change, takes=takes
    )


def _belongings(game: Game, seat: str) -> list[EditableZone[Game]]:
    def unasked(after: Game) -> Game:
        return replace(after, asked="") if game.asked == seat and ARMOR not in after.players[seat].items else after

    return [
        EditableZone.of_seat(game, seat, "items", ITEMS, then=unasked),
        EditableZone.of_seat(game, seat, "trophies", MOBS),
    ]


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
