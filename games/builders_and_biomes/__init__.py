"""Ravensburger's Minecraft: Builders & Biomes with Farmer's Market, for 2 to 4 players."""

from pathlib import Path

from tablescribe.games.builders_and_biomes import (
    actions,
    board,
    bot,
    decide,
    events,
    evolve,
    fixes,
    legal,
    outlook,
    pack,
    proceed,
    rules,
    state,
    view,
    wording,
)
from tablescribe.games.kit.ruleset import Ruleset

RULESET = Ruleset(
    id="builders-and-biomes",
    version=1,
    name="Minecraft: Builders & Biomes",
    seats=range(2, 5),
    rules=rules.BOOK.rules,
    pack=pack.Pack,
    pack_file=Path(__file__).with_name("pack.toml"),
    options=pack.Options,
    actions=actions.Actions,
    events=events.Events,
    start=state.start,
    proceed=proceed.proceed,
    awaits=proceed.awaits,
    legal=legal.legal,
    decide=decide.decide,
    overstep=decide.overstep,
    evolve=evolve.evolve,
    spent=proceed.spent,
    ties=proceed.ties,
    turn=view.turn,
    points=view.points,
    view=view.view,
    board=board.board,
    bot=bot.bot,
    card_in_words=wording.in_words,
    wording=wording.WORDING,
    fixable=fixes.fixable,
    outlook=outlook.OUTLOOK,
)
