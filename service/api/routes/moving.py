"""Moving house: the whole database as one file, out and in."""

from asyncio import to_thread
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory

from litestar import Router, get, post
from litestar.response import Stream

from tablescribe.events.entry import now
from tablescribe.events.stores import copying
from tablescribe.inputs.errors import Unavailable
from tablescribe.inputs.limits import BACKUP_BYTES
from tablescribe.service.api.answers import attachment
from tablescribe.service.api.dependencies import CallerAccess
from tablescribe.service.api.requests import ApiRequest
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.auth.sign_in import admin_only
from tablescribe.service.storage import moving
from tablescribe.service.storage.moving import Restored

MEDIA_TYPE = "application/octet-stream"
PIECE_BYTES = 256 * 1024


@get("/backup", opt=notes(gives={MEDIA_TYPE: bytes}))
async def download_backup(caller: CallerAccess) -> Stream:
    """Download everything as one SQLite file, sealed seeds and deleted games included. Takes the admin key."""
    # It also goes when it is collected, as after a failure or a download that never begins.
    folder = TemporaryDirectory(prefix="tablescribe-")
    await to_thread(copying.back_up, caller.ledger.store, file := Path(folder.name, "backup.db"))

    async def pieces() -> AsyncIterator[bytes]:
        with folder, file.open("rb") as opened:
            while piece := await to_thread(opened.read, PIECE_BYTES):
                yield piece

    return Stream(pieces(), media_type=MEDIA_TYPE, headers=attachment(f"tablescribe-{now()[:10]}.db"))


@post("/restore", status_code=200, request_max_body_size=BACKUP_BYTES, opt=notes(file="A backup."))
async def restore_backup(caller: CallerAccess, request: ApiRequest) -> Restored:
    """Restore a backup of at most 1 GiB into an empty server, whole or not at all. Takes the admin key."""
    ledger = caller.ledger
    try:
        with TemporaryDirectory(prefix="tablescribe-") as folder:
            with (file := Path(folder, "backup.db")).open("wb") as written:
                async for piece in request.stream():
                    await to_thread(written.write, piece)
            await to_thread(moving.check_empty, ledger.store)
            restored = await to_thread(moving.restore, ledger.store, file, caller.keys.admin)
    except OSError as error:
        raise Unavailable(f"the server's folder for temporary files cannot hold the backup: {error.strerror}") from None
    ledger.bells.ring_all()
    ledger.wake_bots()
    return restored


router = Router("/", tags=["service"], guards=[admin_only], route_handlers=[download_backup, restore_backup])
