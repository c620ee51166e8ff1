"""The Chronicle: the campaign’s pages of people, places, clues and notes."""
