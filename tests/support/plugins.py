"""Installing and removing a game's package in this process, as pip would lay it out."""

import importlib
import shutil
import sys
from contextlib import contextmanager

from tablescribe.games import registry

# One of our own games under another id, which has all that a game can have.
COPY = """
from dataclasses import replace
from pathlib import Path

from tablescribe.games.{original} import RULESET as ORIGINAL

components = replace(ORIGINAL.components, pack_file=Path(__file__).with_name("pack.toml"))
RULESET = replace(ORIGINAL, id="{id}", name="Pebbles", components=components, version=1, earlier=lambda _: ())
"""


class Packages:
    def __init__(self, folder):
        self.folder, self._modules = folder, set()

    def install(
        self, package="pebbles-game", id="pebbles", code="", target="{}:RULESET", original="card-game", **files
    ):
        """`code` follows that of a copy of the `original`. `files` replace its `pack` or its `source`."""
        module = package.replace("-", "_")
        (source := self.folder / module).mkdir(exist_ok=True)
        pack = registry.ruleset_named(original).components.pack_file.read_text().replace(f'"{original}"', f'"{id}"', 1)
        (source / "pack.toml").write_text(files.get("pack", pack))
        copy = COPY.format(id=id, original=original.replace("-", "_"))
        (source / "__init__.py").write_text(files.get("source", copy) + code)
        (info := self.folder / f"{module}-1.dist-info").mkdir(exist_ok=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[tablescribe.games]\n{id} = {target.format(module)}\n")
        self._modules.add(module)
        self.forget()

    def remove(self):
        for child in self.folder.iterdir():
            shutil.rmtree(child)
        self.forget()

    def forget(self):
        for module in self._modules:
            sys.modules.pop(module, None)
            shutil.rmtree(self.folder / module / "__pycache__", ignore_errors=True)
        importlib.invalidate_caches()
        registry.installed.cache_clear()


@contextmanager
def packages_in(folder):
    folder.mkdir()
    sys.path.append(str(folder))
    packages = Packages(folder)
    try:
        yield packages
    finally:
        sys.path.remove(str(folder))
        packages.forget()
