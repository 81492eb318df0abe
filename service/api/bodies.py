"""Parts of request bodies that several routes share."""

from datetime import date
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from tablescribe.commands.conclusions import conclude
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit, How
from tablescribe.commands.moves import sent_move
from tablescribe.commands.short_shows import edit_in_full
from tablescribe.events.types.record import BotLevel
from tablescribe.games.kit.moves import Ending, Places, Scores
from tablescribe.inputs.errors import Malformed, Problem
from tablescribe.inputs.limits import EDITS, ExternalId, Name, Prose, Seq


def component(name: str) -> Meta:
    """Stands for a schema that the OpenAPI document has under this name, such as a union over all games."""
    return Meta(extra_json_schema={"$ref": f"#/components/schemas/{name}"})


AnyAction = Annotated[Any, component("Action")]
AnyEvent = Annotated[Any, component("Event")]
AnyOptions = Annotated[Any, component("Options"), Meta(description="The ruleset's options.")]
PackFile = Annotated[
    str | dict[str, Any] | None, Meta(description="A pack's TOML text, or its data. By default, the built-in pack.")
]
WithBox = Annotated[
    Annotated[str, Meta(max_length=80)] | None,
    Meta(description="The id of the box to play with, in place of a `pack`."),
]
OwnId = Annotated[
    ExternalId | None,
    Meta(description="Your own id for it, by which lists find it. It is 409 if you have given it to another."),
]
MemberId = Annotated[str, Meta(max_length=80)]
PlayedOn = Annotated[date | None, Meta(description="The day on which it is played, such as 2026-05-09.")]
Version = Annotated[int, Meta(ge=0, le=1_000_000)]
MoveText = Annotated[str, Meta(max_length=2000, description="A move in the notation, such as `ana end`.")]
Label = Annotated[str, Meta(description="Ignored, so that a legal action can be posted as it is.")] | UnsetType
Seed = Annotated[str, Meta(min_length=1, max_length=1000)] | int | float
RulesetVersion = Annotated[int, Meta(ge=1, le=1000, description="The version of the rules; by default the newest.")]
Person = Annotated[Name | None, Meta(description="Who asks for this. It goes on the record, beside the token's role.")]
Bots = Annotated[tuple[Name, ...], Meta(max_length=100, description="The seats that the service plays.")]
Level = Annotated[
    BotLevel | UnsetType | None,
    Meta(description="How well the `bots` play. By default `hard`, or in a fork the original's level."),
]
ExpectedHash = Annotated[
    Annotated[str, Meta(max_length=200)] | UnsetType | None,
    Meta(
        description="The `hash` of `expected_version`. It is 409 if the log no longer holds that, as after a restore."
    ),
]
Stood = Annotated[bool, Meta(description="The move was illegal, but stood at the table.")]


def seed_text(seed: str | float | None) -> str | None:
    """A JSON number is its decimal text."""
    if isinstance(seed, float) and ("e" in repr(seed) or len(repr(seed)) > 16):
        raise Malformed("seed: a number with so many digits is not kept exactly; send it as a string", field="seed")
    return None if seed is None else str(int(seed) if isinstance(seed, float) and seed.is_integer() else seed)


def day_text(day: date | None) -> str | None:
    return day.isoformat() if day else None


class Shape(Struct, frozen=True, forbid_unknown_fields=True):
    """A request's body."""


class Attributed(Shape, frozen=True, kw_only=True):
    person: Person = None
    expected_version: Annotated[
        Version | None,
        Meta(description="The version that you saw. It is 409 if the moves in force have changed since."),
    ] = None
    expected_hash: ExpectedHash = UNSET


class Reasoned(Attributed, frozen=True):
    reason: Prose = ""


class Redating(Shape, frozen=True):
    played_on: Annotated[date | None, Meta(description="The right day. Null takes the day away.")]


class Conclusion(Attributed, frozen=True):
    reason: Ending
    scores: Annotated[Scores, Meta(description="By seat, before any ruling. Those left out stay as they are.")] = {}
    places: Annotated[Places, Meta(description="By seat, from 1. By default they follow from the totals.")] = {}
    seat: Annotated[Name | None, Meta(description="Who forfeits.")] = None
    seats: Annotated[list[Name], Meta(min_length=1, max_length=100, description="All who forfeit.")] | None = None
    won: Annotated[bool | None, Meta(description="Whether a cooperative table won.")] = None
    reinstate: Annotated[
        list[Name], Meta(max_length=100, description="The seats whose withdrawals are taken back.")
    ] = []

    def enter(self, draft: Draft) -> None:
        if (self.seat or self.seats) and self.reason != "forfeit":
            field = "seat" if self.seat else "seats"
            raise Malformed(f"{field}: it names who forfeits, so goes only with the reason `forfeit`", field=field)
        action = {
            "type": "conclude",
            "reason": self.reason,
            "scores": {draft.seat_called(seat): score for seat, score in self.scores.items()},
            "places": {draft.seat_called(seat): place for seat, place in self.places.items()},
            "against": self.seat and draft.seat_called(self.seat),
            "seats": list(dict.fromkeys(map(draft.seat_called, self.seats or ()))),
            "won": self.won,
        }
        reinstated = list(dict.fromkeys(map(draft.seat_called, self.reinstate)))
        conclude(draft, sent_move(draft, None, action, None), reinstated)


class SentMove(Shape, frozen=True):
    """A move as `seat` and `action`, or as `text`."""

    seat: Name | None = None
    action: AnyAction = None
    text: MoveText | None = None
    label: Label = UNSET


class SentEdit(Shape, frozen=True, kw_only=True):
    """One of `replace`, `insert_after` and `delete`, and but for `delete` a move. A move goes by any seq it has had."""

    replace: Annotated[Seq | None, Meta(description="The seq of the move that this one replaces.")] = None
    insert_after: Annotated[Seq | None, Meta(description="The seq of the move that this one follows.")] = None
    delete: Annotated[Seq | None, Meta(description="The seq of the move to remove.")] = None
    seat: Name | None = None
    action: AnyAction = None
    text: MoveText | None = None
    label: Label = UNSET
    stood: Stood = False
    inferred: Annotated[bool, Meta(description="Nobody saw the move made. It is marked so, like a guess.")] = False

    def targets(self) -> list[tuple[How, int]]:
        ways: dict[How, int | None] = {
            "replace": self.replace,
            "insert_after": self.insert_after,
            "delete": self.delete,
        }
        return [(how, seq) for how, seq in ways.items() if seq]

    def edit(self, draft: Draft) -> Edit:
        if len(self.targets()) != 1 or (self.delete and (self.text or self.action)):
            raise Malformed("give one of `replace` or `insert_after` with a move, or `delete` without", field="replace")
        if self.delete:
            return Edit("delete", self.delete)
        written = sent_move(draft, self.seat, self.action, self.text, self.stood)
        return Edit(*self.targets()[0], replace(written, inferred=written.inferred or self.inferred))


class Correction(SentEdit, frozen=True, kw_only=True):
    edits: (
        Annotated[
            list[SentEdit], Meta(min_length=1, max_length=EDITS, description="Several edits at once, in place of one.")
        ]
        | None
    ) = None

    def read_edits(self, draft: Draft) -> list[Edit]:
        if not self.edits:
            return [edit_in_full(draft, [], self.edit(draft))]
        if self.targets() or self.text or self.action:
            raise Malformed("edits: with these, give no edit beside them", field="edits")
        edits: list[Edit] = []
        for index, sent in enumerate(self.edits):
            try:
                edits.append(edit_in_full(draft, edits, sent.edit(draft)))
            except Problem as problem:
                raise problem.at(
                    f"edits[{index}]", field=f"edits[{index}].{problem.facts.get('field', 'text')}"
                ) from None
        return edits
