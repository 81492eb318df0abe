"""A ruling as it is told outside its game."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.events.types.record import Seating
from tablescribe.events.types.rulings import Remedy, Ruled
from tablescribe.games.absent import needed_by
from tablescribe.games.kit.notation.move_text import read_move, write_move
from tablescribe.games.kit.stories.teller import Teller, as_made
from tablescribe.inputs.errors import Malformed
from tablescribe.projections.history import History, move_of
from tablescribe.projections.identity import seqs_by_origin
from tablescribe.projections.line import GameEntry
from tablescribe.projections.remedies import remedy_is_untraced


class Precedent(Struct, frozen=True, kw_only=True):
    """A ruling, with the game that it was given in."""

    game: str
    seq: Annotated[int, Meta(description="Its entry in that game's log.")]
    time: str
    title: Annotated[str, Meta(description="The game's title.")]
    ruleset: str
    seating: Annotated[Seating | None, Meta(description="The game's place in a tournament.")]
    move: Annotated[int, Meta(description="The seq of the move that was ruled on.")]
    text: Annotated[str, Meta(description="That move in the notation, as it stood then. The setup has none.")]
    story: Annotated[str, Meta(description="What that move did, in English and with display names. It may be empty.")]
    move_lost: Annotated[
        bool,
        Meta(description="It came in a text record that lacks the move as it was. `text` may be empty."),
    ]
    rule: Annotated[str, Meta(description="An id from the rule book, or a rule in the judge's own words.")]
    rule_title: Annotated[str, Meta(description="That rule's title, or the judge's own words.")]
    reasons: str
    judge: str
    remedy: Remedy
    points: Annotated[int, Meta(description="What an adjustment adds to the player's score.")]
    player: Annotated[str | None, Meta(description="The seat of the remedy, or else the one that made the move.")]
    name: Annotated[str | None, Meta(description="That player's display name.")]
    supersedes: Annotated[int | None, Meta(description="The seq of the ruling that it replaced.")]
    superseded: Annotated[bool, Meta(description="A later ruling has replaced it.")]
    retired: Annotated[bool, Meta(description="Its game was cancelled or replaced, so it counts against nobody.")]


def rulings_in(history: History, after: int = 0) -> Iterator[tuple[int, Ruled]]:
    """With their seqs, from the entry after a version."""
    for entry in history.entries[after:]:
        if isinstance(ruling := entry.events[-1], Ruled):
            yield entry.seq, ruling


def lost_its_move(history: History, seq: int, ruling: Ruled) -> bool:
    """A text record keeps a ruling that rewound or amended, but neither that remedy nor the move as it was."""
    return bool(ruling.lost_move) or (ruling.remedy != "fix" and remedy_is_untraced(history, seq, ruling))


def player_of(history: History, seq: int, ruling: Ruled) -> str | None:
    """Whom a ruling is about. A forged one may name no entry, which verifying reports."""
    known = 0 < ruling.move <= history.version and not lost_its_move(history, seq, ruling)
    mover = history.entry(ruling.move).seat if known else None
    return ruling.seat or mover or None


def _as_it_stood(history: History, move: int, before: int) -> GameEntry | None:
    seqs = history.memo(seqs_by_origin).get(move, [move])
    seq = max((seq for seq in seqs if seq < before), default=0)
    return history.entry(seq) if seq > 1 and history.is_head(seq) else None


def move_text(history: History, move: int, before: int) -> str:
    """A move in the notation, as it stood before an entry."""
    entry = _as_it_stood(history, move, before)
    return write_move(move_of(entry)) if entry else ""


def _move_story(history: History, seq: int, ruling: Ruled, names: dict[str, str]) -> str:
    """What the move did, up to the first card or die that came of it. A lost move has no events, so only its kind."""
    if needed_by(history.opened):
        return ""
    teller = Teller(history.ruleset, history.opened.seats, names)
    if not lost_its_move(history, seq, ruling):
        entry = _as_it_stood(history, ruling.move, seq)
        return teller.deed(as_made(move_of(entry), entry.events)) if entry else ""
    try:
        move = read_move(history.ruleset, history.opened.seats, ruling.lost_move or "")
    except Malformed:
        return ""
    verb = history.ruleset.display.wording.verb(move.action)
    return f"{teller.names[move.seat]} chose to {verb}." if move.seat else ""


def precedents_of(history: History, names: dict[str, str], retired: bool = False) -> Iterator[Precedent]:
    opened = history.opened
    for seq, ruling in rulings_in(history):
        player, lost = player_of(history, seq, ruling), lost_its_move(history, seq, ruling)
        yield Precedent(
            game=opened.game,
            seq=seq,
            time=history.entry(seq).time,
            title=opened.title,
            ruleset=opened.ruleset,
            seating=opened.seating,
            move=ruling.move,
            text=(ruling.lost_move or "") if lost else move_text(history, ruling.move, seq),
            story=_move_story(history, seq, ruling, names),
            move_lost=lost,
            rule=ruling.rule,
            rule_title=history.ruleset.rule_title(ruling.rule),
            reasons=ruling.reasons,
            judge=ruling.judge,
            remedy=ruling.remedy,
            points=ruling.points,
            player=player,
            name=names.get(player) if player else None,
            supersedes=ruling.supersedes,
            superseded=seq not in history.docket.rulings,
            retired=retired,
        )
