"""What runs a tournament: rounds, pairing, rosters and the archive."""
