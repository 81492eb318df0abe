"""The geometry: the grid with its crossings, the cube, and a player's board."""

from collections.abc import Collection
from functools import lru_cache

COLUMNS = "abcd"


def _cell(x: int, y: int) -> str:
    """Stacks fill 0 to 3 each way, and weapons lie just outside. The four corners are empty."""
    if 0 <= x < 4:
        return f"{COLUMNS[x]}{y + 1}" if 0 <= y < 4 else f"{'north' if y < 0 else 'south'}-{COLUMNS[x]}"
    return f"{'west' if x < 0 else 'east'}-{y + 1}" if 0 <= y < 4 else ""


GRID = tuple(_cell(x, y) for y in range(-1, 5) for x in range(-1, 5))
STACKS = tuple(cell for cell in GRID if len(cell) == 2)
RACKS = tuple(cell for cell in GRID if len(cell) > 2)

# `x21` is the second crossing from the west, in the northmost row.
CROSSINGS = {
    f"x{x + 1}{y + 1}": tuple(filter(None, (_cell(x + dx, y + dy) for dy in (-1, 0) for dx in (-1, 0))))
    for y in range(5)
    for x in range(5)
}
MIDDLE = "x33"


def distance(one: str, other: str) -> int:
    return abs(int(one[1]) - int(other[1])) + abs(int(one[2]) - int(other[2]))


# `1a1` is a corner of the top layer. A set of blocks is a bit mask over these places.
BLOCKS = tuple(f"{layer}{column}{row}" for layer in "1234" for row in "1234" for column in COLUMNS)
BLOCK_INDEX = {name: index for index, name in enumerate(BLOCKS)}
WHOLE_CUBE = 2**64 - 1


def open_faces(cube: int, index: int) -> tuple[bool, int]:
    """Whether the block's top is exposed, and how many of its sides."""
    column, row = index % 4, index // 4 % 4
    beside = ((column > 0, -1), (column < 3, 1), (row > 0, -4), (row < 3, 4))
    sides = sum(not (inside and cube >> (index + step) & 1) for inside, step in beside)
    return index < 16 or not cube >> (index - 16) & 1, sides


@lru_cache(maxsize=1024)
def survey(cube: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The blocks that are free, and those that are in view."""
    faces = {index: open_faces(cube, index) for index in range(64) if cube >> index & 1}
    free = tuple(index for index, (top, sides) in faces.items() if top and sides >= 2)
    return free, tuple(index for index, (top, sides) in faces.items() if top or sides)


def empty_layers(cube: int) -> int:
    return ((cube & -cube).bit_length() - 1) // 16 if cube else 4


def largest_group(spaces: Collection[int]) -> tuple[int, ...]:
    """Find the largest connected group among some spaces of a board, which are numbered 1 to 9 row by row."""
    best: list[int] = []
    for first in sorted(spaces):
        group = [first]
        for space in group:
            beside = (space - 3, space + 3, space - 1 if space % 3 != 1 else 0, space + 1 if space % 3 else 0)
            group += [other for other in beside if other in spaces and other not in group]
        best = max(best, group, key=len)
    return tuple(sorted(best))
