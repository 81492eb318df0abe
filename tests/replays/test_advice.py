"""Accuracy, the best moves, costly choices, and what cards that were not noted do to them."""

import dataclasses

import pytest
from msgspec.structs import replace

from benchmarks.advice import game_between
from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import BOT_SEATS, simulate
from tablescribe.games.explorers.events import Laid
from tablescribe.games.kit.analysis.deeper_look import confirms
from tablescribe.games.kit.analysis.draws import drawn, shared_luck
from tablescribe.games.kit.analysis.model import Model, model_of
from tablescribe.games.kit.analysis.whole_turns import with_its_turn
from tablescribe.games.kit.chance.requests import Revealed
from tablescribe.games.kit.notation.move_text import read_move, write_move
from tablescribe.games.kit.referee import judge
from tablescribe.games.registry import ruleset_named
from tablescribe.projections.history import move_of
from tablescribe.replays.analysis.choices import NOTABLE, choice_of, costly
from tablescribe.replays.analysis.estimates import analyse
from tablescribe.replays.analysis.in_words import told_analysis
from tablescribe.replays.analysis.whole_moves import whole_moves
from tablescribe.replays.formats.text_record import write_text_record
from tests.support.nearly_won import NEARLY_WON
from tests.support.playing import OPENING, TABLE_RECORD, TIME, Table, from_text

BUILDERS = "builders-and-biomes"


def table_lines(name, moves, seed="1"):
    return write_text_record(simulate(Plan(name, BOT_SEATS[:2], seed=seed), TIME, moves), as_table=True).splitlines()


def analysis_of(lines):
    return analyse(from_text("\n".join(lines)))


def figures(analysis):
    """All but the numbers of the entries, which a show that is left out shifts."""
    return analysis.start, analysis.seats, [replace(move, seq=0, last=0, origin=0) for move in analysis.moves]


def last_choice(text):
    history = from_text(text)
    model = model_of(history.ruleset)
    return model, choice_of(model, whole_moves(history, model.model_spec)[1][-1])


@pytest.mark.parametrize("name", ["card-game", "explorers"])
def test_accuracy_puts_passing_and_random_players_below_a_simple_bot(name):
    seats = {"passing": "ana", "random": "bo", "simple bot": "cy"}
    passing, random, simple = analyse(game_between(ruleset_named(name), "1", seats)).seats.values()
    assert 0 <= passing.accuracy < random.accuracy < simple.accuracy <= 100


def test_a_win_that_is_passed_up_scores_nothing_and_no_choice_gives_no_accuracy():
    opening = NEARLY_WON.split("ana mine")[0]
    assert [totals.accuracy for totals in analyse(from_text(opening)).seats.values()] == [None, None]
    before, after = (analyse(from_text(NEARLY_WON + more)).seats["ana"].accuracy for more in ("", "ana end\n"))
    assert after == pytest.approx(before * 2 / 3, abs=1)


def test_each_choice_lists_its_best_three_moves_best_first():
    for move in analyse(simulate(Plan("card-game", BOT_SEATS[:2], seed="2"), TIME, 20)).moves:
        chances = [option.chance for option in move.options]
        assert chances == sorted(chances, reverse=True)
        assert 1 <= len({option.text for option in move.options}) == len(chances) <= 3
        assert move.options[0].text == move.best


def test_the_order_of_a_turns_actions_is_no_mistake():
    """Buying and collecting come to the same in either order, so neither is worth less as the first action."""
    lines = table_lines(BUILDERS, 6)
    start = from_text("\n".join(lines[: lines.index("ana buy 2 from 1")])).position
    model = model_of(start.ruleset)
    buy, collect = (
        read_move(start.ruleset, start.setup.seats, text) for text in ("ana buy 2 from 1", "ana collect 1a1 2a1")
    )
    firsts = model.options(start, [buy, collect])
    (both,) = model.options(judge(start, buy, None).position, [collect])
    assert firsts[0].worth != firsts[1].worth != both.worth
    for first in firsts:
        whole = with_its_turn(model, start, first)
        assert whole.worth != first.worth
        assert whole.worth >= both.worth - 1e-6


def test_the_deeper_look_confirms_a_missed_win_and_not_the_reverse():
    model, choice = last_choice(NEARLY_WON + "ana end\n")
    assert confirms(model, choice.before, choice.best, choice.played)
    assert not confirms(model, choice.before, choice.played, choice.best)


def test_a_game_sets_how_much_the_better_move_must_gain_and_how_far_ahead():
    """Ana passes up a win. She still looks the likely winner, until Bo wins with the cards that lie open."""
    model, choice = last_choice(NEARLY_WON.split("bo mine")[0] + "bo end\nana end\n")

    def confirmed(**settings):
        changed = Model(dataclasses.replace(model.model_spec, **settings), model.network)
        return confirms(changed, choice.before, choice.best, choice.played)

    assert confirmed(turns_ahead=1)
    assert not confirmed(turns_ahead=1, least_gain=0.5)
    assert confirmed(turns_ahead=2, least_gain=0.5)


def test_a_loss_that_is_not_there_when_the_game_is_played_on_is_not_costly():
    model, real = last_choice(NEARLY_WON + "ana end\n")
    overrated = replace(real.played, chance=real.played.chance + 2 * NOTABLE)
    assert costly(model, {1: real}) == {1}
    assert costly(model, {1: replace(real, options=[overrated, real.played])}) == set()


def test_lines_of_play_that_share_their_luck_find_the_same_card_in_a_pile():
    def under_the_first_pile(luck, *moves):
        position = Table("card-game", lines=OPENING).play(*moves, "ana mine 1").position
        return drawn(position, luck).game.piles[0].top

    lucks = [shared_luck(str(seed)) for seed in range(8)]
    cards = [under_the_first_pile(luck) for luck in lucks]
    assert cards == [under_the_first_pile(luck, "ana reserve wood-hoe", "show craft-2 iron-axe") for luck in lucks]
    assert len(set(cards)) > 1


def without_the_decks_top(history):
    """The record of a scribe who shows a landscape only once it is laid."""
    lines = write_text_record(history, as_table=True).split("\n\n")[0].splitlines()
    lines.append("")
    for entry in history.path():
        lines += [write_move(move_of(entry))] if entry.action else []
        shown = {"land-deck"}
        for event in entry.events:
            if isinstance(event, Laid):
                shown.add(f"land-{event.land}")
                lines.append(f"show land-{event.land} {event.front}")
            elif isinstance(event, Revealed) and event.at not in shown:
                lines.append(f"show {event.at} {event.card}")
    return lines


def test_leaving_out_the_top_of_the_landscape_deck_changes_no_figure():
    history = simulate(Plan("explorers", BOT_SEATS[:2], seed="1"), TIME, 40)
    shown = write_text_record(history, as_table=True).splitlines()
    assert sum(line.startswith("show land-deck") for line in shown) > 2
    assert figures(analysis_of(without_the_decks_top(history))) == figures(analysis_of(shown))


def test_missing_the_top_of_the_landscape_deck_changes_no_figure():
    *dealt, top = table_lines("explorers", 0)
    assert top.startswith("show land-deck")
    missed, shown = (analysis_of([*dealt, show, "ana end"]) for show in ("show land-deck ?", top))
    assert figures(missed) == figures(shown)


def test_a_guessed_card_is_no_ground_for_a_mistake_an_accuracy_or_luck():
    def after(*moves, missed=()):
        lines = [*TABLE_RECORD.replace("tnt", "stone-1").splitlines(), *moves]
        shows = [line.rpartition(" ") for line in lines]
        return analysis_of(f"{at} ? {card}" if at[5:] in missed else at + gap + card for at, gap, card in shows)

    def advised(analysis):
        return [option.text for option in analysis.moves[0].options]

    # A wild 3 is the best card that can be mined.
    assert "ana mine 4" in advised(after("ana end"))
    one = after("ana end", missed=["pile-4"])
    assert advised(one)
    assert "ana mine 4" not in advised(one)
    assert "missed a card" in one.caveats[0]

    mined = ("ana mine 4", "show pile-4 wild-2")
    seen, guessed = after(*mined).moves[0], after(*mined, missed=["pile-4"]).moves[0]
    assert (bool(seen.best), any(seen.luck.values())) == (True, True)
    assert (guessed.best, any(guessed.luck.values())) == (None, False)

    three = after("ana end", missed=["pile-1", "craft-1", "craft-2"])
    assert (advised(three), three.moves[0].costly, three.seats["ana"].accuracy) == ([], False, None)
    assert "1 of the 1 choices could not be judged" in three.caveats[0]


def test_a_card_that_is_noted_late_counts_from_when_it_came_into_view():
    lines = table_lines(BUILDERS, 8)
    first = next(number for number, line in enumerate(lines) if line.startswith("show market-"))
    late = [*lines[:first], *lines[first + 1 :], lines[first]]
    assert figures(analysis_of(late)) == figures(analysis_of(lines))


def test_a_better_move_is_told_even_if_its_card_was_noted_only_afterwards():
    lines = table_lines(BUILDERS, 6)
    opening = lines[: lines.index("ana buy 2 from 1")]
    market = [line for line in opening if line.startswith("show market-")]
    late = [*(line for line in opening if line not in market), "ana end", *market]
    told = told_analysis(from_text("\n".join(late)), {})
    end = told.moves[-1]
    bought = [told.options[str(end.seq)][n] for n, option in enumerate(end.options) if " buy " in option.text]
    assert bought
    assert all(sentence.startswith("Buy the ") for sentence in bought)
    assert told.gains[str(end.seq)]


def test_a_box_with_undescribed_faces_is_judged_only_as_far_as_they_are_known():
    lines = table_lines(BUILDERS, 6)
    lines = [*lines[: lines.index("ana buy 2 from 1")], "ana collect 1a1 2a1", "ana end", "bo end"]
    noted, unnoted = analysis_of(lines), analysis_of(line for line in lines if not line.startswith("show market-"))
    assert any(totals.accuracy is not None for totals in noted.seats.values())
    assert noted.caveats == []
    explored = [*lines[:-3], "ana explore x33", "show b2 building desert sand dwelling cost sand sand"]
    assert "Made-up cards stand in" in analysis_of(explored).caveats[-1]
    assert {totals.accuracy for totals in unnoted.seats.values()} == {None}
    assert not any(move.options or move.loss or move.costly for move in unnoted.moves)
    assert "could not be judged" in unnoted.caveats[0]
    one_unnoted = analysis_of(line for line in lines if not line.startswith("show market-1"))
    assert one_unnoted.caveats[0].startswith("A face-up card was never noted")
    assert one_unnoted.seats["ana"].accuracy is not None
