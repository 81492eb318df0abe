"""One of the pages' modules, with all that it imports and the styles, as a single HTML file.

A page that is opened from disk may not import the files beside it, so each module is a `data:` URL in an import map.
"""

import gzip
import hashlib
import html
import json
import posixpath
import re
from base64 import b64encode
from functools import cache
from pathlib import Path
from string import Template

from tablescribe.service.encoding import encode

FOLDER = Path(__file__).parents[1] / "pages"
# As Prettier writes them.
_IMPORT = re.compile(r'^(import [^;]*?")(\.[^"]+)(";)$', re.MULTILINE)
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="/assets/VERSION/([^"]+)">')


def bundled(module: str, title: str, content: object) -> bytes:
    """`module` draws the page, and reads `content` through `standalone/page.js`."""
    packed = _base64(gzip.compress(encode(content), mtime=0))
    page = Template(_read("standalone/page.html"))
    return page.substitute(_parts(module), title=html.escape(title), content=packed).encode()


@cache
def _parts(module: str) -> dict[str, str]:
    styles = "".join(map(_read, _STYLESHEET.findall(_read("index.html"))))
    modules = json.dumps({"imports": {name: _script(source) for name, source in _sources(module).items()}})
    return {
        "policy": f"default-src 'none'; script-src data: {_hash(modules)}; style-src {_hash(styles)}; img-src data:",
        "icon": f"data:image/svg+xml;base64,{_base64(_read('icon.svg').encode())}",
        "styles": styles,
        "modules": modules,
        "start": _script(f'import "{module}";'),
    }


def _sources(first: str) -> dict[str, str]:
    """By their paths. A `data:` URL has no folder, so what each imports is renamed to that path."""
    sources, waiting = dict[str, str](), [first]

    def renamed(found: re.Match[str]) -> str:
        waiting.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2])))
        return found[1] + waiting[-1] + found[3]

    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name] = _IMPORT.sub(renamed, _read(name))
    return sources


def _read(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def _script(source: str) -> str:
    return f"data:text/javascript;base64,{_base64(source.encode())}"


def _hash(text: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(text.encode()).digest())}'"


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
