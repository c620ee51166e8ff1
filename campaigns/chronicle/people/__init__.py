"""The Chronicle's people: what is gathered on each, their mentions and their web of Debts."""
