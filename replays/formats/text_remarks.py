"""Notes, disputes and rulings in a text record: lines that begin with `@`, after the move that they are on."""

import json
import re
from collections import defaultdict
from collections.abc import Container
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from tablescribe.commands.draft import Draft
from tablescribe.commands.rulings import check_ruling
from tablescribe.events.entry import Author, Event
from tablescribe.events.types.rulings import Disputed, Noted, Remedy, Ruled
from tablescribe.games.kit.moves import Phrase, Seat
from tablescribe.games.kit.notation.fields import folded, read_fields, split, straightened, write_fields
from tablescribe.inputs.decoding import clipped, nearest
from tablescribe.inputs.errors import Malformed
from tablescribe.inputs.limits import NOTE_CHARS
from tablescribe.projections.history import History
from tablescribe.projections.identity import in_force, place_of
from tablescribe.projections.precedents import move_text

Text = Annotated[str, Meta(min_length=1, max_length=NOTE_CHARS, extra={"word": "phrase"})]


def _bare(fields: str) -> re.Pattern[str]:
    """A remark's text that is not in quotes, up to the name of its next field, a comment, or the end."""
    quoted_or_named = rf'"(?:[^"\\]|\\.)*"|(?:{fields})[\s:=]|#\s'
    return re.compile(
        rf"(\s*@\w+\s+)(?!{quoted_or_named})(\S.*?)(?=\s(?:{fields})[:=]?(?:\s|$)|\s#(?:\s|$)|$)", re.IGNORECASE
    )


def _bare_name(names: str, fields: str) -> re.Pattern[str]:
    """The same for a later field. Quoted text and comments match too, so that nothing is found inside them."""
    end = rf"(?=[\s,;](?:{fields})[:=]?(?:\s|$)|#|$)"
    return re.compile(rf'"(?:[^"\\]|\\.)*"|#.*|(?<=[\s,;])((?:{names})[:=]?\s+)([^\s"#,;].*?){end}', re.IGNORECASE)


_RULING_FIELDS = "reasons|judge|rule|remedy|seat|points"
_BARE_REMARK = _bare("text|by"), _bare_name("text|by", "text|by")
_BARE_RULING = _bare(_RULING_FIELDS), _bare_name("reasons|judge|rule", _RULING_FIELDS)


class _Remark(Struct, frozen=True):
    text: Text
    about: Text | None = None
    by: Phrase | None = None


class _Ruling(Struct, frozen=True, kw_only=True):
    reasons: Text
    about: Text | None = None
    judge: Phrase
    rule: Text
    remedy: Remedy = "none"
    seat: Seat | None = None
    points: int = 0


class _Placed(NamedTuple):
    kind: str
    seq: int
    remark: _Remark | _Ruling


def remarks_by_move(history: History) -> dict[int, list[str]]:
    """Remarks on the moves in force, open disputes and rulings in force, by the move that they now follow."""
    current, docket = in_force(history), history.docket
    remarks = defaultdict[int, list[_Placed]](list)
    for entry in history.entries:
        if not isinstance(event := entry.events[0], Noted | Disputed | Ruled):
            continue
        on_line = history.origin(event.move) in current
        if not (entry.seq in docket.rulings if isinstance(event, Ruled) else on_line or entry.seq in docket.disputes):
            continue
        about = event.lost_move if on_line else move_text(history, event.move, entry.seq)[:NOTE_CHARS]
        remark = _written(event, entry.by, about or None)
        remarks[place_of(history, current, entry.seq, event)].append(_Placed(entry.kind, entry.seq, remark))
    return {move: _lines(found, docket.disputes) for move, found in remarks.items()}


def _written(event: Noted | Disputed | Ruled, by: Author, about: str | None) -> _Remark | _Ruling:
    if not isinstance(event, Ruled):
        return _Remark(event.text if isinstance(event, Noted) else event.claim, about, by.person or by.seat)
    return _Ruling(
        reasons=event.reasons,
        about=about,
        judge=event.judge,
        rule=event.rule,
        remedy=event.remedy,
        seat=event.seat,
        points=event.points,
    )


def _lines(remarks: list[_Placed], still_open: Container[int]) -> list[str]:
    """When it is read, a ruling settles the disputes above it on its move. So the open ones go below the last."""
    ruled = max((one.seq for one in remarks if one.kind == "ruling" and not one.remark.about), default=0)
    lines = []
    for kind, seq, remark in sorted(remarks, key=lambda one: one.seq > ruled or one.seq in still_open):
        settled = kind == "dispute" and seq not in still_open and (seq > ruled or remark.about)
        text, *fields = write_fields(remark, first_bare=True)
        # Bare text would take `about` for one more of its words.
        text = f'"{text}"' if remark.about and text.isalnum() else text
        lines.append(" ".join([f"@{'settled' if settled else kind}", text, *fields]))
    return lines


def _with_text_quoted(line: str) -> str:
    """Bare words are kept whole too, with their commas and any `#4`. A quote that is left open is refused."""
    text, name = _BARE_RULING if line.lstrip().lower().startswith("@ruling") else _BARE_REMARK
    if found := text.match(line):
        if found[2].startswith(tuple('"“„«')) and "#" in line[found.start(2) :]:
            raise Malformed("the remark's quote is never closed")
        line = f"{found[1]}{json.dumps(found[2].rstrip(',; '))}{line[found.end() :]}"
    return name.sub(lambda one: one[1] + json.dumps(" ".join(one[2].split()).rstrip(",; ")) if one[1] else one[0], line)


def enter_remark(draft: Draft, line: str) -> None:
    """The moves of a text record already show a rewind, amendment or forfeit, so none is applied again."""
    word, *words = split(_with_text_quoted(straightened(line)))
    history, kind, kinds = draft.history, folded(word)[1:], ("note", "dispute", "settled", "ruling")
    if kind not in kinds:
        raise Malformed(f"'{clipped(word)}' is not a kind of remark{nearest(kind, kinds)}")
    remark = read_fields(_Ruling if kind == "ruling" else _Remark, words, history.opened.seats, first_bare=True)
    # A remark whose move is not in the record is on entry 1, so that no other move is taken for it.
    move, lost, event = 1 if remark.about else history.line.head, remark.about, Event()
    if kind == "ruling":
        event = Ruled(
            move, remark.rule, remark.reasons, remark.judge, remark.remedy, remark.seat, remark.points, lost_move=lost
        )
        check_ruling(history, event)
    elif kind == "note":
        event = Noted(move, remark.text, lost)
    else:
        event = Disputed(move, remark.text, kind == "settled", lost)
    by = Author(draft.by.role, person=remark.judge if kind == "ruling" else remark.by, app=draft.by.app)
    draft.note(event, by=by)
