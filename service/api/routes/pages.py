"""The web pages: static files that use only the public API.

Plain HTTP allows no service worker, so it is the browser's cache that opens the pages offline.
"""

import mimetypes
from pathlib import Path
from urllib.parse import quote

from litestar import MediaType, Router, get
from litestar.datastructures import CacheControlHeader
from litestar.handlers import BaseRouteHandler
from litestar.params import FromPath
from litestar.response import Redirect
from litestar.static_files import create_static_files_router

from tablescribe.events.chain import digest
from tablescribe.events.errors import Missing
from tablescribe.service.auth.sign_in import Connection

FOLDER = Path(__file__).parents[2] / "pages"
FILES = {f"/{file.relative_to(FOLDER).as_posix()}": file for file in sorted(FOLDER.rglob("*")) if file.is_file()}
# The files' address changes with their content, so a browser may keep them for good.
VERSION = digest(b"".join(file.read_bytes() for file in FILES.values()))[:12]
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

# Windows' registry may call them text/plain, which a browser refuses to run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


@get(
    ["/", "/docs"],
    media_type=MediaType.HTML,
    cache_control=CacheControlHeader(max_age=12 * 3600),
    response_headers={"content-security-policy": POLICY, "referrer-policy": "no-referrer"},
    sync_to_thread=True,
)
def get_page() -> str:
    return (FOLDER / "index.html").read_text("utf-8").replace("VERSION", VERSION)


@get("/assets/{version:str}/{file:path}")
async def get_outdated_asset(file: FromPath[str]) -> Redirect:
    """For a page that a browser kept from before an upgrade."""
    return Redirect(f"/assets/{VERSION}{quote(file)}")


async def _is_asset(connection: Connection, _: BaseRouteHandler) -> None:
    """Litestar would answer 500 for a name that the file system cannot take."""
    if str(connection.path_params["file_path"]).replace("\\", "/") not in FILES:
        raise Missing("there is no such file")


assets = create_static_files_router(
    f"/assets/{VERSION}", [FOLDER], guards=[_is_asset], cache_control=CacheControlHeader(max_age=365 * 86_400)
)
router = Router("/", route_handlers=[get_page, assets, get_outdated_asset])
