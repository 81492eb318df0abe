"""A folder of records and archives: writing a database into one, and listing one for an import."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from tablescribe.club.box_backups import is_box_backup, write_box_backup
from tablescribe.club.boxes import Box, all_boxes, find_box
from tablescribe.club.deleting import lost_with_hidden
from tablescribe.club.member_backups import MEMBERS, write_members_backup
from tablescribe.club.owner_backups import OWNERS, is_owners_backup, write_owners_backup
from tablescribe.events.signing import Signer
from tablescribe.events.stores import log
from tablescribe.events.stores.log import Store
from tablescribe.events.types.record import BOX_ID, GAME_ID
from tablescribe.events.types.tournament import TOURNAMENT_ID, TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Problem, Unavailable
from tablescribe.projections.history import History
from tablescribe.projections.name_bindings import accepted, bindings_of
from tablescribe.projections.stored import game_list
from tablescribe.projections.tournaments.tournament import extended
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.service.cli.shared import printable, progress, write_file
from tablescribe.tournaments.archive import begins_archive, write_archive

_EXPORTED = re.compile(rf"({GAME_ID}|{TOURNAMENT_ID}|{BOX_ID}|{MEMBERS}|{OWNERS})\.(json|txt)")
_FIRST = (is_owners_backup, is_box_backup, begins_archive)


def sound_history(store: Store, game: str) -> History:
    log.check_not_deleted(store, game)
    history = game_list.stored_history(store, game)
    if history.damage:
        raise history.damage
    return history


def record_of(store: Store, history: History, form: str, signer: Signer | None, *, whole: bool = False) -> bytes:
    """In the export of a `whole` database it has what is sealed, and no name that its member could not erase again."""
    beside = game_list.names_beside(game_list.labels_of_game(store, history.opened), bindings_of(history))
    lost = lost_with_hidden(store, history.opened.game) if whole else ()
    names = {seat: name for seat, name in beside.names.items() if seat not in lost}
    if form == "text":
        return write_text_record(history, names).encode()
    return write_json_record(history, names, salts=beside.salts, signer=signer, with_sealed=whole)


def export_folder(store: Store, games: Sequence[str], folder: Path, form: str, signer: Signer | None) -> bool:
    """Write these games, or with none the whole database. Gives whether all of it was written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(f"{folder} cannot be a folder: {error.strerror}") from None
    if not games:
        _check_none_deleted(store, folder)
    whole = not games and form == "json"
    export = _Export(store, folder, form, signer, whole)
    wanted = list(dict.fromkeys(games)) or game_list.game_ids(store)
    tournaments = log.streams(store, TOURNAMENT_PREFIX) if whole else []
    boxes = all_boxes(store) if whole else []
    for box in boxes:
        export.box(box)
    for id_ in progress([*tournaments, *wanted], "Exporting"):
        try:
            if id_ in tournaments:
                export.tournament(id_)
            elif id_ not in export.written:
                export.game(sound_history(store, id_))
        except Unavailable:
            raise
        except Problem as problem:
            click.echo(printable(f"{id_}: not exported: {problem.message}"), err=True)
    # Last, since they tell of the logs that were written.
    has_members = whole and export.private(MEMBERS, write_members_backup(store, export.written))
    has_owners = whole and export.private(OWNERS, write_owners_backup(store, export.written))
    told = f"{len(export.written.intersection(wanted))} of {len(wanted)} games"
    if tournaments:
        told += f" and {len(export.written.intersection(tournaments))} of {len(tournaments)} tournaments"
    if boxes:
        told += f", with {len(boxes)} {'box' if len(boxes) == 1 else 'boxes'},"
    click.echo(printable(f"Exported {told} to {folder}"))
    if has_members:
        click.echo(f"{MEMBERS}.json has the members, and which seats were theirs. Only you can read it.")
    if has_owners:
        click.echo(f"{OWNERS}.json has the applications, what each owns, and the external ids. Only you can read it.")
    if export.has_secrets:
        click.echo("Keep this folder private: it has the seeds of games in play, in files that only you can read.")
    if not (games or whole):
        click.echo("Text records have only the moves in force, and no tournament or sealed seed. JSON has everything.")
    return export.written.issuperset([*tournaments, *wanted])


def _check_none_deleted(store: Store, folder: Path) -> None:
    """An earlier export's file would keep its names, and come back with an import. But it may be the last copy."""
    deleted = {id_ for (id_,) in store.query("select stream from hidden union select stream from purged")}
    files = [file for file in sorted(folder.glob("*")) if _EXPORTED.fullmatch(file.name)]
    # A deleted box leaves no mark, and the owners' file is not written again once it would be empty.
    deleted |= {file.stem for file in files if re.fullmatch(BOX_ID, file.stem) and not find_box(store, file.stem)}
    if any(file.stem == OWNERS for file in files) and not write_owners_backup(store, set(log.streams(store))):
        deleted.add(OWNERS)
    left = [file.name for file in files if file.stem in deleted]
    if left:
        raise Problem(
            f"{folder} has files of what has been deleted since; remove them, or give a new folder: {' '.join(left)}"
        )


class _Export:
    """Writes files into a folder. Only the export of a `whole` database has what is sealed."""

    def __init__(self, store: Store, folder: Path, form: str, signer: Signer | None, whole: bool) -> None:
        self._store, self._folder, self._form, self._signer, self._whole = store, folder, form, signer, whole
        self.written, self.has_secrets = set[str](), False

    def game(self, history: History) -> History:
        record = record_of(self._store, history, self._form, self._signer, whole=self._whole)
        self._write(history.opened.game, record, secret=self._whole and history.sealed)
        return history

    def box(self, box: Box) -> None:
        self._write(box.id, write_box_backup(self._store, box), secret=False)

    def private(self, name: str, backup: bytes | None) -> bool:
        """Write a file that tells of people, if there is one, and give whether there is."""
        if backup:
            with _private_files(True):
                write_file(str(self._folder / f"{name}.json"), backup)
        return bool(backup)

    def tournament(self, id_: str) -> None:
        """Each table's own file is written from the same reading, so that the two agree while play goes on."""
        store, tournament = self._store, extended(None, self._store.read(id_))
        pack = log.document(store, tournament.opened.pack)
        if not pack:
            raise Problem("the tournament's pack is missing")
        names = game_list.names_beside(log.labels(store, [id_])[id_], tournament.bindings)
        names = accepted(names, tournament.bindings, tournament.players)
        secret = any(row.sealed and not tournament.unsealed(row.seq) for row in tournament.rows)

        def tables() -> Iterator[History]:
            nonlocal secret
            for game in tournament.places:
                history = self.game(sound_history(store, game))
                secret |= history.sealed
                yield history

        archive = write_archive(tournament, tables(), names, pack, signer=self._signer, with_sealed=True)
        self._write(id_, archive, secret=secret)

    def _write(self, id_: str, data: bytes, *, secret: bool) -> None:
        if secret and not self.has_secrets:
            self.has_secrets = True
            # A folder with other things in it, such as a shared one, is not ours to close.
            with suppress(OSError):
                if all(_EXPORTED.fullmatch(file.name) for file in self._folder.iterdir()):
                    self._folder.chmod(0o700)
        with _private_files(secret):
            write_file(str(self._folder / f"{id_}.{'txt' if self._form == 'text' else 'json'}"), data)
        self.written.add(id_)


@contextmanager
def _private_files(private: bool) -> Iterator[None]:
    usual = os.umask(0o077)
    try:
        if not private:
            os.umask(usual)
        yield
    finally:
        os.umask(usual)


def files_to_import(names: Sequence[str]) -> list[str]:
    """The files, with each folder's records in its place.

    Owners come first, since a fork borrows names only within one. Boxes follow, since games teach them, and then
    archives, since tables take their names.
    """
    files: list[str] = []
    for name in names:
        if name == "-" or not Path(name).is_dir():
            files.append(name)
            continue
        logs = sorted(Path(name).glob("*.json"))
        # A text record beside a JSON record of its name is the same game.
        texts = [file for file in sorted(Path(name).glob("*.txt")) if not file.with_suffix(".json").exists()]
        if not (logs or texts):
            raise Problem(f"{name} has no .json or .txt file to import")
        files += map(str, logs + texts)
    return sorted(files, key=lambda name: _rank(Path(name)))


def _rank(file: Path) -> int:
    """A pipe can be read only once, so it is not looked into."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                opening = opened.read(400)
            return next((rank for rank, is_one in enumerate(_FIRST) if is_one(opening)), len(_FIRST))
    return len(_FIRST)
