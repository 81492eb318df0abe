"""Judge a move together with the rest of its turn, so that the order of a turn's actions is no mistake."""

from msgspec.structs import replace

from tablescribe.games.kit.analysis.draws import drawn, shared_luck, unnoted_places
from tablescribe.games.kit.analysis.model import Model, Option
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import needs_chance

# The most moves that are played after the one that is judged.
FURTHER = 3


def turn_of(position: Position) -> str:
    return position.ruleset.display.turn(position.game)


def with_its_turn(model: Model, start: Position, option: Option) -> Option:
    """The option, with the chance and lead that it has once the model has played on to the end of the turn.

    Play stops sooner at a card or a roll, on which the rest of the turn would depend.
    """
    before, last = start, option
    for _ in range(FURTHER):
        position = last.position
        if position.result or turn_of(position) != turn_of(start) or _waits_for_luck(model, before, position):
            break
        if not (following := model.best(position, option.move.seat)):
            break
        before, last = position, following
    return replace(option, chance=last.chance, lead=last.lead)


def _waits_for_luck(model: Model, before: Position, after: Position) -> bool:
    """An optional card that has come into view counts only if the model takes account of it."""
    if needs_chance(after.awaited()):
        return True
    earlier, features = unnoted_places(before), model.model_spec.features
    if unnoted_places(after) <= earlier:
        return False
    return features(drawn(after, shared_luck(""), earlier).game) != features(after.game)
