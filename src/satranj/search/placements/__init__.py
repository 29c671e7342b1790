"""Placements by construction and by backtracking."""
