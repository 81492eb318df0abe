"""What the games' boards share. A board is a position's public shape, in its game's own nouns."""

from typing import Annotated

from msgspec import Meta

CardId = Annotated[str, Meta(description="Its name in moves and events.")]
Guessed = Annotated[bool, Meta(description="The scribe missed a card, and this is a guess at it or came of one.")]
Owner = Annotated[str, Meta(description="The player's seat.")]
OnTurn = Annotated[str | None, Meta(description="The seat whose turn it is, or last was; null before the first turn.")]
Turns = Annotated[int, Meta(description="How many turns the player has begun.")]
