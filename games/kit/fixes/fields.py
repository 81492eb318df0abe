"""Editable zones and counters for the usual fields of a state, each declared by the field's name.

A seat's fields are those of `game.players[seat]`. `then` brings the rest of the state into line after a change.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.games.kit.chance.piles import Pile
from tablescribe.games.kit.fixes.editable import Contents, EditableCounter, EditableZone, Piece, pieces
from tablescribe.games.kit.ruleset import with_player

S = TypeVar("S", bound=Struct)


def table_zone(game: S, field: str, label: str, sort: str, name: str = "") -> EditableZone[S]:
    cards = pieces(getattr(game, field), sort)
    return EditableZone(name or field, label, sort, cards, lambda now: replace(game, **{field: now.cards}))


def seat_zone(
    game: Any,
    seat: str,
    field: str,
    sort: str,
    takes: Callable[[Piece], bool] | None = None,
    then: Callable[[Any], Any] = lambda game: game,
) -> EditableZone[Any]:
    def put(now: Contents) -> Any:
        return then(replace(game, players=with_player(game.players, seat, **{field: now.cards})))

    cards = pieces(getattr(game.players[seat], field), sort)
    return EditableZone(f"{seat}/{field}", f"{seat}'s {field}", sort, cards, put, takes=takes)


def pile_zone(
    name: str,
    label: str,
    deck: str,
    pile: Pile,
    put: Callable[[Pile], S],
    lies: Literal["face-up", "face-down"] = "face-up",
) -> EditableZone[S]:
    return EditableZone(name, label, deck, pieces([pile.top], deck), lambda now: put(now.topped), pile, lies)


def table_counter(game: S, field: str, most: int) -> EditableCounter[S]:
    return EditableCounter(field, getattr(game, field), 0, most, lambda value: replace(game, **{field: value}))


def seat_counter(game: Any, seat: str, field: str, most: int, least: int = 0, name: str = "") -> EditableCounter[Any]:
    def put(value: int) -> Any:
        return replace(game, players=with_player(game.players, seat, **{field: value}))

    return EditableCounter(f"{seat}/{name or field}", getattr(game.players[seat], field), least, most, put)
