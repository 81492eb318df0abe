"""The web pages: static files that use only the public API.

Plain HTTP allows no service worker, so it is the browser's cache that opens the pages offline.
"""

import mimetypes
from pathlib import Path
from urllib.parse import quote

from litestar import MediaType, Response, Router, get
from litestar.datastructures import CacheControlHeader
from litestar.params import FromPath
from litestar.response import Redirect

from tablescribe.events.chain import digest
from tablescribe.events.errors import Missing

FOLDER = Path(__file__).parents[2] / "pages"
FILES = {
    f"/{file.relative_to(FOLDER).as_posix()}": file.read_bytes() for file in sorted(FOLDER.rglob("*")) if file.is_file()
}
# The files' address changes with their content, so a browser may keep them for good.
VERSION = digest(b"".join(FILES.values()))[:12]
KEEP = {"cache-control": f"max-age={365 * 86_400}"}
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
)
async def get_page() -> str:
    return FILES["/index.html"].decode().replace("VERSION", VERSION)


@get("/assets/{version:str}/{file:path}")
async def get_asset(version: FromPath[str], file: FromPath[str]) -> Response[bytes]:
    """From memory, since a page asks for a hundred small files at once."""
    if version != VERSION:
        # For a page that a browser kept from before an upgrade.
        return Redirect(f"/assets/{VERSION}{quote(file)}")
    if file not in FILES:
        raise Missing("there is no such file")
    return Response(FILES[file], media_type=mimetypes.guess_type(file)[0] or MediaType.TEXT, headers=KEEP)


router = Router("/", route_handlers=[get_page, get_asset])
