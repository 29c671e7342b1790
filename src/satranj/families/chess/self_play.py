"""Self play, s#n and s=n: the first side forces the other to mate or stalemate it."""

from satranj.families.chess.forced_play import ForcedPlay


class SelfPlay(ForcedPlay):
    def task(self, first: str, second: str) -> str:
        return f"force {second} to {self.problem.terms.aim} in {self.problem.n}"


FAMILY = SelfPlay
