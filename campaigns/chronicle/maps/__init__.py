"""Pictures at full screen, their pins, pointing at them, and the map on the TV."""
