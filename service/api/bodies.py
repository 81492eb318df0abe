"""Parts of request bodies that several routes share."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit, How
from tablescribe.commands.moves import sent_move
from tablescribe.events.errors import Malformed, Problem
from tablescribe.events.limits import EDITS, Name, Prose, Seq


def component(name: str) -> Meta:
    """Stands for a schema that the OpenAPI document has under this name, such as a union over all games."""
    return Meta(extra_json_schema={"$ref": f"#/components/schemas/{name}"})


AnyAction = Annotated[Any, component("Action")]
AnyEvent = Annotated[Any, component("Event")]
AnyOptions = Annotated[Any, component("Options"), Meta(description="The ruleset's options.")]
PackFile = Annotated[
    str | dict[str, Any] | None, Meta(description="A pack's TOML text, or its data. By default, the built-in pack.")
]
Version = Annotated[int, Meta(ge=0, le=1_000_000)]
MoveText = Annotated[str, Meta(max_length=2000, description="A move in the notation, such as `ana end`.")]
Seed = Annotated[str, Meta(min_length=1, max_length=1000)] | int | float
RulesetVersion = Annotated[int, Meta(ge=1, le=1000, description="The version of the rules; by default the newest.")]
Person = Annotated[
    Name | None, Meta(description="Who asks for this. It goes on the record, for good, beside the token's role.")
]
Bots = Annotated[tuple[Name, ...], Meta(max_length=100, description="The seats that the service plays.")]
Stood = Annotated[bool, Meta(description="The move was illegal, but stood at the table.")]


def seed_text(seed: str | float | None) -> str | None:
    """A JSON number is its decimal text."""
    if isinstance(seed, float) and ("e" in repr(seed) or len(repr(seed)) > 16):
        raise Malformed("seed: a number with so many digits is not kept exactly; send it as a string", field="seed")
    return None if seed is None else str(int(seed) if isinstance(seed, float) and seed.is_integer() else seed)


class Shape(Struct, frozen=True, forbid_unknown_fields=True):
    """A request's body."""


class Signed(Shape, frozen=True, kw_only=True):
    person: Person = None
    expected_version: Annotated[
        Version | None,
        Meta(description="The version that you saw. It is 409 if the moves in force have changed since."),
    ] = None


class Reasoned(Signed, frozen=True):
    reason: Prose = ""


class SentMove(Shape, frozen=True):
    """A move as `seat` and `action`, or as `text`."""

    seat: Name | None = None
    action: AnyAction = None
    text: MoveText | None = None


class SentEdit(Shape, frozen=True, kw_only=True):
    """One of `replace`, `insert_after` and `delete`, and but for `delete` a move. A move goes by any seq it has had."""

    replace: Annotated[Seq | None, Meta(description="The seq of the move that this one replaces.")] = None
    insert_after: Annotated[Seq | None, Meta(description="The seq of the move that this one follows.")] = None
    delete: Annotated[Seq | None, Meta(description="The seq of the move to remove.")] = None
    seat: Name | None = None
    action: AnyAction = None
    text: MoveText | None = None
    stood: Stood = False

    inferred: (
        Annotated[bool, Meta(description="Nobody saw the move made. It is marked so, like a guess.")] | UnsetType
    ) = UNSET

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
        return Edit(*self.targets()[0], replace(written, inferred=written.inferred or bool(self.inferred)))


class Correction(SentEdit, frozen=True, kw_only=True):
    edits: (
        Annotated[
            list[SentEdit], Meta(min_length=1, max_length=EDITS, description="Several edits at once, in place of one.")
        ]
        | UnsetType
    ) = UNSET

    def read_edits(self, draft: Draft) -> list[Edit]:
        if not self.edits:
            return [self.edit(draft)]
        if self.targets() or self.text or self.action:
            raise Malformed("edits: with these, give no edit beside them", field="edits")
        edits = []
        for index, sent in enumerate(self.edits):
            try:
                edits.append(sent.edit(draft))
            except Problem as problem:
                raise problem.at(
                    f"edits[{index}]", field=f"edits[{index}].{problem.facts.get('field', 'text')}"
                ) from None
        return edits
