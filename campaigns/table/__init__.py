"""The three live pages: a player’s, the Dean’s and the TV’s."""
