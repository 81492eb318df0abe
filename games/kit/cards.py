"""Hands and rows as tuples, which frozen states share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def without(items: tuple[T, ...], gone: Iterable[T]) -> tuple[T, ...]:
    """`items` less one copy of each of `gone`, which must all be there."""
    left = list(items)
    for item in gone:
        left.remove(item)
    return tuple(left)


def lacking(items: Sequence[T], wanted: Iterable[T]) -> list[T]:
    """The copies of `wanted` that `items` cannot supply."""
    left, short = list(items), []
    for item in wanted:
        if item in left:
            left.remove(item)
        else:
            short.append(item)
    return short


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """`items` with `item` in place of the one at `index`."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def one_more(chosen: tuple[T, ...], items: Sequence[T]) -> list[tuple[T, ...]]:
    """`chosen` followed by each different one of `items` that it has not used up."""
    return [(*chosen, item) for item in dict.fromkeys(lacking(chosen, items))]
