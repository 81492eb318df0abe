"""A fan's Survival board game, for 2 to 8 players."""

from dataclasses import replace
from pathlib import Path

from tablescribe.games.kit import Components, Display, Fixing, Play, Ruleset, Scribing
from tablescribe.games.survival import (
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
from tablescribe.games.survival.model import simple_bot, spec

RULESET = Ruleset(
    id="survival",
    version=2,
    name="Survival",
    seats=range(2, 9),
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
        out=lambda game: game.out,
    ),
    display=Display(
        turn=view.turn,
        view=view.view,
        board=board.board,
        figures=figures.figures,
        places=view.places,
        card_in_words=wording.NOUNS.some,
        wording=wording.WORDING,
    ),
    scribing=Scribing(
        spent=proceed.spent, turned=vocabulary.turned, things=vocabulary.things, dice=True, decline=proceed.decline
    ),
    choosing=choices.CHOOSING,
    bot=simple_bot.bot,
    fixing=Fixing(fixable=fixes.fixable, turns=proceed.turns_to_give, old_turn=old_fixes.turn_given),
    model_spec=spec.MODEL_SPEC,
    casual=50,
    earlier=lambda now: [
        replace(
            now,
            version=1,
            rules=rules.BOOK.of(1),
            components=Components(
                pack=pack.Pack, pack_file=Path(__file__).with_name("pack-1.toml"), options=pack.FirstOptions
            ),
        )
    ],
)
