"""Repairs as a refusal offers them: amendments that are ready to post."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType


class OfferedEdit(Struct, frozen=True):
    """One of an amendment's `edits`."""

    replace: Annotated[int, Meta(description="The seq of the move that `text` replaces.")] | UnsetType = UNSET
    insert_after: Annotated[int, Meta(description="The seq of the move that `text` follows.")] | UnsetType = UNSET
    delete: Annotated[int, Meta(description="The seq of the move to remove.")] | UnsetType = UNSET
    text: str | UnsetType = UNSET
    inferred: Annotated[bool, Meta(description="Nobody saw the move made.")] | UnsetType = UNSET


class Repair(Struct, frozen=True):
    """A slip that would explain a refusal, and the amendment that mends it."""

    story: Annotated[str, Meta(description="What may have gone wrong, in plain words.")]
    edits: Annotated[list[OfferedEdit], Meta(description="To post to `/amendments` as they are. Never empty.")]
    settles: Annotated[
        int,
        Meta(
            description="How many of the moves that were sent, from the refused one on, the edits enter themselves. "
            "Drop those and send the rest again. With 0, that is the refused move too."
        ),
    ]
