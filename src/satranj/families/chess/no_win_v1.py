"""Version 1 of the claim that there is no win, which stored certificates and journals need.

Nothing is replayed: every position that a branch leads to is written as clauses.
"""

from collections.abc import Hashable

from satranj.certificates.claim import Ask, Built
from satranj.families.chess.no_win import NoWin, encode, identity_of
from satranj.logic.formula import FALSE, TRUE, Formula, Literal

_OWN_PART_FROM = 3


class NoWinInClauses(NoWin):
    def build(self, ask: Ask) -> Built:
        formula, assumed = Formula(), []
        waiting = [(self.root, TRUE)]
        has_win: dict[Hashable, Literal] = {}
        for node, active in waiting:
            for way, plays_another, child in encode(formula, node, active, ask):
                identity = identity_of(child)
                if child.moves >= _OWN_PART_FROM:
                    assumed += self._part_for(child, way)
                elif child.moves and identity not in has_win:
                    has_win[identity] = formula.variable()
                    waiting.append((child, has_win[identity]))
                formula.clause([has_win.get(identity, FALSE), *plays_another])
        return Built(formula, assumed, may_split=False)
