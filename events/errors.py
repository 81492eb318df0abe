"""What can go wrong, in words for the person who caused it."""

from typing import Any


class Problem(Exception):
    """A request that cannot be carried out. `facts` locate the cause: a field, a line, a seq, a version."""

    status = 422
    title = "Refused"

    def __init__(self, message: str, **facts: Any) -> None:
        super().__init__(message)
        self.message = message
        self.facts = facts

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
    status = 400
    title = "Malformed"


class Unauthorized(Problem):
    status = 401
    title = "Not signed in"


class Forbidden(Problem):
    status = 403
    title = "Not allowed"


class Missing(Problem):
    status = 404
    title = "Not found"


class Conflict(Problem):
    status = 409
    title = "Conflict"


class TooLarge(Problem):
    status = 413
    title = "Too large"


class TooMany(Problem):
    status = 429
    title = "Too many requests"


class Unavailable(Problem):
    status = 503
    title = "Store unavailable"


class Locked(Unavailable):
    """Another writer holds the database; worth trying again."""
