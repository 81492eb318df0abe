"""The pages' modules joined into one script, and their styles into one sheet, for a slow network or a single file."""

import gzip
import hashlib
import html
import posixpath
import re
from base64 import b64encode
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from string import Template

from tablescribe.service.runtime.encoding import encode

FOLDER = Path(__file__).parents[1] / "pages"
# Read once, so that a running server's pages stay of one version.
FILES = {
    file.relative_to(FOLDER).as_posix(): file.read_text(encoding="utf-8")
    for file in sorted(FOLDER.rglob("*"))
    if file.suffix in (".js", ".css", ".html", ".svg")
}
STYLESHEET = re.compile(r'<link rel="stylesheet" href="/assets/VERSION/([^"]+)">\s*')
# As Prettier writes them.
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


@cache
def script(first: str) -> str:
    """One module that does what `first` and its imports do. Each keeps a scope of its own, and none may be circular."""
    imports, waiting = dict[str, list[str]](), [first]
    while waiting:
        name = waiting.pop()
        if name not in imports:
            imports[name] = [_beside(name, path) for _, path in _IMPORT.findall(FILES[name])]
            waiting += imports[name]
    return "const $modules = {};\n" + "".join(map(_scoped, TopologicalSorter(imports).static_order()))


@cache
def styles() -> str:
    return "".join(FILES[name] for name in STYLESHEET.findall(FILES["index.html"]))


def bundled(module: str, title: str, content: object) -> bytes:
    """An HTML file that needs no other. `module` draws it, and reads `content` through `standalone/page.js`."""
    page = Template(FILES["standalone/page.html"]).substitute(
        policy=f"default-src 'none'; script-src data:; style-src {_hash(styles())}; img-src data:",
        icon=f"data:image/svg+xml;base64,{_base64(FILES['icon.svg'].encode())}",
        styles=styles(),
        start=f"data:text/javascript;base64,{_base64(script(module).encode())}",
        title=html.escape(title),
        content=_base64(gzip.compress(encode(content), mtime=0)),
    )
    return page.encode()


def _scoped(name: str) -> str:
    def taken(found: re.Match[str]) -> str:
        return f'const {found[1].replace(" as ", ": ")} = $modules["{_beside(name, found[2])}"];'

    source = _COMMENT_LINES.sub("", FILES[name])
    exported = ", ".join(export for _, export in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(taken, source))
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{name}: only named imports and exported constants, functions and classes join: {other[0]}")
    return f'$modules["{name}"] = await (async () => {{\n{body}return {{ {exported} }};\n}})();\n'


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _hash(text: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(text.encode()).digest())}'"


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
