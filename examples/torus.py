"""n queens on a torus, whose diagonals wrap round the edges (OEIS A051906)."""

import satranj


def torus(n: int) -> satranj.Encoding:
    encoding = satranj.encode(satranj.Queens(n))
    for slope in (1, -1):
        for start in range(n):
            diagonal = [
                f"{chr(ord('a') + file)}{(start + slope * file) % n + 1}" for file in range(n)
            ]
            encoding.add_exactly(1, [encoding.variable(f"queen {square}") for square in diagonal])
    return encoding


if __name__ == "__main__":
    print(satranj.solve(torus(11), goal="count"))
