"""The stated limits, and the text types that carry them."""

from typing import Annotated

from msgspec import Meta

REQUEST_BYTES = 64 * 1024
RECORD_BYTES = 32 * 1024 * 1024
# Over HTTP. The command line reads an archive of any size.
SENT_ARCHIVE_BYTES = 256 * 1024 * 1024
BACKUP_BYTES = 1024 * 1024 * 1024
ROSTER_BYTES = 8 * 1024 * 1024
UNPACKED_BYTES = 32 * 1024 * 1024
ROSTER_CELLS = 500_000
PACK_BYTES = 48 * 1024
ENTRIES = 50_000
PLAYERS = 2_000
EDITS = 200
PAGE = 1_000
NAME_CHARS = 40
NOTE_CHARS = 4_000

Name = Annotated[str, Meta(min_length=1, max_length=NAME_CHARS)]
Title = Annotated[str, Meta(max_length=200)]
Prose = Annotated[str, Meta(max_length=NOTE_CHARS)]
Reason = Annotated[str, Meta(min_length=1, max_length=NOTE_CHARS)]
ExternalId = Annotated[str, Meta(min_length=1, max_length=200, pattern=r"^[^\x00]*\Z")]
Seq = Annotated[int, Meta(ge=1, le=1_000_000)]
