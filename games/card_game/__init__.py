"""Mattel's Minecraft Card Game?, for 2 to 4 players."""

from pathlib import Path

from tablescribe.games.card_game import (
    actions,
    board,
    choices,
    decide,
    events,
    evolve,
    figures,
    fixes,
    legal,
    old_fixes,
    pack,
    proceed,
    rules,
    state,
    view,
    vocabulary,
    wording,
)
from tablescribe.games.card_game.model import simple_bot, spec
from tablescribe.games.kit import Components, Display, Fixing, Play, Ruleset, Scribing

RULESET = Ruleset(
    id="card-game",
    version=1,
    name="Minecraft Card Game?",
    seats=range(2, 5),
    rules=rules.BOOK.rules,
    components=Components(pack=pack.Pack, pack_file=Path(__file__).with_name("pack.toml"), options=pack.Options),
    play=Play(
        actions=actions.Actions,
        events=events.Events,
        start=state.start,
        proceed=proceed.proceed,
        awaits=proceed.awaits,
        legal=legal.legal,
        decide=decide.decide,
        evolve=evolve.evolve,
        points=view.points,
    ),
    display=Display(
        turn=view.turn,
        view=view.view,
        board=board.board,
        figures=figures.figures,
        places=view.places,
        card_in_words=wording.in_words,
        wording=wording.WORDING,
    ),
    scribing=Scribing(
        spent=proceed.spent,
        turned=vocabulary.turned,
        things=vocabulary.things,
        forgotten_duty=decide.forgotten_duty,
        extra_action_rules=decide.extra_action_rules,
    ),
    choosing=choices.CHOOSING,
    bot=simple_bot.bot,
    fixing=Fixing(fixable=fixes.fixable, turns=proceed.turns_to_give, old_turn=old_fixes.turn_given),
    model_spec=spec.MODEL_SPEC,
    casual=30,
)
