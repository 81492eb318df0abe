"""A fan's Survival board game, for 2 to 8 players."""

from dataclasses import replace
from pathlib import Path

from tablescribe.games.kit.ruleset import Ruleset
from tablescribe.games.survival import (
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

RULESET = Ruleset(
    id="survival",
    version=2,
    name="Survival",
    seats=range(2, 9),
    rules=rules.BOOK.of(2),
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
    evolve=evolve.evolve,
    spent=proceed.spent,
    decline=proceed.decline,
    out=lambda game: game.out,
    turn=view.turn,
    points=view.points,
    view=view.view,
    board=board.board,
    bot=bot.bot,
    card_in_words=wording.NOUNS.some,
    wording=wording.WORDING,
    fixable=fixes.fixable,
    outlook=outlook.OUTLOOK,
    earlier=lambda now: [
        replace(
            now,
            version=1,
            rules=rules.BOOK.of(1),
            pack_file=Path(__file__).with_name("pack-1.toml"),
            options=pack.FirstOptions,
        )
    ],
)
