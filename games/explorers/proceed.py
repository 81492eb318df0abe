"""What happens by itself, and what the game then waits for."""

from msgspec.structs import replace

from tablescribe.games.explorers import actions, events
from tablescribe.games.explorers.pack import GAME_OVER, split_back
from tablescribe.games.explorers.state import BACKS, CHESTS, DECK_TOP, LANDSCAPES, MOBS, Game, Land
from tablescribe.games.kit import (
    AnyMove,
    Awaited,
    Burial,
    Move,
    Reveal,
    Shuffle,
    Steps,
    TurnStarted,
    finish,
    in_play,
    seat_after,
)


def proceed(game: Game) -> Steps:
    if not game.mob_deck.dealt:
        return _setup(game)
    if game.lost or game.filled >= game.chest_count - 1:
        ending = finish("game-over" if game.lost else "win", dict.fromkeys(game.seats, game.filled), game.out)
        return [replace(ending, winners=()) if game.lost else ending]
    if game.dealing and not game.unturned:
        return [events.Redealt(game.free_place(), game.under[0].front)]
    if game.dealing and game.top:
        return [events.Laid(game.free_place(), game.top)]
    if game.exploring and game.exploring[2]:
        return [events.Found(game.exploring[0], *split_back(game.exploring[2]))]
    if game.overrun:
        return [events.Overran(game.mobs[-1])]
    busy = game.dealing or game.exploring or game.draws or len(game.chests) < game.chest_count
    if not busy and (game.night or not game.turn or game.turn in game.out):
        return [turn_for(game, seat_after(game, game.turn))]
    return []


def turn_for(game: Game, seat: str) -> TurnStarted:
    return TurnStarted(seat, game.pack.table.hunger)


def turns_to_give(game: Game) -> dict[str, TurnStarted]:
    return {seat: turn_for(game, seat) for seat in in_play(game)}


def _setup(game: Game) -> Steps:
    pack = game.pack
    boxed, last = pack.table.boxed[len(game.seats) - 1], pack.table.last_cards
    shuffles = [
        Shuffle(LANDSCAPES, pack.fronts),
        *(Shuffle(BACKS + name, front.backs) for name, front in sorted(pack.landscapes.items())),
        # The box takes the bottom of the order, so Game Over lies among the cards just above it.
        Shuffle(MOBS, pack.mob_deck, Burial(GAME_OVER, len(pack.mob_deck) - boxed - last + 1, last)),
    ]
    if not game.chests:
        shuffles.append(Shuffle(CHESTS, tuple(f"chest-{number + 1}" for number in range(len(pack.chests.wants)))))
    return [*shuffles, events.Dealt(boxed)]


def awaits(game: Game) -> Awaited:
    cards = []
    if game.dealing:
        cards.append(Reveal(f"land-{game.free_place()}", LANDSCAPES, game.dealt, read=_face))
    if game.exploring:
        cards.append(_back(game.exploring[1], game.lands[game.exploring[1]], optional=False))
    if game.draws and not game.asked:
        cards.append(Reveal("mob", MOBS, game.mob_deck.next, read=_face))
    if len(game.chests) < game.chest_count:
        cards.append(Reveal("chest", CHESTS, len(game.chests), read=_chest))
    seats = () if cards else (game.asked or game.turn,)
    for place, land in game.lands.items():
        if land.redealt and land.index is not None:
            cards.append(Reveal(f"land-{place}", LANDSCAPES, land.index, optional=True, read=_face))
        if land.spied:
            cards.append(_back(place, land, optional=True))
    if game.version >= 2 and (index := _unshown_top(game)) is not None:
        cards.append(Reveal(DECK_TOP, LANDSCAPES, index, optional=True, read=_face))
    return Awaited(seats, tuple(cards))


def _unshown_top(game: Game) -> int | None:
    """The place in the shuffle of the deck's top card, if that can be shown now."""
    if game.top or game.dealing:
        return None
    if game.unturned:
        return game.dealt
    return game.under[0].index if game.under else None


def _back(place: int, land: Land, optional: bool) -> Reveal:
    return Reveal(f"back-{place}", BACKS + land.front, land.copy, optional=optional, read=_face)


def _face(text: str) -> str:
    """`gold sword + 1` is `gold-sword+1`."""
    return "+".join("-".join(part.split()) for part in text.split("+"))


def _chest(text: str) -> str:
    return f"chest-{text}" if text.isdigit() else _face(text)


def spent(game: Game) -> bool:
    return not (game.hunger or game.asked or game.free_mobs)


def decline(game: Game) -> AnyMove | None:
    return Move(game.asked, actions.Draw()) if game.asked else None
