"""The fewest kings that cover a board and stand in one connected group."""

from itertools import product

import satranj


def connected_kings(files: int, ranks: int) -> satranj.Encoding:
    encoding = satranj.encode(satranj.Domination(satranj.Board(files, ranks), piece="king"))
    king = {
        (file, rank): encoding.variable(f"king {chr(ord('a') + file)}{rank + 1}")
        for file, rank in product(range(files), range(ranks))
    }
    # Start from one king. In each round, reach kings that stand on or beside a square reached.
    reached = {square: encoding.new_variable() for square in king}
    encoding.add_at_most(1, reached.values())
    for _ in king:
        before, reached = reached, {square: encoding.new_variable() for square in king}
        for file, rank in king:
            near = [(f, r) for f, r in king if max(abs(f - file), abs(r - rank)) <= 1]
            encoding.add_clause([-before[file, rank], king[file, rank]])
            encoding.add_clause([-reached[file, rank], *(before[square] for square in near)])
    for square in king:
        encoding.add_clause([-king[square], reached[square]])
    return encoding


if __name__ == "__main__":
    print(satranj.solve(connected_kings(5, 5)))
