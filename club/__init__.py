"""What outlives a game: members, their league, and the boxes that games are played with."""
