"""A mate whose key must be quiet: it neither gives check nor captures."""

import satranj


def quiet_key(mate: satranj.Mate) -> satranj.Encoding:
    encoding = satranj.encode(mate)
    # [] is the attacker's move before any defence, which is the key.
    encoding.add_clause([-encoding.variable("[] check")])
    encoding.add_clause([-encoding.variable("[] capture")])
    return encoding


if __name__ == "__main__":
    # Paul Morphy's two-mover.
    print(satranj.solve(quiet_key(satranj.Mate("kbK5/pp6/1P6/8/8/8/8/R7", 2)), goal="all"))
