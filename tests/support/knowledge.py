"""What we know of our own games, for the conformance suite to hold them to."""

import re

from msgspec.structs import replace

from tablescribe.games.explorers.events import Scouted
from tablescribe.games.kit.fixes.actions import Fix
from tablescribe.games.registry import ruleset_named
from tablescribe.projections.state import state_of
from tablescribe.replays.conformance.trial import Knowledge, Trial
from tests.support.board_counts import COUNTS, marked
from tests.support.census import CENSUS, SCORES
from tests.support.move_words import words_in
from tests.support.playing import RARE

MACHINERY = re.compile(r"\w[-/+_]\w|\bx\d\d\b|\b\d[a-d]\d\b|\bready\b|\bNone\b|[?@\[{]|  | [.,]")


def check_story(story):
    assert not MACHINERY.search(story), story
    assert re.fullmatch(r"([A-Z0-9][^.]*\.( |$))+", story), story
    assert "shuffled" not in story or "Fix" in story or "discards" in story, story


def check_preview(story):
    assert not re.search("shows|appears|turns up|is drawn", story), story


def check_board(history, sent):
    name, position = history.ruleset.id, history.position
    assert COUNTS[name](sent["board"], position) in (None, sent["scores"])
    if not any(isinstance(entry.action, Fix) for entry in history.entries):
        events = [event for entry in history.entries for event in entry.events]
        assert sent["scores"] == {seat: SCORES[name](position.game, events, seat) for seat in sent["seats"]}
    in_view = {card.id for zone in state_of(history).table.zones for card in zone.cards if card.guess}
    assert not in_view or in_view <= set(marked(sent))


def trial_of(name, version=None, options=None, effort=1):
    known = Knowledge(
        position=CENSUS[name],
        board=check_board,
        story=check_story,
        preview=check_preview,
        state_key=lambda game: repr(replace(game, pack=None)),
        words=words_in,
        rare=RARE,
        ordered=(Scouted,),
    )
    return Trial(ruleset_named(name, version), options or {}, known=known, effort=effort)
