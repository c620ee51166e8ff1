"""Items, Load, money and the Dean’s price list."""
