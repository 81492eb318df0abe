"""Reading a list of players from the files that forms and spreadsheets save."""
