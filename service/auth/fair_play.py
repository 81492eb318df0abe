"""Who may have the model's advice, as an analysis or a bot's move. It must not reach anyone who could still use it."""

from contextlib import suppress

from tablescribe.events.entry import Author
from tablescribe.events.stores import log, owners
from tablescribe.inputs.errors import Forbidden, Missing, Purged
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.stored.game_list import LENDERS
from tablescribe.service.auth.access import Logs

# A fork's label: the games that were in play when an official of theirs gave it bots.
OVERSEEN = "overseen"
_ONCE_OVER = "once the game that it comes from is over, along with any round that shares its deal"


async def check_analysis(logs: Logs, seen: History, by: Author) -> None:
    """Refuse a game that cannot be analysed, or not for this caller."""
    seen.require_its_package()
    if not seen.ruleset.model_spec:
        raise Missing(f"{seen.ruleset.name} has no model, so its games cannot be analysed")
    await check_fair_play(logs, seen, by)


async def check_fair_play(logs: Logs, seen: History, by: Author) -> None:
    """`seen` is the game as the caller may see it, which for a delayed viewer is its past."""
    if by.role == "admin" and not by.app:
        return
    if not by.judges:
        if not (seen.position.result and (await logs.history(seen.opened.game)).position.result):
            raise Forbidden("only a judge can have a game analysed before it is over")
        if await _deal_in_use(logs, seen):
            raise Forbidden("other tables have this deal, so only a judge can have it analysed before the round closes")
    # Whoever forks a game is the judge of the fork, which gives them no standing in the original.
    if not await _administers_all(logs, by, await originals_in_play(logs, seen)):
        raise Forbidden(f"a what-if game can be analysed {_ONCE_OVER}")


async def check_bots_in_fork(logs: Logs, original: History, by: Author) -> list[str]:
    """Refuse bots whose moves would advise a player. Gives the games in play that the caller is an official of."""
    game = original.opened.game
    in_play = await _in_play_from(logs, game, game)
    if not (await _administers_all(logs, by, in_play) or (by.judges and in_play == [game])):
        raise Forbidden(f"bots can play in a what-if game {_ONCE_OVER}", field="bots")
    return in_play


async def _administers_all(logs: Logs, by: Author, games: list[str]) -> bool:
    """An application is the admin of its own fork of anybody's public game, but not of that game."""
    if by.app:
        return all([await logs.ask(owners.owner_of, logs.store, game) == by.app for game in games])
    return by.role == "admin" or not games


async def originals_in_play(logs: Logs, history: History) -> list[str]:
    """The games that a fork comes from, directly or not, whose cards somebody is still playing."""
    opened = history.opened
    return await _in_play_from(logs, opened.fork.game, opened.game) if opened.fork else []


async def _in_play_from(logs: Logs, first: str, fork: str) -> list[str]:
    """A hidden game may be restored, so it counts. Past a purged one, go by the logs that `fork` borrows names from."""
    found, passed = [], set[str]()
    game: str | None = first
    while game and game not in passed:
        passed.add(game)
        try:
            history = await logs.history(game, hidden=True)
        except Purged:
            lenders = await logs.ask(log.label, logs.store, fork, LENDERS) or []
            game = next((one for one in reversed(lenders) if one not in passed), None)
            continue
        except (Missing, Damaged):
            break
        if not history.position.result or await _deal_in_use(logs, history):
            found.append(game)
        fork, game = game, history.opened.fork.game if history.opened.fork else None
    return found


async def _deal_in_use(logs: Logs, history: History) -> bool:
    """Whether it is a table of a same-deal round that is still open."""
    seating = history.opened.seating
    if seating and seating.same_deal:
        # An imported game's tournament may be elsewhere.
        with suppress(Missing):
            return (await logs.tournament(seating.tournament, hidden=True)).hides(history.opened.game)
    return False
