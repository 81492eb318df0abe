"""The web pages: static files that use only the public API.

Plain HTTP allows no service worker, so it is the browser's cache that opens the pages offline. A page from the cache
finds out by itself that the server was upgraded (`lib/upgrade.js`).
"""

import gzip
import mimetypes
from collections.abc import Callable
from functools import cache

from litestar import MediaType, Response, Router, get
from litestar.datastructures import CacheControlHeader
from litestar.params import FromPath

from tablescribe.events.chain import digest
from tablescribe.inputs.errors import Missing
from tablescribe.service.api.compression import accepts_gzip
from tablescribe.service.api.requests import IGNORES_QUERY, ApiRequest
from tablescribe.service.publishing.bundle import FILES, STYLESHEET, script, styles

# The files' address changes with their content, so a browser may keep them for good.
VERSION = digest("".join(FILES.values()).encode())[:12]
# Each request costs a phone a round trip, so it gets all the modules in one and all the styles in another.
JOINED: dict[str, Callable[[], str]] = {"main.js": lambda: script("main.js"), "styles.css": styles}
PAGE = (
    STYLESHEET.sub("", FILES["index.html"])
    .replace("<script", '<link rel="stylesheet" href="/assets/VERSION/styles.css">\n    <script', 1)
    .replace("VERSION", VERSION)
)
KEEP = {"cache-control": f"max-age={365 * 86_400}", "vary": "Accept-Encoding"}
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
    cache_control=CacheControlHeader(private=True, max_age=12 * 3600),
    response_headers={"content-security-policy": POLICY, "referrer-policy": "no-referrer"},
)
async def get_page() -> str:
    return PAGE


@get("/assets/{version:str}/{file:path}")
async def get_asset(request: ApiRequest, version: FromPath[str], file: FromPath[str]) -> Response[bytes]:
    name = file.removeprefix("/")
    if version != VERSION and name == "main.js":
        # The browser has kept a page from before an upgrade, but not its script. The new one might not fit that page.
        return Response(b"location.reload();", media_type="text/javascript")
    if version != VERSION or (name not in JOINED and name not in FILES):
        raise Missing("there is no such file")
    packed = accepts_gzip(request.scope)
    headers = KEEP | {"content-encoding": "gzip"} if packed else KEEP
    return Response(_content(name, packed), media_type=mimetypes.guess_type(name)[0] or MediaType.TEXT, headers=headers)


@cache
def _content(name: str, packed: bool) -> bytes:
    content = (JOINED[name]() if name in JOINED else FILES[name]).encode()
    return gzip.compress(content, compresslevel=6, mtime=0) if packed else content


router = Router("/", opt={IGNORES_QUERY: True}, route_handlers=[get_page, get_asset])
