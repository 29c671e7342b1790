"""Views as text, SVG and HTML. Nothing here knows what kind of problem it shows."""
