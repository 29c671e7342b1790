"""satranj-popeye: a program that a front end can call in Popeye's place.

Its arguments, its input and its output are those of Popeye 4.104.
"""
