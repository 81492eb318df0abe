"""Events as sentences, in a game's own words."""
