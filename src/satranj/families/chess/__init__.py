"""The families whose problem is a chess position: mates, moves, and each play of a composition."""
