"""Who may see an analysis. It names the best moves, so it must not reach anyone who could still play them."""

from tablescribe.events.entry import Author
from tablescribe.events.errors import Forbidden, Missing
from tablescribe.projections.history import Damaged, History
from tablescribe.service.auth.access import Logs


async def check_fair_play(logs: Logs, seen: History, by: Author) -> None:
    """`seen` is the game as the caller may see it, which for a delayed viewer is its past."""
    if by.role == "admin":
        return
    if not by.judges and not (seen.position.result and (await logs.history(seen.opened.game)).position.result):
        raise Forbidden("only a judge can have a game analysed before it is over")
    # Whoever forks a game is the judge of the fork, which gives them no standing in the original.
    fork, passed = seen.opened.fork, set[str]()
    while fork and fork.game not in passed:
        passed.add(fork.game)
        try:
            original = await logs.history(fork.game)
        except (Missing, Damaged):
            return
        if not original.position.result:
            raise Forbidden("a what-if game can be analysed once the game that it comes from is over")
        fork = original.opened.fork
