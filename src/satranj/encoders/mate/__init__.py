"""Forced mate as clauses: a symbolic board per ply, and a tree of plies.

`position` holds the board, `moves` states the rules on it, `ply` makes the move a variable, `tree`
joins plies by defences, and `prover` and `expansion` decide which to add.
"""
