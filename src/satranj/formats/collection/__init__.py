"""Collections of chess problems, in the formats that people keep them in.

`formats` tells a file's format, and that format's module turns its lines into records and back.
A `record` is a diagram with its twins, and yields the entries.
"""
