"""What can go wrong, in words for the person who caused it."""

from typing import Any

from tablescribe.inputs.phrases import Phrase, in_notation


class Problem(Exception):
    """A request that cannot be carried out. `facts` locate the cause: a field, a line, a seq, a version.

    A message about a field opens with `field: `. Once a message has grown, the facts also keep its `cause`, `place`
    and `advice` apart, so that nobody has to take it to pieces.
    """

    def __init__(self, message: str, **facts: Any) -> None:
        super().__init__(message)
        self.message = message
        self.facts = facts

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled without `__init__`, whose arguments differ from kind to kind, so that it can leave a worker."""
        return Exception.__new__, (type(self), *self.args), self.__dict__

    @property
    def cause(self) -> str:
        """What is wrong, without the place or the advice."""
        return str(self.facts.get("cause") or self.message.removeprefix(f"{self.facts.get('field')}: "))

    def at(self, place: str | Phrase, **facts: Any) -> "Problem":
        """The same problem, placed in a larger input."""
        phrase: Phrase = [place] if isinstance(place, str) else place
        # A field or a move's id is a place for programs, and is a fact already.
        if not facts.keys() & {"field", "id"}:
            facts["place"] = [*phrase, ": ", *self.facts["place"]] if "place" in self.facts else phrase
        self._reword(f"{in_notation(phrase)}: {self.message}", facts)
        return self

    def add(self, clause: str, **facts: Any) -> None:
        self._reword(f"{self.message}; {clause}", facts | {"advice": [*self.facts.get("advice", ()), clause]})

    def _reword(self, message: str, facts: dict[str, Any]) -> None:
        self.facts.update(facts, cause=self.cause)
        self.message, self.args = message, (message,)


class Malformed(Problem):
    """The input cannot be read."""


class Unauthorized(Problem):
    """There is no valid token."""


class Forbidden(Problem):
    """The caller's role may not do that."""


class Missing(Problem):
    """There is no such thing."""


class Deleted(Missing):
    """It has been deleted. Unless it is `Purged`, it can be restored."""


class Purged(Deleted):
    """It has been destroyed for good."""


class Conflict(Problem):
    """Something else happened first."""


class PackageMissing(Problem):
    """A game's rules are in a package that is not installed, does not load or is too old."""


class TooLarge(Problem):
    """The input is past a limit of size."""


class TooMany(Problem):
    """The caller is past a limit of rate."""


class Unavailable(Problem):
    """The store has failed."""


class Locked(Unavailable):
    """Another writer holds the database; worth trying again."""


class Interrupted(Problem):
    """Long work was cut short, through no fault of the request."""
