"""What every ruleset must satisfy, over random play."""

import contextlib
import re
from collections import Counter

import msgspec
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tablescribe.commands import new_game, undo
from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import play, try_move
from tablescribe.commands.simulation import BOT_SEATS, simulate
from tablescribe.events.sealing import served
from tablescribe.games.kit.chance.dealer import Dealer, Stream
from tablescribe.games.kit.chance.requests import Revealed
from tablescribe.games.kit.moves import End, Move, Withdraw
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.notation.move_text import read_move, typed_move, write_move
from tablescribe.games.kit.referee import judge, legal_moves
from tablescribe.games.kit.rules import Refusal
from tablescribe.games.registry import rulesets
from tablescribe.projections.history import move_of
from tablescribe.projections.position import position_of
from tablescribe.projections.state import state_of
from tablescribe.replays.checks.reproduction import reproduction
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.frames import frames
from tests.support.census import CENSUS, CORNERS, NEWER_CORNERS, SCORES, VARIANTS
from tests.support.histories import reloaded
from tests.support.playing import ADMIN, ROOT, TIME, random_game, random_move, with_unseen_reversed

pytestmark = pytest.mark.parametrize(("name", "version", "options"), VARIANTS, ids=str)


def over_games(examples):
    return lambda test: settings(max_examples=examples)(given(data=st.data())(test))


def drawn(data, name, version, options, mode="seeded", moves=400):
    players, seed = data.draw(st.sampled_from(rulesets()[name].seats)), data.draw(st.integers(0, 10**6))
    return random_game(name, players, seed, moves - data.draw(st.integers(0, moves - 1)), options, mode, version)


def positions(history):
    return [after for _, _, after in history.walk(history.path())]


def test_every_ruleset_is_under_test(name, version, options):
    assert {name for name, _, _ in VARIANTS} == set(CENSUS) == set(CORNERS) == set(SCORES) == set(rulesets())
    assert {(name, number) for name, number, _ in VARIANTS} == {
        (one.id, number) for one in rulesets().values() for number in one.versions
    }


@over_games(4)
@pytest.mark.parametrize("mode", ["seeded", "table"])
def test_listed_moves_are_accepted_distinct_and_round_trip(name, version, options, mode, data):
    history = drawn(data, name, version, options, mode).history
    ruleset, seats = history.ruleset, history.opened.seats
    for position in positions(history)[::-7]:
        legal = legal_moves(position)
        assert bool(legal) != bool(position.result)
        assert len(set(map(write_move, legal))) == len(legal) <= 200
        for move in legal:
            assert judge(position, move, history.dealer).events
            assert read_move(ruleset, seats, write_move(move)) == move
            assert typed_move(ruleset, seats, move.seat, msgspec.json.decode(msgspec.json.encode(move.action))) == move


@over_games(8)
@pytest.mark.parametrize("mode", ["seeded", "table"])
def test_a_move_from_elsewhere_is_played_or_else_refused_and_changes_nothing(name, version, options, mode, data):
    history, luck = drawn(data, name, version, options, mode).history, Stream("other", "moves")
    everywhere, refused = positions(history), 0
    moves = [move for position in everywhere[::5] for move in legal_moves(position)]
    for _ in range(300):
        position, other = luck.choice(everywhere), luck.choice(moves)
        move = Move(other.seat and luck.choice([*position.awaited().seats * 3, *history.opened.seats]), other.action)
        before = repr(position.game)
        try:
            after = judge(position, move, history.dealer).position
        except Refusal as refusal:
            refused += 1
            assert msgspec.structs.replace(refusal.rule, decided_by=msgspec.UNSET) in history.ruleset.all_rules
        else:
            CENSUS[name](after)
            assert after.result or legal_moves(after)
        assert repr(position.game) == before
    assert refused or len(everywhere) < 20


@over_games(8)
@pytest.mark.parametrize("mode", ["seeded", "table"])
def test_components_are_conserved_and_the_fold_is_the_live_state(name, version, options, mode, data):
    history = drawn(data, name, version, options, mode).done()
    for position in positions(history):
        CENSUS[name](position)
    assert reloaded(history).position == history.position
    assert reproduction(history).matches
    assert verify(write_json_record(history, {})).problem is None


@over_games(6)
def test_undo_then_redo_is_the_identity_and_the_same_move_gives_the_same_cards(name, version, options, data):
    draft = drawn(data, name, version, options)
    before, path = draft.history.position, draft.history.path()
    kept = data.draw(st.integers(0, len(path) - 2))
    undo.undo(draft, path[kept].seq)
    assert draft.history.position == positions(draft.history)[kept]
    undo.redo(draft)
    assert draft.history.position == reloaded(draft.history).position == before
    undo.undo(draft, path[kept].seq)
    for entry in path[kept + 1 :]:
        play(draft, move_of(entry))
        assert draft.entries[-1].events == entry.events


@over_games(6)
def test_a_seeded_game_as_a_table_record_gives_the_same_positions(name, version, options, data):
    history = drawn(data, name, version, options).history
    verified = verify(write_text_record(history, as_table=True).encode())
    assert verified.problem is None
    table = verified.history
    at_each_move = [before.game for entry, before, _ in table.walk(table.path()) if entry.seat]
    assert [*at_each_move, table.position.game] == [position.game for position in positions(history)]


@over_games(6)
def test_a_table_record_comes_to_the_same_position_without_the_moves_that_may_be_left_out(name, version, options, data):
    history = drawn(data, name, version, options, "table").history
    ruleset, lines, pending = history.ruleset, [], []
    for entry, before, _ in history.walk(history.path()[1:]):
        move = move_of(entry)
        ends = isinstance(move.action, End)
        if (ends and ruleset.scribing.spent(before.game)) or move == ruleset.scribing.decline(before.game):
            pending.append((move, before))
            continue
        # Nothing shows that a turn has ended if the next move could have been part of it.
        could_go_on = any(
            move.seat in at.awaited().seats and not ruleset.scribing.decline(at.game) for _, at in pending
        )
        if could_go_on and not ruleset.scribing.decline(before.game):
            lines += [write_move(left_out) for left_out, _ in pending]
        elif pending and ruleset.scribing.decline(before.game) and ruleset.scribing.decline(pending[0][1].game):
            # Nor which of two offers in a row was taken.
            lines += [write_move(left_out) for left_out, _ in pending]
        lines.append(write_move(move))
        pending = []
    lines += [write_move(left_out) for left_out, _ in pending]
    verified = verify("\n".join([write_text_record(history).split("\n\n")[0], *lines]).encode())
    assert (verified.problem, verified.history.position.game) == (None, history.position.game)


@over_games(5)
def test_swapping_unseen_cards_changes_nothing_that_a_seat_can_fetch(name, version, options, data):
    honest = drawn(data, name, version, options, moves=40).history
    assume(not honest.position.result)
    decks = honest.position.decks

    class Swapping(Dealer):
        """Reverses the cards that stay unseen in every shuffle."""

        def order(self, shuffled, number):
            order, deck = super().order(shuffled, number), decks[shuffled.deck][number]
            return order if deck.taken else with_unseen_reversed(order, {event.index for event in deck.seen})

    plan = new_game.Plan(
        name, honest.opened.seats, seed=honest.dealer.seed, options=options, version=version, id="0" * 16, salt="0" * 64
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(new_game.dealer, "Dealer", Swapping)
        swapped = new_game.open_game(plan, ADMIN, TIME)
    for entry in honest.path()[1:]:
        play(swapped, move_of(entry))
    assert [row.sealed for row in swapped.history.rows] != [row.sealed for row in honest.rows]
    assert fetchable(swapped.history) == fetchable(honest)


def fetchable(history):
    legal, draft = legal_moves(history.position), Draft(history, ADMIN, TIME)
    dry_runs = [
        outcome.events for move in legal for outcome in try_move(draft, EnteredMove(move), lenient=True, dry=True)
    ]
    assert dry_runs
    assert not any(isinstance(event, Revealed) for events in dry_runs for event in events)
    entries = [served(row, history.access_state.unsealed) for row in history.rows]
    return (
        entries,
        state_of(history),
        position_of(history),
        list(frames(history)),
        legal,
        dry_runs,
        write_text_record(history),
        write_json_record(history, {}),
    )


@over_games(6)
def test_from_any_position_the_bot_ends_the_game_without_repeating_one(name, version, options, data):
    draft, luck, seen = drawn(data, name, version, options, moves=150), Stream("any", "bot"), set()
    history = draft.history
    while not history.position.result:
        key = repr(msgspec.structs.replace(history.position.game, pack=None))
        assert key not in seen
        assert history.version < 5000
        seen.add(key)
        play(draft, history.ruleset.bot(history.position.game, legal_moves(history.position), luck))
    assert set(history.position.result.places) == set(history.opened.seats)


@over_games(3)
def test_views_and_stories_are_whole(name, version, options, data):
    history = drawn(data, name, version, options, "table", moves=200).history
    for frame in frames(history):
        ids = [zone.id for zone in frame.state.table.zones]
        assert len(ids) == len(set(ids))
        assert frame.story.endswith(".")
        assert frame.turn
    msgspec.json.decode(msgspec.json.encode(frame), type=type(frame))


def test_scores_and_their_breakdown_are_what_the_rules_give(name, version, options):
    history, events = (
        simulate(new_game.Plan(name, BOT_SEATS[:3], seed="points", options=options, version=version), TIME),
        [],
    )
    for entry, _, after in history.walk(history.path()):
        events += entry.events
        state = state_of(history, entry.seq, after)
        expected = {seat: SCORES[name](after.game, events, seat) for seat in history.opened.seats}
        assert state.scores == expected
        # With no line to balance a score that was reported.
        assert state.points == {seat: list(lines) for seat, lines in history.ruleset.play.points(after.game).items()}
    assert state.status == "finished"
    position = position_of(history)
    assert (position.scores, type(position.board)) == (expected, history.ruleset.board_type)
    assert any(expected.values())


def test_random_play_reaches_the_corners_and_holds_there(name, version, options):
    happened, seats, newer = set(), rulesets()[name].seats, set(NEWER_CORNERS.get((name, version), ()))
    for seed in range(24):
        history = random_game(name, seats[-1 - seed % 2], seed, 500, options, version=version).done()
        for entry, _, after in history.walk(history.path()):
            happened.update(type(event).__name__ for event in entry.events)
            CENSUS[name](after)
        assert (
            verify(write_text_record(history, as_table=True).encode()).history.position.game
            == reloaded(history).position.game
        )
        if seed >= 7 and CORNERS[name] - happened == newer:
            break
    assert CORNERS[name] - happened == newer


@over_games(8)
@pytest.mark.parametrize("mode", ["seeded", "table"])
def test_a_seat_can_withdraw_at_any_point_and_the_others_play_on(name, version, options, mode, data):
    draft, luck, offered = drawn(data, name, version, options, mode, moves=120), Stream("on", "test"), Counter()
    history = draft.history
    for seat in luck.shuffled(history.opened.seats):
        if not history.position.result:
            play(draft, Move(seat, Withdraw()))
        for _ in range(luck.below(60)):
            if not history.position.result:
                assert not set(history.position.awaited().seats) & set(history.position.withdrawn)
                play(draft, random_move(history.position, luck, offered))
    assert not set(history.position.result.winners) & set(history.position.withdrawn)
    assert verify(write_text_record(draft.done()).encode()).problem is None


@over_games(8)
def test_whatever_is_let_stand_play_goes_on_and_the_record_verifies(name, version, options, data):
    draft, luck, offered = drawn(data, name, version, options, "table", moves=150), Stream("stood", "test"), Counter()
    history = draft.history
    moves = [move for position in positions(history)[::3] for move in legal_moves(position)]
    for _ in range(150):
        other = luck.choice(moves)
        with contextlib.suppress(Refusal):
            play(draft, Move(other.seat and luck.choice(history.opened.seats), other.action), stood=True)
        CENSUS[name](history.position)
        if not history.position.result:
            play(draft, random_move(history.position, luck, offered))
    standing = {rule.id for rule in history.ruleset.rules if rule.may_stand}
    assert {rule for entry in history.entries for rule in entry.waived} <= standing
    assert verify(write_json_record(history, {})).problem is None
    assert verify(write_text_record(history).encode()).history.position.game == history.position.game


@over_games(6)
def test_any_one_card_or_roll_can_be_missed(name, version, options, data):
    history = drawn(data, name, version, options, "table", moves=150).history
    lines = write_text_record(history).splitlines()
    shows = [index for index, line in enumerate(lines) if line.startswith(("show ", "roll "))]
    assume(shows)
    index = data.draw(st.sampled_from(shows))
    lines[index] = " ".join(lines[index].split()[: 2 if lines[index].startswith("show ") else 1]) + " ?"
    verified = verify("\n".join(line for line in lines if not line.startswith("scores:")).encode())
    assert (verified.problem, state_of(verified.history).guesses) == (None, 1)


def test_a_guess_is_marked_alike_before_and_after_a_restart(name, version, options):
    draft, luck, offered, live = (
        random_game(name, 3, 0, 0, options, "table", version),
        Stream("?", "test"),
        Counter(),
        [],
    )
    history = draft.history
    while len(live) < 250 and not history.position.result:
        text = write_move(random_move(history.position, luck, offered)).split()
        missed = [*text[:2], "?", *text[2:]] if text[0] == "show" else text
        play(draft, read_move(history.ruleset, history.opened.seats, " ".join(missed)))
        live.append((history.line.head, state_of(history).table))
    rebuilt = reloaded(history)
    assert [(head, state_of(rebuilt, head).table) for head, _ in live] == live


def test_the_golden_playthrough_has_not_drifted(name, version, options):
    """Guards against drift only. After a deliberate change, delete the file and run this twice."""
    words = [name, *(f"{option}-{value}" for option, value in options.items())]
    words += [f"version-{version}"] if version > 1 else []
    file = ROOT / "tests/games/golden" / f"{'-'.join(words).lower()}.txt"
    history = simulate(new_game.Plan(name, BOT_SEATS[:3], seed="golden", options=options, version=version), TIME)
    text = write_text_record(history, as_table=True)
    if not file.exists():
        file.write_text(text)
        pytest.fail(f"wrote {file.name}; look it over and commit it")
    assert text == file.read_text()


def test_the_game_page_lists_every_rule(name, version, options):
    page = (ROOT / "docs/games" / f"{name}.md").read_text()
    rows = [
        f"| `{rule.id.partition('.')[2]}` | {rule.basis} | {rule.title} | {rule.text} | {rule.section} "
        f"| {rule.interpretation} |"
        for rule in rulesets()[name].rules
    ]
    assert re.findall(r"(?m)^\| `[a-z-]+` \| (?:source|ruling|house) \|.*", page) == rows
