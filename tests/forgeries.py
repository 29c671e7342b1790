"""Small refutations, and random damage to them. benchmarks/forged_proofs.py uses these too."""

from satranj.certificates.refutations import refute_whole
from satranj.logic.formula import Formula
from satranj.models.errors import CheckError

VARIABLES = 14
JUNK = ["0", "-0", "d", "-", "x", "1.5", "\0", "\n", "\r", str(2**31), str(2**32 + 2), "9" * 30]


def random_formula(chance, is_tidy=True):
    """Mostly unsatisfiable. One that is not tidy has repeated literals and tautologies."""
    formula, variables = Formula(), range(2, VARIABLES + 1)
    formula.variable_count = VARIABLES
    pick = chance.sample if is_tidy else chance.choices
    for size in chance.choices([1, 2, 3, 4], [0.2, 3, 80, 15], k=85):
        formula.clause(chance.choice([each, -each]) for each in pick(variables, k=size))
    return formula


def refuted(chance):
    """A formula and its LRAT."""
    while True:
        try:
            return (formula := random_formula(chance, chance.random() < 0.7)), b"".join(
                refute_whole(formula)
            )
        except CheckError as fault:
            if "finds a solution" not in str(fault):
                raise


def made_satisfiable(formula, chance):
    """Its clauses, with a literal negated in each that a random assignment makes false."""
    true = {1, *(chance.choice([each, -each]) for each in range(2, VARIABLES + 1))}
    return [
        [-clause[0], *clause[1:]] if true.isdisjoint(clause) else clause
        for clause in formula.clauses
    ]


def mutated(proof, chance):
    lines = [line.split(" ") for line in proof.decode().splitlines()]
    for _ in range(chance.choice([1, 1, 2, 3])):
        if lines := [words for words in lines if words]:
            chance.choice([_change_a_word] * 3 + [_change_a_line])(lines, chance)
    text = "".join(" ".join(words) + "\n" for words in lines).encode()
    return text[: chance.randrange(len(text) + 1)] if chance.random() < 0.05 else text


def _change_a_word(lines, chance):
    words = chance.choice(lines)
    at, elsewhere = chance.randrange(len(words)), chance.choice(chance.choice(lines))
    word, rest = words[at], words[at + 1 :]
    words[at:] = chance.choice(
        [
            rest,
            [word, word, *rest],
            [*rest[:1], word, *rest[1:]],
            [word[1:] if word.startswith("-") else f"-{word}", *rest],
            [elsewhere, *rest],
            [elsewhere, word, *rest],
            [str(chance.randrange(1, 120)), *rest],
            [chance.choice(JUNK), *rest],
        ]
    )


def _change_a_line(lines, chance):
    at, line = chance.randrange(len(lines)), list(chance.choice(lines))
    deletion = [line[0], "d", str(chance.randrange(1, 120)), "0"]
    lines[at : at + 1] = chance.choice([[], [line], [line, lines[at]], [lines[at], deletion]])
