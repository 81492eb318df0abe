"""What can go wrong, in words for the person who caused it."""

from typing import Any


class Problem(Exception):
    """A request that cannot be carried out. `facts` locate the cause: a field, a line, a seq, a version."""

    def __init__(self, message: str, **facts: Any) -> None:
        super().__init__(message)
        self.message = message
        self.facts = facts

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled without `__init__`, whose arguments differ from kind to kind, so that it can leave a worker."""
        return Exception.__new__, (type(self), *self.args), self.__dict__

    def at(self, place: str, **facts: Any) -> "Problem":
        """The same problem, placed in a larger input."""
        self.message = f"{place}: {self.message}"
        self.args = (self.message,)
        self.facts.update(facts)
        return self

    def add(self, clause: str, **facts: Any) -> None:
        self.message = f"{self.message}; {clause}"
        self.args = (self.message,)
        self.facts.update(facts)


class Malformed(Problem):
    """The input cannot be read."""


class Unauthorized(Problem):
    """There is no valid token."""


class Forbidden(Problem):
    """The caller's role may not do that."""


class Missing(Problem):
    """There is no such thing."""


class Conflict(Problem):
    """Something else happened first."""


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
