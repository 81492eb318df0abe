"""A fan's Survival board game, for 2 to 8 players."""

from pathlib import Path

from tablescribe.games.kit.ruleset import Ruleset
from tablescribe.games.survival import actions, bot, decide, events, evolve, legal, pack, proceed, rules, state, view

RULESET = Ruleset(
    id="survival",
    version=1,
    name="Survival",
    seats=range(2, 9),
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
    evolve=evolve.evolve,
    spent=proceed.spent,
    out=lambda game: game.out,
    turn=view.turn,
    points=view.points,
    view=view.view,
    bot=bot.bot,
)
