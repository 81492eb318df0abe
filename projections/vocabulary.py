"""A game's words, from its rules and its own pack."""

from tablescribe.games.kit.notation.fields import fields_of
from tablescribe.games.kit.notation.move_text import own_verbs
from tablescribe.games.kit.notation.vocabulary import MovePart, Vocabulary
from tablescribe.projections.history import History


def vocabulary_of(history: History) -> Vocabulary:
    if history.needs:
        return Vocabulary({}, [], (), False, False)
    scribing, pack = history.ruleset.scribing, history.start.setup.pack
    verbs = {
        verb: [MovePart(one.name, one.kind, one.required, one.many, one.choices) for one in fields_of(action)]
        for verb, action in own_verbs(history.ruleset).items()
    }
    things = tuple(sorted(scribing.things(pack)))
    return Vocabulary(verbs, list(scribing.turned(pack)), things, scribing.dice, bool(history.ruleset.fixing))
