"""Publishing a site, and exporting tables."""

import gzip
import json
import re
from base64 import b64decode

from tests.support.serving import cli


def content(page):
    return json.loads(gzip.decompress(b64decode(re.search('id="content">([^<]*)<', page)[1])))


def publish(folder, *flags, **files):
    for name, text in files.items():
        (folder / name).write_text(text if isinstance(text, str) else json.dumps(text), encoding="utf-8")
    return cli("publish", *files, "--out", "site", *flags, cwd=folder)


def files_in(folder):
    found = [path for path in (folder / "site").rglob("*") if path.is_file()]
    return {path.relative_to(folder / "site").as_posix(): path.read_text(encoding="utf-8") for path in found}


def exported(db, file, *games, code=0):
    run = cli("export", *games, "--db", db, "--tables", file)
    assert run.returncode == code, run.stderr
    return run
