"""Collections of chess problems, in the formats that people keep them in.

`source` streams a file's lines, `formats` tells its format, and that format's module turns lines
into records and back. A `record` is a diagram with its twins, and yields the entries.
"""
