"""n amazons, which move as a queen or a knight, so that none attacks another (OEIS A051223)."""

from itertools import combinations, product

import satranj


def amazons(n: int) -> satranj.Encoding:
    encoding = satranj.encode(satranj.Queens(n))
    queen = {
        (file, rank): encoding.variable(f"queen {chr(ord('a') + file)}{rank + 1}")
        for file, rank in product(range(n), repeat=2)
    }
    for one, other in combinations(queen, 2):
        if abs((one[0] - other[0]) * (one[1] - other[1])) == 2:
            encoding.add_clause([-queen[one], -queen[other]])
    return encoding


if __name__ == "__main__":
    print(satranj.solve(amazons(11), goal="count"))
