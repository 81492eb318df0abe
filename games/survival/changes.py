"""Changes to the state that several events share."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from tablescribe.games.kit import with_player, without
from tablescribe.games.survival.agenda import Task
from tablescribe.games.survival.pack import DAMAGED, MATERIAL
from tablescribe.games.survival.state import Game

T = TypeVar("T", bound=Task)


def acted(game: Game, seat: str, cost: int, *tasks: Task, noted: tuple[str, str] | None = None, **changes: Any) -> Game:
    """A move on a turn: its cost, and the tasks that it sets. One that stood out of turn costs nobody anything."""
    done = (*game.done, (seat, *noted)) if noted else game.done
    if seat not in game.group:
        return replace(game, agenda=tasks + game.agenda, done=done, **changes)
    points = max(0, game.points - cost)
    return replace(game, agenda=tasks + game.agenda, done=done, points=points, focus=seat, stepped_up=False, **changes)


def pending(game: Game, kind: type[T]) -> T:
    """Return the first task of the agenda, which must be of this kind."""
    task = game.agenda[0]
    assert isinstance(task, kind)
    return task


def settled(game: Game, *tasks: Task, **changes: Any) -> Game:
    """Remove the first task from the agenda, and put `tasks` in its place."""
    return replace(game, agenda=tasks + game.agenda[1:], **changes)


def discarded(game: Game, deck: str, cards: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    return {**game.discards, deck: game.discards[deck] + cards}


def taken(game: Game, seat: str, item: str) -> tuple[Game, str]:
    """The game with an item out of a player's hand, and the deck whose card it is, if any."""
    player = game.players[seat]
    card = next((card for card in player.cards if card[0] == item), None)
    cards = without(player.cards, [card]) if card else player.cards
    return replace(
        game, players=with_player(game.players, seat, items=without(player.items, [item]), cards=cards)
    ), card[1] if card else ""


def given(game: Game, seat: str, item: str, deck: str = "") -> Game:
    player = game.players[seat]
    cards = (*player.cards, (item, deck)) if deck else player.cards
    return replace(game, players=with_player(game.players, seat, items=(*player.items, item), cards=cards))


def spend(game: Game, seat: str, items: Iterable[str]) -> Game:
    for item in items:
        game, deck = taken(game, seat, item)
        if deck == MATERIAL:
            game = replace(game, supply=(*game.supply, item))
        elif deck:
            game = replace(game, discards=discarded(game, deck, (item,)))
    return game


def hurt(game: Game, seat: str, hearts: int, gear: str = "") -> Game:
    game = given(spend(game, seat, [gear]), seat, DAMAGED + gear) if gear else game
    return replace(game, players=with_player(game.players, seat, hearts=max(0, game.players[seat].hearts - hearts)))


def with_site(game: Game, seat: str, **changes: Any) -> Game:
    return replace(game, sites={**game.sites, game.players[seat].at: replace(game.site(seat), **changes)})
