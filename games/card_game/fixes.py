"""What a fix can change."""

from functools import partial

from msgspec.structs import replace

from tablescribe.games.card_game.events import CreeperDiscarded
from tablescribe.games.card_game.evolve import evolve
from tablescribe.games.card_game.pack import CREEPER, TNT
from tablescribe.games.card_game.state import CRAFTS, RESOURCES, Game, Player
from tablescribe.games.kit import EditableCounter, EditableZone, Fixable, Piece, Pile, in_play, put, with_player

LIMITS = "A pile's top is never skipped: if nobody saw it, show `?`"


def fixable(game: Game) -> Fixable[Game]:
    zones = [
        *(_resources(game, place) for place in range(len(game.piles))),
        EditableZone.of_table(game, "discards", "Discards", RESOURCES),
        *(_crafts(game, place) for place in range(len(game.crafts))),
    ]
    counters = [EditableCounter.of_table(game, "actions", 20)] if game.turn else []
    for seat in in_play(game):
        zones += [
            EditableZone.of_seat(game, seat, "hand", RESOURCES, takes=_can_be_held, then=partial(_excused, seat)),
            EditableZone.of_seat(game, seat, "holder", CRAFTS),
            EditableZone.of_seat(game, seat, "tools", CRAFTS, then=partial(_recounted, seat, game.players[seat])),
        ]
        counters.append(EditableCounter.of_seat(game, seat, "shovels", 20))
    skips = {CREEPER: partial(evolve, game, CreeperDiscarded(game.mined))} if game.owing else {}
    return Fixable(zones, counters, skips, limits=LIMITS)


def _resources(game: Game, place: int) -> EditableZone[Game]:
    def change(pile: Pile) -> Game:
        after = replace(game, piles=put(game.piles, place, pile))
        # Only mining uncovers a creeper that attacks, and its attack ends when it is moved.
        moved = game.mined == place + 1 and pile.top != game.piles[place].top
        return replace(after, mined=0, owing=None) if moved else after

    return EditableZone.of_pile(f"pile-{place + 1}", f"Pile {place + 1}", RESOURCES, game.piles[place], change)


def _crafts(game: Game, place: int) -> EditableZone[Game]:
    def change(pile: Pile) -> Game:
        return replace(game, crafts=put(game.crafts, place, pile))

    return EditableZone.of_pile(f"craft-{place + 1}", f"Craft {place + 1}", CRAFTS, game.crafts[place], change)


def _can_be_held(piece: Piece) -> bool:
    return piece.sort == RESOURCES and piece.card not in (CREEPER, TNT)


def _excused(seat: str, game: Game) -> Game:
    """A player whose hand is empty owes a creeper nothing."""
    if game.owing and not game.players[seat].hand:
        return replace(game, owing=tuple(other for other in game.owing if other != seat))
    return game


def _recounted(seat: str, before: Player, game: Game) -> Game:
    """The points follow the tools, and a tool that has just come is ready."""
    tools = game.players[seat].tools
    ready = tuple(card for card in tools if card in before.ready or card not in before.tools)
    points = sum(game.pack.recipes[card].points for card in tools)
    return replace(game, players=with_player(game.players, seat, ready=ready, points=points))
