"""Path and query parameters that several routes share."""

from typing import Annotated

from litestar.params import PathParameter, QueryParameter

from tablescribe.events.entry import APP_ID
from tablescribe.inputs.limits import PAGE

At = Annotated[
    int | None,
    QueryParameter(ge=1, le=1_000_000, description="A version: the game as it stood then, even if undone since."),
]
Charset = Annotated[
    str | None,
    QueryParameter(description="The file's encoding, such as windows-1250. It wins over the header."),
]
DryRun = Annotated[bool, QueryParameter(description="Only answer as if it were done, and store nothing.")]
ExternalIdQuery = Annotated[
    str | None,
    QueryParameter(
        min_length=1, max_length=200, pattern=r"^[^\x00]*\Z", description="The id that you gave it, as its owner."
    ),
]
OfApp = Annotated[
    str | None,
    QueryParameter(
        pattern=rf"^({APP_ID}|server)\Z",
        description="Only what this application owns, or with `server` what none does. Takes its key, or the admin's.",
    ),
]
Limit = Annotated[int, QueryParameter(ge=1, le=PAGE, description="The most items wanted.")]
# Its route says `{n:str}`, so that a word in its place is a 400 that names it, and not a 404.
Number = Annotated[int, PathParameter(ge=0, le=9_999_999)]
