"""Packages as pip installs them, in a folder outside the checkout."""

import os
import shlex
import subprocess
import sys

from tests.support.playing import ROOT

EXAMPLE_GAME = ROOT / "docs/examples/high-card"


class Site:
    """`command` is a `tablescribe` that sees only what was installed here, and the dependencies."""

    def __init__(self, folder):
        self.folder, self.command = folder, folder / "tablescribe"
        paths = [str(folder / "site"), *(path for path in sys.path if path.endswith("site-packages"))]
        # Without `site`, the checkout's editable install is out of sight.
        words = [f"PYTHONPATH={os.pathsep.join(paths)}", sys.executable, "-S", str(folder / "site/bin/tablescribe")]
        self.command.write_text(f'#!/bin/sh\nexec env {shlex.join(words)} "$@"\n')
        self.command.chmod(0o755)

    def run(self, *command):
        run = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout[-3000:] + run.stderr[-3000:]
        return run.stdout

    def install(self, wanted):
        flags = ["--no-deps", "--no-compile", "--disable-pip-version-check", "--target", "site"]
        self.run(sys.executable, "-m", "pip", "install", *flags, wanted)

    def tablescribe(self, *arguments):
        return self.run(self.command, *arguments)


def build_wheel(source, folder, *flags):
    """With the hatchling that is installed. `Site.install` builds a source in an environment of its own."""
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", *flags, "--outdir", folder, source], check=True)
    return next(folder.glob("*.whl"))
