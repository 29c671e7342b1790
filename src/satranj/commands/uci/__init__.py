"""The Universal Chess Interface, for a program that looks for mates and does not play."""

from satranj.commands.uci.session import serve

__all__ = ["serve"]
