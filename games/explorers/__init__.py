"""Ravensburger's cooperative Minecraft Explorers, for 1 to 4 players."""

from pathlib import Path

from tablescribe.games.explorers import actions, bot, decide, events, evolve, legal, pack, proceed, rules, state, view
from tablescribe.games.kit.ruleset import Ruleset

RULESET = Ruleset(
    id="explorers",
    version=1,
    name="Minecraft Explorers",
    seats=range(1, 5),
    cooperative=True,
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
    decline=proceed.decline,
    turn=view.turn,
    points=view.points,
    view=view.view,
    bot=bot.bot,
)
