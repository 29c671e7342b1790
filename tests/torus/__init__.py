"""Queens on a torus: a whole family, added from outside the package."""
