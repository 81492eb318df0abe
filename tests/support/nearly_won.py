"""Card Games whose best moves the rules alone decide."""

from tests.support.playing import OPENING

# Two wood and three wild pay for the gold shovel, whose three points win.
NEARLY_WON = f"""ruleset: card-game\nmode: table\nseats: ana, bo\noptions: target=3\n\n{OPENING}
ana mine 1\nshow pile-1 stone-1\nana mine 4\nshow pile-4 stone-1
bo mine 1\nshow pile-1 wood-3\nbo mine 2\nshow pile-2 stone-1
"""
# Each has the cards to win, and Ana passes up her last action.
MISSED_WIN = f"""ruleset: card-game\nmode: table\nseats: ana, bo\noptions: target=3\n\n{OPENING}
ana mine 1\nshow pile-1 wood-3\nana mine 4\nshow pile-4 wild-2
bo mine 1\nshow pile-1 stone-1\nbo mine 4\nshow pile-4 stone-1
ana mine 3\nshow pile-3 stone-2\nana end\nconclude time
"""
