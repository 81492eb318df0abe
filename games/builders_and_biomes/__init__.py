"""Ravensburger's Minecraft: Builders & Biomes with Farmer's Market, for 2 to 4 players."""

from dataclasses import replace
from pathlib import Path

from tablescribe.games.builders_and_biomes import (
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
    open_decks,
    pack,
    proceed,
    rules,
    state,
    view,
    vocabulary,
    wording,
)
from tablescribe.games.builders_and_biomes.model import simple_bot, spec
from tablescribe.games.kit import Components, Display, Fixing, Play, Ruleset, Scribing

RULESET = Ruleset(
    id="builders-and-biomes",
    version=2,
    name="Minecraft: Builders & Biomes",
    seats=range(2, 5),
    rules=rules.BOOK.of(2),
    components=Components(
        pack=pack.Pack,
        pack_file=Path(__file__).with_name("pack.toml"),
        options=pack.Options,
        open_deck=open_decks.open_deck,
    ),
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
        ties=proceed.ties,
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
    scribing=Scribing(spent=proceed.spent, turned=vocabulary.turned, extra_action_rules=decide.extra_action_rules),
    choosing=choices.CHOOSING,
    bot=simple_bot.bot,
    fixing=Fixing(fixable=fixes.fixable, turns=proceed.turns_to_give, old_turn=old_fixes.turn_given),
    model_spec=spec.MODEL_SPEC,
    earlier=lambda now: [replace(now, version=1, rules=rules.BOOK.of(1))],
)
