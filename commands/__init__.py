"""What adds entries to a game. Each command is a pure function of a draft."""
