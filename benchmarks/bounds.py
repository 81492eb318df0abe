"""The bounds that we hold ourselves to. A benchmark marks each figure that is past its bound."""

STALL_MS = 250
MEMORY_MB = 600
SEARCH_MS = 100
FIRST_QUESTION_MS = 2500
# The least share of their usual rate that moves keep under heavy work.
MOVE_RATE = 0.5
# How many times its cost a page of the club may take in a club of ten times the size.
LEAGUE_GROWTH = 4
# How many times its cost anything may take with ten times the work.
GROWTH = 15
# For a turn it is the median, and otherwise the most.
TAPS = {
    ("card-game", "turn"): 5,
    ("survival", "turn"): 12,
    ("a new box", "explore"): 3,
    ("a new box", "new face"): 12,
    ("a learnt box", "explore"): 3,
    ("a learnt box", "known face"): 3,
    ("a learnt box", "turn"): 12,
}


def against(figure: float, most: int, unit: str) -> str:
    return f"{figure:.0f} {unit}" + (f", OVER THE BOUND OF {most}" if figure > most else "")


def share_of_rate(share: float) -> str:
    return f"{share:.2f} of the usual rate" + (f", UNDER THE BOUND OF {MOVE_RATE}" if share < MOVE_RATE else "")
