"""Ravensburger's cooperative Minecraft Explorers, for 1 to 4 players."""

from dataclasses import replace
from pathlib import Path

from tablescribe.games.explorers import (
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
from tablescribe.games.explorers.model import simple_bot, spec
from tablescribe.games.kit import Components, Display, Fixing, Play, Ruleset, Scribing

RULESET = Ruleset(
    id="explorers",
    version=2,
    name="Minecraft Explorers",
    seats=range(1, 5),
    cooperative=True,
    rules=rules.BOOK.of(2),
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
        wording=replace(wording.WORDING, repeats=events.repeats),
    ),
    scribing=Scribing(spent=proceed.spent, turned=vocabulary.turned, things=vocabulary.things, decline=proceed.decline),
    choosing=choices.CHOOSING,
    bot=simple_bot.bot,
    model_spec=spec.MODEL_SPEC,
    casual=50,
    fixing=Fixing(fixable=fixes.fixable, turns=proceed.turns_to_give, old_turn=old_fixes.turn_given),
    earlier=lambda now: [replace(now, version=1, rules=rules.BOOK.of(1))],
)
