"""Tours by short arguments, by construction and by backtracking."""
