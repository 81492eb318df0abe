"""Ids as English nouns. The rules are general, so the cards of a custom pack read as well as a game's own."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct

from tablescribe.events.types.sentences import listed

_PLURALS = (("(?<=s|x|z)$|(?<=ch|sh)$", "es"), ("(?<=[^aeiou])y$", "ies"), ("man$", "men"), ("(?<=l)f$", "ves"))


def spelt(word: str) -> str:
    """An id with spaces for its hyphens."""
    return word.replace("-", " ")


def opening(sentence: str) -> str:
    """Capitalise the first letter of a sentence. Do not use it on a person's name."""
    return sentence[:1].upper() + sentence[1:]


class Nouns(Struct, frozen=True):
    """`uncounted` are last words that take no article, such as `armor`. `spellings` are for ids that need one."""

    uncounted: Collection[str] = ()
    spellings: Mapping[str, str] = {}

    def bare(self, thing: str) -> str:
        return self.spellings.get(thing) or spelt(thing)

    def some(self, thing: str, number: int = 1) -> str:
        """`an iron sword`, `2 iron swords`, `coal`, `2 coal`."""
        noun, last = self.bare(thing), thing.rpartition("-")[2]
        # `sticks` is a plural already, and `spyglass` is not.
        if last in self.uncounted or re.search("[^su]s$", last):
            return noun if number == 1 else f"{number} {noun}"
        if number == 1:
            return f"{'an' if noun.startswith(tuple('aeiou')) else 'a'} {noun}"
        pattern, ending = next((rule for rule in _PLURALS if re.search(rule[0], noun)), ("$", "s"))
        return f"{number} {re.sub(pattern, ending, noun)}"

    def several(self, things: Iterable[str], nothing: str = "nothing") -> str:
        """`2 zombies and a spider`."""
        return listed([self.some(thing, number) for thing, number in Counter(things).items()], nothing)
