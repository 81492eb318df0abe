"""What happens by itself, and what the game then waits for."""

from tablescribe.games.card_game import events
from tablescribe.games.card_game.pack import CREEPER, TNT
from tablescribe.games.card_game.payments import covers
from tablescribe.games.card_game.state import CRAFTS, RESOURCES, Game
from tablescribe.games.kit import (
    Awaited,
    Event,
    Reveal,
    Shuffle,
    Steps,
    TurnEnded,
    TurnStarted,
    finish,
    in_play,
    seat_after,
)

WORTH_WAITING_FOR = frozenset({"pickaxe", "shovel", "hoe"})


def proceed(game: Game) -> Steps:
    if not game.piles:
        return [Shuffle(RESOURCES, game.pack.deck), Shuffle(CRAFTS, tuple(game.pack.recipes)), events.Dealt()]
    for player in game.players.values():
        if player.points >= game.target:
            return [finish("win", _scores(game), game.out)]
    if game.owing is not None:
        return [] if game.owing else [events.CreeperDiscarded(game.mined)]
    if steps := _tidy_piles(game):
        return steps
    if _to_turn(game):
        return []
    if game.mined and game.piles[game.mined - 1].top == CREEPER:
        owing = tuple(seat for seat in game.seats if game.players[seat].hand)
        return [events.CreeperAttacked(game.mined, owing)]
    if _exhausted(game):
        return [finish("exhausted", _scores(game), game.out)]
    if not game.turn:
        return [TurnStarted(seat_after(game, ""), game.pack.table.actions)]
    if game.turn in game.out or not (game.actions or game.ready_tools(game.turn) & WORTH_WAITING_FOR):
        return next_turn(game, game.turn, passed=True)
    return []


def _tidy_piles(game: Game) -> Steps:
    empty = 0
    for number, pile in enumerate(game.piles, 1):
        if pile.top == CREEPER and number != game.mined:
            return [events.CreeperDiscarded(number)]
        if not (pile.top or pile.under or empty):
            empty = number
    if empty and any(card != CREEPER for card in game.discards):
        return [Shuffle(RESOURCES, game.discards), events.Refilled(empty)]
    return []


def _to_turn(game: Game) -> bool:
    for pile in game.piles + game.crafts:  # noqa: SIM110 - this runs several times a move, and a loop is faster
        if pile.under and not pile.top:
            return True
    return False


def _exhausted(game: Game) -> bool:
    """Whether nobody can craft again. A face-down craft card counts as within reach while someone can uncover it."""
    showing, held = game.showing(), 0
    if not showing and not any(player.holder for player in game.players.values()):
        return True
    for player in game.players.values():
        held += len(player.hand)
    if held < game.pack.resource_count and not _rest_is_lost(game, held):
        return False
    players = {seat: player for seat, player in game.players.items() if seat not in game.out}
    # Every resource is in a hand, and with only TNT to mine no creeper can shake one loose.
    if any(pile.under for pile in game.crafts) and not all(player.holder for player in players.values()):
        return False
    return not any(
        covers(game.pack, game.pack.recipes[card], game.purse(seat))
        for seat, player in players.items()
        for card in (*showing, *player.holder)
    )


def _rest_is_lost(game: Game, held: int) -> bool:
    """Whether the resources that nobody holds can all be among the cards that fixes have put in the box."""
    face_down = 0
    for pile in game.piles:
        if pile.top not in (None, CREEPER, TNT):
            return False
        face_down += pile.under
    face_up = [*game.discards, *(pile.top for pile in game.piles if pile.top)]
    lost = len(game.pack.deck) - held - face_down - len(face_up)
    return held + lost >= game.pack.resource_count and set(face_up) <= {CREEPER, TNT}


def _scores(game: Game) -> dict[str, int]:
    return {seat: player.points for seat, player in game.players.items()}


def next_turn(game: Game, seat: str, passed: bool = False) -> list[Event]:
    return [TurnEnded(seat, passed), turn_for(game, seat_after(game, seat))]


def turn_for(game: Game, seat: str) -> TurnStarted:
    return TurnStarted(seat, max(0, game.pack.table.actions - game.players[seat].shovels))


def turns_to_give(game: Game) -> dict[str, TurnStarted]:
    return {seat: turn_for(game, seat) for seat in in_play(game)}


def awaits(game: Game) -> Awaited:
    if game.owing:
        return Awaited(game.owing)
    if not _to_turn(game):
        return Awaited((game.turn,))
    cards = [
        Reveal(f"{name}-{number}", deck, pile.next, pile.shuffle)
        for name, deck, piles in (("pile", RESOURCES, game.piles), ("craft", CRAFTS, game.crafts))
        for number, pile in enumerate(piles, 1)
        if pile.under and not pile.top
    ]
    return Awaited(cards=tuple(cards))


def spent(game: Game) -> bool:
    return not game.actions and not game.owing
