"""`make` with a Python that will not do. `test_docs.py` runs `make demo` itself."""

import shutil
import subprocess
import sys

import pytest

from tests.support.playing import ROOT

OLD = f"""exec {sys.executable} -c "import sys; sys.version_info = (3, 9, 6); $2\""""
# Its `-m venv --clear .venv` is quick, and gives a pip that installs nothing.
NEW = f"""[ "$1" = -c ] && exec {sys.executable} "$@"
[ "$3" = --clear ] && rm -rf .venv
mkdir -p .venv/bin && cp "$0" .venv/bin/python && ln -s {shutil.which("true")} .venv/bin/pip"""
# As on Debian without python3-venv.
NO_PIP = NEW.replace("ln -s", "false")


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    return lambda target, python: subprocess.run(
        ["make", "-s", target, f"PYTHON={script(tmp_path / 'python3', python)}"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("target", ["demo", "test"])
def test_an_old_python_is_named_and_leaves_nothing(make, tmp_path, target):
    run = make(target, OLD)
    assert f"needs Python 3.11 or later, and {tmp_path / 'python3'} is 3.9." in run.stderr
    assert (run.returncode, (tmp_path / ".venv").exists()) == (2, False)


def test_a_venv_that_cannot_be_finished_is_taken_away(make, tmp_path):
    assert (make("demo", NO_PIP).returncode, (tmp_path / ".venv").exists()) == (2, False)


def test_an_old_pythons_venv_is_replaced_and_a_good_one_is_kept(make, tmp_path):
    script(tmp_path / ".venv/bin/python", OLD)
    script(tmp_path / ".venv/bin/pip", "exit 1")
    assert make(".venv/installed", NEW).returncode == 0
    assert make(".venv/installed-dev", OLD).returncode == 0
