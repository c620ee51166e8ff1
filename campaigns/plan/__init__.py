"""Tonight: the Dean's plan of prepared scenes, and the Dean's sealed notes."""
