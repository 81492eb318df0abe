"""Describing a face of an open deck, one printed thing at a time."""

from collections.abc import Iterator, Sequence

from tablescribe.games.kit.views.face_forms import FaceForm, FacePart

LONGEST_TALLY = 8
Words = tuple[str, ...]


def longer(forms: Sequence[FaceForm], said: str) -> list[str]:
    """The description with each answer that can come next."""
    said = said or (forms[0].kind if len(forms) == 1 else "")
    return [" ".join((*said.split(), *words)) for words in _next(forms, said) if words]


def is_unfinished(forms: Sequence[FaceForm], said: str) -> bool:
    ways = _next(forms, said)
    return bool(ways) and () not in ways


def _next(forms: Sequence[FaceForm], said: str) -> list[Words]:
    """The words that can follow, among which are none at all if the description can end here."""
    if not said:
        return [(form.kind,) for form in forms]
    kind, *rest = said.split()
    return [words for form in forms if form.kind == kind for words in _after(form.parts, tuple(rest), ())]


def _after(parts: Sequence[FacePart], left: Words, answers: Words) -> Iterator[Words]:
    """`left` are the words that the earlier parts have not accounted for."""
    if not parts:
        yield from [] if left else [()]
        return
    part, later = parts[0], parts[1:]
    lead = tuple(part.word.split())
    applies = not part.only_with or any(answer in part.only_with for answer in answers)
    if not applies or part.optional:
        yield from _after(later, left, answers)
    if not applies:
        return
    if not left:
        yield from ((*lead, answer) for answer in part.choices)
    elif left[: len(lead)] == lead:
        given = left[len(lead) :]
        for count in range(1, min(len(given), LONGEST_TALLY if part.kind == "tally" else 1) + 1):
            if given[count - 1] not in part.choices:
                return
            yield from _after(later, given[count:], (*answers, *given[:count]))
            if part.kind == "tally" and count == len(given) < LONGEST_TALLY:
                yield from ((answer,) for answer in part.choices)
