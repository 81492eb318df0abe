"""The web pages: static files that use only the public API."""

from functools import cache
from pathlib import Path

from tablescribe.events.chain import digest
from tablescribe.events.errors import Missing
from tablescribe.service.calls import AnyCall, Reply, Routes

routes = Routes("pages")

MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


@cache
def _files() -> dict[str, bytes]:
    folder = Path(__file__).parent.parent / "pages"
    found = [file for file in sorted(folder.rglob("*")) if file.suffix in MEDIA_TYPES]
    files = {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}
    version = digest(b"".join(files.values()))[:12]
    return files | {"index.html": files["index.html"].replace(b"VERSION", version.encode())}


def _file(name: str, seconds: int) -> Reply:
    """Plain HTTP allows no service worker, so it is the browser's cache that opens the pages offline."""
    if name not in _files():
        raise Missing("there is no such file")
    headers = {
        "cache-control": f"max-age={seconds}",
        "content-security-policy": POLICY,
        "referrer-policy": "no-referrer",
    }
    return Reply(_files()[name], media_type=MEDIA_TYPES[Path(name).suffix], headers=headers)


@routes.get("/", None, token="none")
@routes.get("/docs", None, token="none")
async def get_page(call: AnyCall) -> Reply:
    return _file("index.html", 12 * 3600)


@routes.get("/assets/{version}/{name}", None, token="none")
@routes.get("/assets/{version}/{folder}/{name}", None, token="none")
@routes.get("/assets/{version}/{folder}/{inner}/{name}", None, token="none")
async def get_asset(call: AnyCall) -> Reply:
    parts = [call.path[part] for part in ("folder", "inner", "name") if part in call.path]
    return _file("/".join(parts), 365 * 86_400)
