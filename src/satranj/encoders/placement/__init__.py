"""Placements of any piece on any board: a variable per square, true where a piece stands."""
