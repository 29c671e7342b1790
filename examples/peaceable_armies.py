"""The largest equal armies of queens of which neither attacks the other (OEIS A250000).

satranj places the white queens. The black ones are added variables, and as many as possible.
"""

from itertools import count, product

import satranj


def against(n: int, white: int) -> satranj.Encoding:
    encoding = satranj.encode(satranj.Unattacked(satranj.Board(n), white))
    name = {
        (file, rank): f"{chr(ord('a') + file)}{rank + 1}"
        for file, rank in product(range(n), repeat=2)
    }
    black = {square: encoding.new_variable(f"black {name[square]}") for square in name}
    for one, other in product(name, repeat=2):
        across, up = one[0] - other[0], one[1] - other[1]
        if across == 0 or up == 0 or abs(across) == abs(up):
            encoding.add_clause([-encoding.variable(f"queen {name[one]}"), -black[other]])
    encoding.maximize(black.values())
    return encoding


def largest_army(n: int) -> int:
    too_many = (k for k in count(1) if satranj.solve(against(n, k)).variant.objective < k)
    return next(too_many) - 1


if __name__ == "__main__":
    answer = satranj.solve(against(5, largest_army(5)))
    print(answer)
    print(*(name for name in answer.variant.true_variables if name.startswith("black")), sep=", ")
