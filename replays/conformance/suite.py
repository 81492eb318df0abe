"""The checks in their order, each with what to change if it fails, and the running of them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.replays.conformance import choices, display, fixes, moves, records
from tablescribe.replays.conformance.failures import Failure, failure
from tablescribe.replays.conformance.trial import Trial


class Check(NamedTuple):
    """`claim` is what holds of a game that passes. If a check that `plays` the shared games fails, the rest wait."""

    name: str
    claim: str
    advice: str
    run: Callable[[Trial], object]
    plays: bool = False
    applies: Callable[[AnyRuleset], object] = lambda ruleset: True


class Verdict(NamedTuple):
    check: Check
    status: Literal["passed", "failed", "skipped"]
    failure: Failure | None = None


_PLAYABLE = (
    "`decide` must accept each move of `legal`, and `evolve` must cope with each event. Until the game is over, "
    "`proceed` must come to give nothing, and `awaits` must then ask for a card, dice or a seat that has a move."
)

CHECKS = (
    Check(
        "rules",
        "Each rule has its own title, and says where it is from.",
        "In `RuleBook.add`, give each rule a `title` of its own. Give a rule a `section` if its basis is `source`; "
        "no other rule has a `section` or an `interpretation`.",
        display.rule_book,
    ),
    Check("seeded", "Random games can be played from a seed.", _PLAYABLE, lambda trial: trial.seeded, plays=True),
    Check("table", "Random games can be played with real cards.", _PLAYABLE, lambda trial: trial.table, plays=True),
    Check(
        "ending",
        "From any position, the bot plays the game to its end.",
        "Have `proceed` give `finish(...)` when the game is over. If random moves seldom get there, give the ruleset "
        "a `bot` that picks better ones from the moves that it is given.",
        lambda trial: trial.finished,
        plays=True,
    ),
    Check(
        "fixes",
        "Play goes on after any fix that is offered.",
        "Have `fixable` offer only what leaves a state that play can go on from, and each `put` keep all it is given.",
        lambda trial: trial.fixed,
        plays=True,
        applies=lambda ruleset: ruleset.fixing,
    ),
    Check(
        "legal",
        "Listed moves are accepted, distinct, and read back from text and JSON.",
        "Have `legal` list at most 200 moves, each once, and only those for which `decide` gives an event. "
        "An action's lists are tuples, and its words are in lower case.",
        moves.listed_moves,
    ),
    Check(
        "refusals",
        "Any other move is played or refused, and changes no earlier state.",
        "A player can send any move at any time, so check each field in `decide` with `move.require` before you use "
        "it. Make new states with `replace`, and never change a dict or list of an old one.",
        moves.moves_from_elsewhere,
    ),
    Check(
        "records",
        "A game is the same after a restart, and from its JSON and text records.",
        "Events must have the types that their fields declare, and the state must follow from them alone. Use no "
        "clock, `random` or global variable, and do not go by the order of a set.",
        records.stored_games,
    ),
    Check(
        "undo",
        "An undo and a redo change nothing, and the same move gives the same cards.",
        "`decide`, `proceed` and `evolve` must give the same result for the same state, and change nothing in place.",
        moves.undo_and_redo,
    ),
    Check(
        "real-cards",
        "A seeded game goes the same way when it is written down with real cards.",
        "Learn each card from its `Revealed` event, and ask for each place of a shuffle once. `Shuffled` lists no "
        "cards at a table if the deck is `open`.",
        records.seeded_as_table,
    ),
    Check(
        "left-out",
        "A record holds without the moves that a scribe may leave out.",
        "`Scribing.spent` must be true only when `end` is the one move left, and `decline` must give a legal move.",
        records.moves_left_out,
    ),
    Check(
        "missed",
        "Any one card or roll can be missed, and is then guessed.",
        "Give each `Reveal` the `index` of its card in the shuffle, and for an open deck its `likely` or `stand_ins`.",
        records.missed_cards,
    ),
    Check(
        "unseen",
        "Nothing that a player can fetch depends on the unseen cards.",
        "Never make a `Revealed` event yourself. Ask for the card with a `Reveal` in `awaits`.",
        records.unseen_cards,
    ),
    Check(
        "scores",
        "Every seat has points and a place, and the final scores are the sum of the points.",
        "Have `points` give lines for every seat, and give `finish` their totals.",
        moves.scores,
    ),
    Check(
        "withdrawals",
        "A seat can withdraw at any point, and the others play on.",
        "On `Withdrew`, have `evolve` take the seat out of the turn order, also while it waits for a card or dice. "
        "Pass the seats that are out to `finish`.",
        moves.withdrawals,
    ),
    Check(
        "stood",
        "Whatever an official lets stand, play goes on and the record verifies.",
        "`move.require` returns if a rule that `may_stand` is waived, so the lines after it must cope with that move. "
        "Where they cannot, raise `Refusal`, or take `may_stand` off the rule.",
        moves.moves_that_stand,
    ),
    Check(
        "fix-records",
        "A game with fixes is the same from its records, and can be finished.",
        "Each `put` must give a new state that follows from the old one and the fix alone, and that can be played out.",
        fixes.games_with_fixes,
        applies=lambda ruleset: ruleset.fixing,
    ),
    Check(
        "fix-undo",
        "An undo takes back a fix, and a seeded game has none.",
        "A `put` must make a new state, and leave the old one as it is.",
        lambda trial: [check(trial) for check in (fixes.undone_fixes, fixes.no_fixes_when_seeded)],
        applies=lambda ruleset: ruleset.fixing,
    ),
    Check(
        "choices",
        "The choices lead to every move that is accepted, and to no other.",
        "If the move is against the rules, refuse it in `decide`. If not, list it in `legal`, or lead to it with "
        "`first` and `further` of the ruleset's `choosing`.",
        lambda trial: [check(trial) for check in (choices.complete_choices, choices.long_lists)],
    ),
    Check(
        "view",
        "Every position has a table view and a name for its turn.",
        "`view` and `turn` must cope with every state, also one that waits for a card or is over. Give each zone "
        "its own id, and each field a value of its type.",
        display.table_views,
    ),
    Check(
        "stories",
        "Moves are told in sentences, with the players' names.",
        "Have `story` give a whole sentence, and put lists in words with `listed`. If a field other than `seat` or "
        "`seats` holds a seat, name all such fields in the event's `people`.",
        lambda trial: [check(trial) for check in (display.stories, display.previews)],
    ),
    Check(
        "board-fields",
        "The board describes each of its fields.",
        "Give each struct of the board a docstring, and each field `Annotated[..., Meta(description=...)]` and no "
        "default.",
        display.board_fields,
        applies=lambda ruleset: ruleset.display.board,
    ),
    Check(
        "board",
        "Every position has a board that fits its type.",
        "`board` must cope with every state, and give each field a value of its declared type.",
        display.boards,
    ),
    Check(
        "before-deal",
        "A game can be shown before anything is dealt.",
        "While the players cut the deck, `view`, `board`, `turn` and `points` get the state just as `start` made it.",
        display.before_the_deal,
    ),
    Check(
        "guesses",
        "Guessed cards are marked alike before and after a restart.",
        "`places`, `view` and `board` must follow from the state alone, and the rules must take any guessed card.",
        display.guesses,
    ),
)


def run_checks(trial: Trial, checks: Iterable[Check] = CHECKS) -> Iterator[Verdict]:
    is_playable = True
    for check in checks:
        if not check.applies(trial.ruleset):
            continue
        if not is_playable:
            yield Verdict(check, "skipped")
            continue
        trial.scene = None
        try:
            check.run(trial)
        except Exception as error:
            is_playable = not check.plays
            yield Verdict(check, "failed", failure(error, trial))
        else:
            yield Verdict(check, "passed")
