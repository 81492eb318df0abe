"""A tournament's archive: its log, every game's record and the standings, in one file that verifies offline."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from tablescribe.events.bound_texts import Texts
from tablescribe.events.salted_names import SaltedNames
from tablescribe.events.sealing import recorded, sealed_in
from tablescribe.events.signing import Signer
from tablescribe.events.types.record import FORMAT, Renamed, Seating
from tablescribe.events.types.tournament import Entered
from tablescribe.games.kit.chance.dealer import commitment
from tablescribe.inputs.decoding import read_json
from tablescribe.inputs.errors import Malformed, Problem
from tablescribe.inputs.limits import Name
from tablescribe.inputs.text import read_text
from tablescribe.projections.history import History
from tablescribe.projections.name_bindings import check_names
from tablescribe.projections.result import Result, result_of
from tablescribe.projections.texts import check_texts, texts_beside
from tablescribe.projections.tournaments.standings import Standing, standings
from tablescribe.projections.tournaments.tournament import Round, Tournament, extended
from tablescribe.replays.checks.receipts import NO_EVIDENCE, Evidence, ReceiptVerdict, judge_receipts, sign_receipt
from tablescribe.replays.checks.verification import Receipt, verify
from tablescribe.replays.formats.json_record import rows_of, write_json_record


class Archive(Struct, forbid_unknown_fields=True):
    tournament: str
    format: int
    version: int
    hash: str
    names: dict[str, Name]
    standings: list[Standing]
    entries: list[Raw]
    games: list[Raw]
    pack: Raw = Raw()
    receipt: str = ""
    salts: dict[str, str] = {}
    texts: dict[int, Texts] = {}

    @property
    def salted_names(self) -> SaltedNames:
        return SaltedNames(self.names, self.salts)


class VerifiedArchive(NamedTuple):
    tournament: Tournament
    archive: Archive
    games: list[History]
    receipts: ReceiptVerdict | None = None


class _Outline(Struct):
    tournament: str = ""


def archive_in(data: bytes) -> str | None:
    """A file's text, if it is an archive rather than a record."""
    if b'"standings"' not in data.replace(b"\0", b""):
        return None
    try:
        text = read_text(data)
        return text if read_json(text, _Outline).tournament else None
    except Problem:
        return None


def begins_archive(opening: bytes) -> bool:
    """From a file's first bytes, in any encoding, so that only an archive is read past a record's limit."""
    return bool(re.match(rb'[\s\xef\xbb\xbf\xfe\xff]*{\s*"tournament"', opening[:400].replace(b"\0", b"")))


def write_archive(
    tournament: Tournament,
    games: Iterable[History],
    names: SaltedNames,
    pack: bytes,
    *,
    signer: Signer | None = None,
    with_sealed: bool = False,
) -> bytes:
    """No game is kept once it is written, so `games` can load one at a time.

    `with_sealed` gives away the deals that are still secret.
    """
    results: dict[str, Result] = {}
    records = []
    for game in games:
        records.append(Raw(write_json_record(game, {}, signer=signer, with_sealed=with_sealed)))
        results[game.opened.game] = result_of(game)
    archive = Archive(
        tournament.id,
        FORMAT,
        tournament.version,
        tournament.hash,
        names.names,
        standings(tournament, results),
        [Raw(recorded(row, with_sealed or tournament.unsealed(row.seq))) for row in tournament.rows],
        records,
        Raw(pack),
        receipt=sign_receipt(signer, tournament) if signer else "",
        salts=names.salts,
        texts=texts_beside(tournament),
    )
    return msgspec.json.encode(archive)


def verify_archive(text: str, receipts: Sequence[Receipt] = (), evidence: Evidence = NO_EVIDENCE) -> VerifiedArchive:
    """Raises `Problem` at the first fault. A receipt may be of the tournament or of any of its games."""
    archive = read_json(text, Archive)
    if archive.format != FORMAT:
        raise Malformed(f"format: this tablescribe reads format {FORMAT}, not {archive.format}")
    rows, damage = rows_of(archive.entries, archive.texts)
    tournament = extended(None, rows)
    if damage or (archive.tournament, archive.version, archive.hash) != (
        tournament.id,
        tournament.version,
        tournament.hash,
    ):
        raise damage or Problem("the tournament's log does not end where the archive says", seq=tournament.version + 1)
    check_names(archive.salted_names, tournament.bindings, tournament.players)
    check_texts(tournament)
    if len(tournament.places) != len(archive.games):
        raise Problem("the archive does not have one game for each table of each round")
    rounds, games = {one.seq: one for one in tournament.every_round}, list[History]()
    held = {(row.seq, row.hash) for row in rows}
    events = [entry.events[0] for entry in tournament.entries]
    ever_bound = {pair for event in events if isinstance(event, Entered | Renamed) for pair in event.names.items()}
    for one in rounds.values():
        _check_round(tournament, one)
    for (id_, place), record in zip(tournament.places.items(), archive.games, strict=True):
        try:
            game = _checked_game(tournament, rounds[place.seq], id_, bytes(record))
        except Problem as problem:
            raise problem.at(f"round {place.round}, table {place.table}") from None
        if not ever_bound.issuperset((game.opened.names or {}).items()):
            raise Problem(f"round {place.round}, table {place.table}: it binds other names than the tournament does")
        games.append(game)
        held.update((row.seq, row.hash) for row in game.rows)
    verdict = judge_receipts([tournament, *games], archive.receipt, evidence)
    if standings(tournament, {game.opened.game: result_of(game) for game in games}) != archive.standings:
        raise Problem("the standings are not those that the games give")
    if lost := [version for version, hash_ in receipts if (version, hash_) not in held]:
        raise Problem(f"no log in the archive holds the receipt for version {lost[0]}")
    return VerifiedArchive(tournament, archive, games, receipts=verdict)


def _check_round(tournament: Tournament, one: Round) -> None:
    paired, sealed = one.paired, sealed_in(tournament.rows[one.seq - 1])
    seated = [*paired.byes, *(seat for table in paired.tables for seat in table.seats)]
    if len(set(seated)) != len(seated) or not tournament.players.keys() >= set(seated):
        raise Problem(f"round {paired.round} seats someone twice, or someone who never entered", seq=one.seq)
    if paired.top and paired.byes:
        raise Problem(f"round {paired.round} is a final, but gives byes", seq=one.seq)
    shown = tournament.unsealed(one.seq) or sealed.seed is not None
    if shown and paired.commitment and commitment(sealed.salt or "", sealed.seed or "") != paired.commitment:
        raise Problem(f"round {paired.round}'s seed does not match its commitment", seq=one.seq)


def _checked_game(tournament: Tournament, one: Round, id_: str, record: bytes) -> History:
    verified, opened, place = verify(record), tournament.opened, tournament.places[id_]
    if verified.problem or not verified.history:
        raise verified.problem or Problem("it is no record")
    game = verified.history.opened
    seating = Seating(tournament.id, place.round, place.table, opened.same_deal)
    found = game.game, game.seats, game.seating, game.ruleset, game.mode, game.options, game.pack
    if found != (id_, place.seats, seating, opened.ruleset, opened.mode, opened.options, opened.pack):
        raise Problem("this is not the game that was paired there")
    if (game.ruleset_version, game.plugin) != (opened.ruleset_version, opened.plugin):
        raise Problem("it is not played by the tournament's version of the rules")
    if opened.same_deal and opened.mode == "seeded" and game.commitment != one.paired.commitment:
        raise Problem("it does not have the round's deal")
    if game.cut != opened.cut or (opened.cut and game.seed_origin != "cut"):
        raise Problem("its deck is not cut as the tournament asks")
    if id_ in tournament.retired and result_of(verified.history).reason != "void":
        raise Problem("it was cancelled or replaced, but is not void")
    return verified.history
