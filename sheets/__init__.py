"""The characters of both games: their models, sheets, actions and cards."""
