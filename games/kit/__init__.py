"""The interface for games. A game imports from this module alone, and docs/kit.md lists its names."""

from tablescribe.events.entry import Action, Event
from tablescribe.events.types.sentences import Aside, listed
from tablescribe.games.kit.analysis.spec import Features, ModelSpec
from tablescribe.games.kit.cards import lacking, one_more, put, without
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.chance.marks import Marks
from tablescribe.games.kit.chance.piles import Pile
from tablescribe.games.kit.chance.requests import Awaited, Burial, Reveal, Revealed, Rolled, Shuffle, Shuffled, Take
from tablescribe.games.kit.choosing.declaration import Choosing
from tablescribe.games.kit.fixes.actions import TurnGiven
from tablescribe.games.kit.fixes.editable import PAWN, Contents, EditableCounter, EditableZone, Fixable, Piece
from tablescribe.games.kit.moves import MISSED, AnyMove, End, Move, Phrase, Seat, Show, Word, Words
from tablescribe.games.kit.notation.fields import folded
from tablescribe.games.kit.notation.move_text import verb_of
from tablescribe.games.kit.notation.vocabulary import Turned, numbered
from tablescribe.games.kit.open_decks import OpenDeck
from tablescribe.games.kit.packs import Copies, Figure, Part, Source
from tablescribe.games.kit.rules import AWAITING_CARD, IMPOSSIBLE_CARD, Refusal, Rule, RuleBook
from tablescribe.games.kit.ruleset import Components, Display, Evolver, Fixing, Play, Ruleset, Scribing, Setup, Steps
from tablescribe.games.kit.stories.nouns import Nouns, opening, spelt
from tablescribe.games.kit.stories.wording import Wording
from tablescribe.games.kit.turns import (
    TurnEnded,
    TurnStarted,
    Withdrew,
    counted,
    finish,
    in_play,
    nth_turn,
    seat_after,
    turn_begun,
    with_player,
)
from tablescribe.games.kit.views.board import CardId, Guessed, OnTurn, Owner, Turns
from tablescribe.games.kit.views.face_forms import FaceForm, FacePart
from tablescribe.games.kit.views.figures import FigureTable
from tablescribe.games.kit.views.table import Card, Colour, Facts, Icon, Look, Points, Table, Zone, facts_of, seat_row
from tablescribe.inputs.decoding import nearest

__all__ = [
    "AWAITING_CARD",
    "IMPOSSIBLE_CARD",
    "MISSED",
    "PAWN",
    "Action",
    "AnyMove",
    "Aside",
    "Awaited",
    "Burial",
    "Card",
    "CardId",
    "Choosing",
    "Colour",
    "Components",
    "Contents",
    "Copies",
    "Display",
    "EditableCounter",
    "EditableZone",
    "End",
    "Event",
    "Evolver",
    "FaceForm",
    "FacePart",
    "Facts",
    "Features",
    "Figure",
    "FigureTable",
    "Fixable",
    "Fixing",
    "Guessed",
    "Icon",
    "Look",
    "Marks",
    "ModelSpec",
    "Move",
    "Nouns",
    "OnTurn",
    "OpenDeck",
    "Owner",
    "Part",
    "Phrase",
    "Piece",
    "Pile",
    "Play",
    "Points",
    "Refusal",
    "Reveal",
    "Revealed",
    "Rolled",
    "Rule",
    "RuleBook",
    "Ruleset",
    "Scribing",
    "Seat",
    "Setup",
    "Show",
    "Shuffle",
    "Shuffled",
    "Source",
    "Steps",
    "Stream",
    "Table",
    "Take",
    "TurnEnded",
    "TurnGiven",
    "TurnStarted",
    "Turned",
    "Turns",
    "Withdrew",
    "Word",
    "Wording",
    "Words",
    "Zone",
    "counted",
    "facts_of",
    "finish",
    "folded",
    "in_play",
    "lacking",
    "listed",
    "nearest",
    "nth_turn",
    "numbered",
    "one_more",
    "opening",
    "put",
    "seat_after",
    "seat_row",
    "spelt",
    "turn_begun",
    "verb_of",
    "with_player",
    "without",
]
