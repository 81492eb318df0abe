"""The header of a text record."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from difflib import get_close_matches
from typing import Any, Literal, cast, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.commands.new_game import Plan, checked_bots, checked_level, pack_document
from tablescribe.commands.typed_names import seat_called
from tablescribe.events.types.record import BotLevel, Mode, PackageName
from tablescribe.games.absent import why_absent
from tablescribe.games.kit import packs
from tablescribe.games.kit.moves import Phrase, Seat
from tablescribe.games.kit.notation.fields import (
    folded,
    quoted,
    read_fields,
    split,
    straightened,
    unquoted,
    write_fields,
)
from tablescribe.games.kit.notation.move_text import checked_seats, read_move
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.decoding import clipped, nearest, read_json, read_value
from tablescribe.inputs.errors import Malformed, PackageMissing, Problem
from tablescribe.inputs.limits import Title
from tablescribe.projections.history import History
from tablescribe.projections.result import result_of, rulings_at
from tablescribe.replays.formats.shared_cards import cards_note

KEYS = (
    "ruleset", "version", "mode", "seats", "names", "bots", "seed", "cut", "options", "scores", "results", "title",
    "pack", "played", "package", "bot_level",
)  # fmt: skip
# A title, or the move of a seat with that name, may begin with one of these too.
_AMBIGUOUS = ("version", "names", "bots", "cut", "results", "played", "package")
# A line above the header that begins like one of these is a mistyped header line, and no title.
_NO_TITLE = tuple(key for key in KEYS if key not in _AMBIGUOUS)
_KEYED = re.compile(r"\s*((?i:bot[ _-]level)|[A-Za-z]+)\s*[:=\uff1a](.*)")
_VERSION = re.compile(r'\s*"?v?([0-9]{1,6})(?:\.0)?"?[\s,;]*(?:#.*)?', re.IGNORECASE)
_YES_OR_NO = re.compile(r'\s*"?(?:(yes|true|on)|no|false|off)"?[\s,;]*(?:#.*)?', re.IGNORECASE)
_DAY = re.compile(r"\s*[0-9]{4}-[0-9]{2}-[0-9]{2}[\s,;]*(?:#.*)?")
_QUOTED = re.compile(r'\s*("(?:[^"\\]|\\.)*")\s*(?:#.*)?')

Numbered = tuple[int, str]


class _Scores(Struct):
    scores: dict[Seat, int]


class _Names(Struct):
    names: dict[Seat, Phrase]


class Header(Struct, frozen=True):
    """`lines` gives the line of each key. `scores` are what the record claims, and `results` how rulings count."""

    plan: Plan
    lines: dict[str, int]
    scores: dict[str, int]
    names: dict[str, str]
    results: int


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise problem.at(f"line {number}", line=number) from None


def sort_lines(text: str) -> tuple[list[Numbered], dict[str, Numbered], list[Numbered]]:
    """The lines above the header, which are a title; the header's values by key; and the move lines."""
    title: list[Numbered] = []
    values: dict[str, Numbered] = {}
    moves: list[Numbered] = []
    for number, line in enumerate(text.split("\n"), 1):
        # Files that were joined have a byte-order mark where each began.
        line = line.lstrip("\ufeff")
        keyed = _KEYED.match(line)
        key = re.sub("[ -]", "_", keyed[1].lower()) if keyed else ""
        if keyed and key in _AMBIGUOUS and not _is_header(key, keyed[2], values):
            key = ""
        if keyed and key in KEYS:
            if key in values:
                raise Malformed(f"line {number}: '{key}' was already given on line {values[key][0]}", line=number)
            values[key] = number, keyed[2]
        elif (
            key and not moves and get_close_matches(key[:40], _NO_TITLE, cutoff=0.8) and not _names_seat(key, values)
        ) or (key and values and not moves and key not in ("show", "roll") and not _names_seat(key, values)):
            raise Malformed(f"line {number}: '{clipped(key)}' is not a header{nearest(key, KEYS)}", line=number)
        elif not re.fullmatch(r"[\s,;=_*-]*(#.*)?", line):
            (moves if values else title).append((number, line))
    return title, values, moves


def check_title(title: list[Numbered], header: Header) -> None:
    """A title is passed over, so it must not be a move, or a header line that lacks its colon."""
    for number, line in title:
        with on_line(number):
            if (word := line.split()[0].lower()) in ("seed", "options") and word not in header.lines:
                raise Malformed(f"'{word}' needs a colon after it; a title cannot begin with that word")
            try:
                read_move(ruleset_named(header.plan.ruleset, header.plan.version), header.plan.seats, line)
            except Problem:
                continue
            raise Malformed("a move stands above the header")


def _is_header(key: str, value: str, values: dict[str, Numbered]) -> bool:
    if key == "cut" and _YES_OR_NO.fullmatch(value):
        return bool(values)
    if key == "played" and _DAY.fullmatch(value):
        return True
    if key == "names" and not values:
        return bool(re.match(r'\s*[^\s"]+\s+"', value))
    return bool(key == "version" and _VERSION.fullmatch(value)) or (bool(values) and not _names_seat(key, values))


def _names_seat(key: str, values: dict[str, Numbered]) -> bool:
    return "seats" in values and key in map(folded, split(values["seats"][1]))


def read_versions(values: dict[str, Numbered]) -> list[AnyRuleset]:
    """The versions of its ruleset that a record may be read under, newest first."""
    for key in ("ruleset", "seats"):
        if key not in values:
            run_together = any(f"{key}:" in value for _, value in values.values())
            hint = "; its line ends seem lost (curl needs --data-binary)" if run_together else ""
            raise Malformed(f"line 1: a record begins with a header, and this has no '{key}:' line{hint}", line=1)
    name = "-".join(folded(_value(*values["ruleset"])).split())
    if "package" in values:
        _check_package(name, values)
    with on_line(values["ruleset"][0]):
        newest = ruleset_named(name)
    if "version" not in values:
        return list(newest.versions.values())
    with on_line(values["version"][0]):
        number = _VERSION.fullmatch(values["version"][1])
        if not number:
            raise Malformed(f"the version must be a number, such as {newest.version}")
        return [ruleset_named(newest.id, int(number[1]))]


def _check_package(ruleset: str, values: dict[str, Numbered]) -> None:
    given = _value(*values["package"])
    version = _VERSION.fullmatch(values["version"][1]) if "version" in values else None
    with on_line(values["package"][0]):
        package = read_value(given, PackageName, "package")
        if cause := why_absent(ruleset, int(version[1]) if version else None, package):
            raise PackageMissing(cause, package=package)


def read_header(values: dict[str, Numbered], ruleset: AnyRuleset) -> Header:
    lines = {key: number for key, (number, _) in values.items()}
    text = {key: _value(number, value) for key, (number, value) in values.items()}
    with on_line(lines["seats"]):
        seats = checked_seats(ruleset, _seats(text["seats"]))
    with on_line(lines.get("names", 1)):
        names = _read_names(values["names"][1], seats) if "names" in values else {}
    with on_line(lines.get("bots", 1)):
        by_name = {folded(seat): seat for seat in seats}
        given = [seat_called(name.strip(), seats, names) for name in _seats(text.get("bots", ""))]
        bots = checked_bots(seats, [by_name.get(folded(name), name) for name in given])
    with on_line(lines.get("bot_level", 1)):
        level = _level(text["bot_level"]) if "bot_level" in text else None
        checked_level(bots, level)
    with on_line(lines.get("mode", 1)):
        mode = _mode(folded(text.get("mode", "")), bool(text.get("seed")))
    with on_line(lines.get("cut", 1)):
        cut = "cut" in values and _cut(values["cut"][1], mode)
    with on_line(lines.get("options", 1)):
        options = read_options(ruleset, seats, text.get("options", ""))
    with on_line(lines.get("title", 1)):
        title = read_value(_title(*values["title"]) if "title" in values else "", Title, "title")
    with on_line(lines.get("scores", 1)):
        scores = read_scores(text.get("scores", ""), seats, names)
    with on_line(lines.get("pack", 1)):
        pack = read_json(values["pack"][1], dict[str, Any]) if "pack" in values else None
        pack_document(ruleset, pack)
    with on_line(lines.get("results", 1)):
        results = read_value(text.get("results", "1").rstrip(",; "), Literal["1", "2"], "results")
    with on_line(lines.get("played", 1)):
        day = read_value(text["played"].rstrip(",; "), date, "played").isoformat() if "played" in text else None
    seed = text.get("seed") or None
    plan = Plan(ruleset.id, seats, mode, seed, options, title, pack=pack, version=ruleset.version, cut=cut, bots=bots)
    return Header(replace(plan, played_on=day, bot_level=level), lines, scores, names, int(results))


def _read_names(text: str, seats: Sequence[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for part in re.findall(r'#.*|(?:"(?:[^"\\]|\\.)*"|[^,;#])+', straightened(text)):
        if words := [word for word in split(part) if word != "="]:
            names |= read_fields(_Names, ["names", *words], seats, first_bare=False).names
    return names


def read_scores(text: str, seats: Sequence[str], names: Mapping[str, str]) -> dict[str, int]:
    scores: dict[str, int] = {}
    for part in re.split("[,;]", text.replace("=", " ")):
        if words := split(part):
            if len(words) > 1 and (seat := seat_called(" ".join(words[:-1]), seats, names)) in seats:
                words = [*split(seat), words[-1]]
            found = read_fields(_Scores, ["scores", *words], seats, first_bare=False).scores
            if twice := scores.keys() & found.keys():
                raise Malformed(f"'{twice.pop()}' is given twice")
            scores |= found
    return scores


def read_options(ruleset: AnyRuleset, seats: Sequence[str], text: str) -> dict[str, Any]:
    options = read_fields(ruleset.components.options, split(text.replace("=", " ")), seats, first_bare=False)
    plain: dict[str, Any] = msgspec.to_builtins(options)
    return plain


def _value(number: int, text: str) -> str:
    with on_line(number):
        return unquoted(whole[1]) if (whole := _QUOTED.fullmatch(text)) else re.split(r"(?:^|\s)#", text)[0].strip()


def _title(number: int, text: str) -> str:
    return _value(number, straightened(text) if _QUOTED.fullmatch(straightened(text)) else text)


def _seats(text: str) -> list[str]:
    names = re.split("[,;]", text) if re.search("[,;]", text) else text.split("\t")
    return [name for name in names if name.strip()]


def _mode(word: str, has_seed: bool) -> Mode:
    if word not in ("", "seeded", "table"):
        raise Malformed(f"'{clipped(word)}' is not a mode{nearest(word, ['seeded', 'table'])}")
    if word and has_seed != (word == "seeded"):
        raise Malformed("a seeded record has a 'seed:' line, and a table record has none")
    return "seeded" if has_seed else "table"


def _level(text: str) -> BotLevel:
    word, levels = folded(text.rstrip(",; ")), get_args(BotLevel)
    if word not in levels:
        raise Malformed(f"bot_level: '{clipped(word)}' is not a level{nearest(word, levels)}")
    return cast(BotLevel, word)


def _cut(text: str, mode: Mode) -> bool:
    answer = _YES_OR_NO.fullmatch(text)
    if not answer:
        raise Malformed("'cut:' is followed by yes or no")
    if answer[1] and mode == "table":
        raise Malformed("a record that is cut has its secret on a 'seed:' line")
    return bool(answer[1])


def write_header(history: History, seed: str | None, names: Mapping[str, str]) -> Iterator[str]:
    opened = history.opened
    if opened.title:
        yield f"title: {quoted(opened.title)}"
    yield f"ruleset: {opened.ruleset}"
    yield f"version: {opened.ruleset_version}"
    if opened.plugin:
        yield f"package: {opened.plugin.package}"
    if history.docket.played_on:
        yield f"played: {history.docket.played_on}"
    yield f"mode: {'table' if seed is None else 'seeded'}"
    yield f"seats: {', '.join(opened.seats)}"
    if named := [
        f"{seat} {json.dumps(names[seat], ensure_ascii=not names[seat].isprintable())}"
        for seat in opened.seats
        if seat in names
    ]:
        yield f"names: {', '.join(named)}"
    if opened.bots:
        yield f"bots: {', '.join(opened.bots)}"
    if opened.bot_level != "hard":
        yield f"bot_level: {opened.bot_level}"
    if seed is not None:
        yield f"seed: {quoted(seed)}"
        if opened.cut:
            yield "cut: yes"
    if options := ", ".join(write_fields(history.start.setup.options, first_bare=False)):
        yield f"options: {options}"
    result = result_of(history)
    yield f"scores: {score_list(result.scores)}"
    if history.docket.results > 1 and rulings_at(history, history.line.head):
        yield f"results: {history.docket.results}"
    if result.completeness != "complete":
        yield f"# This record is {result.completeness}."
    yield from cards_note(history)
    if history.documents.pack != packs.built_in(history.ruleset):
        yield f"pack: {history.documents.pack.decode()}"
    if notice := packs.notice(history.start.setup.pack):
        yield f"# {notice}"


def score_list(scores: dict[str, int]) -> str:
    return ", ".join(f"{seat} {score}" for seat, score in scores.items())
