"""Collections of chess problems, in the formats that people keep them in.

`formats` tells a file's format, and that format's module turns its lines into records and back.
A `record` is a `diagram` with its twins, and yields the entries. Words around a diagram are cut
into `phrases`, which a `statement` applies to the record; in plain text, `layout` tells which
lines are whose.
"""
