"""What a reader should know before trusting the analysis of one game."""

from collections.abc import Iterator, Sequence

from tablescribe.games.kit.analysis.model import Model
from tablescribe.games.kit.packs import built_in
from tablescribe.games.registry import ruleset_named
from tablescribe.projections.history import History
from tablescribe.replays.analysis.choices import too_little_known, undescribed
from tablescribe.replays.analysis.whole_moves import WholeMove


def caveats(history: History, model: Model, wholes: Sequence[WholeMove]) -> list[str]:
    return [*_unlike_training(history, model), *_unknown_cards(history, wholes)]


def _unlike_training(history: History, model: Model) -> Iterator[str]:
    ruleset, newest = history.ruleset, ruleset_named(history.ruleset.id)
    if ruleset.version != newest.version:
        yield f"This game has version {ruleset.version} of the rules, and the model learnt version {newest.version}."
    elif history.start.setup.options not in model.model_spec.options:
        yield "This game has options that the model did not learn with, so its figures are less sure."
    if history.documents.pack != built_in(ruleset):
        yield "This game has a custom pack, and the model learnt the built-in one, so its figures are less sure."


def _unknown_cards(history: History, wholes: Sequence[WholeMove]) -> Iterator[str]:
    choices = [whole for whole in wholes if whole.is_choice]
    if unjudged := sum(map(too_little_known, choices)):
        yield (
            f"Some cards were missed or never noted, so {unjudged} of the {len(choices)} choices could not be judged. "
            "A player gets an accuracy only if at least half of theirs could, and the chances are rough."
        )
    elif any(undescribed(whole.before) for whole in choices):
        yield "A face-up card was never noted. The players saw it and the model does not, so it may miss a better move."
    if history.position.guesses:
        yield "The scribe missed a card or roll. The chances use a guess at it, which does not count as luck."
    drawn = (card for whole in wholes for card in whole.chosen.awaited().cards)
    if history.opened.mode == "table" and any(card.stand_ins for card in drawn):
        yield (
            "Not all of this box's cards have been described. Made-up cards stand in for those that could have come, "
            "so luck is only a rough figure."
        )
