"""Placements and tours: the families whose solutions are lists of squares."""
