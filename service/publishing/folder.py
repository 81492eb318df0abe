"""Putting a site into a folder, which may hold an earlier one, and its owner's own files."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tablescribe.inputs.errors import Problem

# The paths that were published here. No other file is ever replaced or removed.
LIST = "published.txt"
_OURS = re.compile(r"index\.html|(games|records)/[\w-]+\.(html|json|txt)")


def check_folder(folder: Path, paths: Iterable[str]) -> None:
    earlier = _published(folder)
    for path in paths:
        if path not in earlier and (folder / path).exists():
            raise Problem(f"{folder / path} was not published by this command; move it, or choose another folder")


def write_site(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """All the files are made before any is moved into place, in their order. What is no longer among them goes."""
    is_new = not folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".publishing-", dir=folder) as staging:
            _move_in(folder, Path(staging), [_staged(Path(staging), path, data) for path, data in files])
    except OSError as error:
        raise Problem(f"{folder} cannot be written: {error.strerror}") from None
    finally:
        # It is empty only if nothing came of this.
        if is_new:
            with suppress(OSError):
                folder.rmdir()


def _staged(staging: Path, path: str, data: bytes) -> str:
    (staging / path).parent.mkdir(exist_ok=True)
    (staging / path).write_bytes(data)
    return path


def _move_in(folder: Path, staging: Path, paths: list[str]) -> None:
    def note(published: Iterable[str]) -> None:
        (staging / _staged(staging, LIST, "".join(f"{path}\n" for path in sorted(published)).encode())).replace(
            folder / LIST
        )

    check_folder(folder, paths)
    earlier = _published(folder)
    for path in paths:
        (folder / path).parent.mkdir(exist_ok=True)
    # Both lots are listed meanwhile, so that a run that is killed here is put right by the next.
    note(earlier.union(paths))
    for path in paths:
        (staging / path).replace(folder / path)
    for path in earlier.difference(paths):
        (folder / path).unlink(missing_ok=True)
    note(paths)


def _published(folder: Path) -> set[str]:
    if not (folder / LIST).is_file():
        return set()
    paths = set((folder / LIST).read_text(encoding="utf-8", errors="replace").split())
    if not all(map(_OURS.fullmatch, paths)):
        raise Problem(f"{folder / LIST} is not the list that this command keeps; move it, or choose another folder")
    return paths
