"""Forced play, help play and perft: by the native kernel, and from their definitions."""
