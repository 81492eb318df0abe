"""Builders & Biomes' components and options."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from tablescribe.games.builders_and_biomes.faces import CHARACTERISTICS, face
from tablescribe.games.kit import Copies, Figure, Part, Seat, Source, Word

Biome = Literal["forest", "desert", "mountains", "tundra"]
Block = Literal["wood", "sand", "stone", "obsidian", "emerald"]
Spaces = Annotated[tuple[Biome, ...], Meta(min_length=9, max_length=9)]
STAND_IN = "stand-in"


class Options(Part, frozen=True):
    farmers_market: Annotated[bool, Meta(title="Farmer's Market", description="Play with the expansion.")] = True
    beginners: Annotated[tuple[Seat, ...], Meta(description="They score all matching spaces, connected or not.")] = ()
    boards: Annotated[
        dict[Seat, Spaces],
        Meta(description="The nine biomes on a player's board, row by row, if they are known beforehand."),
    ] = {}

    def __post_init__(self) -> None:
        for seat, spaces in self.boards.items():
            self.require("forest" in spaces, f"boards: every board has a forest, and {seat}'s has none")


class Board(Part, frozen=True):
    spaces: Spaces
    source: Source = ""

    def __post_init__(self) -> None:
        self.require("forest" in self.spaces, "every board has a forest")


class Piece(Part, frozen=True):
    face: Annotated[str, Meta(max_length=200)]
    copies: Copies = 1
    source: Source = ""

    def __post_init__(self) -> None:
        face(self.face)


class Items(Part, frozen=True):
    x: tuple[Piece, ...]
    a: tuple[Piece, ...]
    b: tuple[Piece, ...]


class Figures(Part, frozen=True):
    blocks: dict[Block, Copies]
    vegetables: Copies
    hoe_xp: Figure
    rates: dict[Word, Figure]
    source: Source = ""

    def __post_init__(self) -> None:
        self.require(sum(self.blocks.values()) == 64, f"blocks: the cube takes 64, not {sum(self.blocks.values())}")
        self.require(
            set(self.rates) == set(CHARACTERISTICS), f"rates: give one for each of {', '.join(CHARACTERISTICS)}"
        )


class Pack(Part, frozen=True, dict=True):
    name: Source
    boards: tuple[Board, Board, Board, Board]
    tiles: tuple[Piece, ...]
    farmlands: tuple[Piece, ...]
    weapons: tuple[Piece, ...]
    starting_weapons: tuple[Piece, ...]
    items: Items
    figures: Figures

    def __post_init__(self) -> None:
        for name, (pieces, kinds, least, most) in self._groups().items():
            count = sum(piece.copies for piece in pieces)
            self.require(least <= count <= most, f"{name}: there must be {least} to {most}, not {count}")
            for index, piece in enumerate(pieces):
                self.require(
                    face(piece.face).kind in kinds, f"{name}[{index}]: '{piece.face}' is not a {' or '.join(kinds)}"
                )

    def _groups(self) -> dict[str, tuple[Sequence[Piece], tuple[str, ...], int, int]]:
        return {
            "tiles": (self.tiles, ("building", "mob"), 56, 64),
            "farmlands": (self.farmlands, ("building",), 8, 16),
            "weapons": (self.weapons, ("weapon",), 8, 16),
            "starting-weapons": (self.starting_weapons, ("weapon",), 3, 20),
            **{f"items.{letter}": (getattr(self.items, letter), ("item",), 4, 20) for letter in "xab"},
        }

    def _faces(self, wanted: Callable[[str], bool]) -> dict[str, tuple[str, ...]]:
        """Each group's cards, of the entries whose source is `wanted`."""
        groups = {name: pieces for name, (pieces, *_) in self._groups().items()}
        groups["boards"] = [Piece(" ".join(["board", *board.spaces]), source=board.source) for board in self.boards]
        return {
            name: tuple(str(face(piece.face)) for piece in pieces if wanted(piece.source) for _ in range(piece.copies))
            for name, pieces in groups.items()
        }

    @cached_property
    def faces(self) -> dict[str, tuple[str, ...]]:
        return self._faces(lambda _: True)

    @cached_property
    def real(self) -> dict[str, tuple[str, ...]]:
        return self._faces(lambda source: STAND_IN not in source)

    @cached_property
    def stand_ins(self) -> dict[str, tuple[str, ...]]:
        return self._faces(lambda source: STAND_IN in source)

    @cached_property
    def certain(self) -> dict[str, tuple[str, ...]]:
        """The real cards, and those of which only the number of copies is made up."""
        return self._faces(lambda source: STAND_IN not in source.replace(f"; copies {STAND_IN}", ""))

    @cached_property
    def notice(self) -> str:
        entries: list[Piece | Board] = [
            *self.boards,
            *(piece for pieces, *_ in self._groups().values() for piece in pieces),
        ]
        if not (made_up := sum(STAND_IN in entry.source for entry in entries)):
            return ""
        return (
            f"The real tiles' faces are not published: {made_up} of this pack's {len(entries)} entries are stand-ins, "
            "wholly or in part. Faces that a scribe describes are as described."
        )
