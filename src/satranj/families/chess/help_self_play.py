"""Help-self play, hs#n and hs=n: both sides work together, until the last move forces the end."""

from satranj.families.chess.course_play import CoursePlay
from satranj.models.findings import HelpLine
from satranj.models.play import Course
from satranj.verify.lines import check_help_self


class HelpSelfPlay(CoursePlay):
    def task(self, first: str, second: str) -> str:
        terms = self.problem.terms
        if terms.has_half_move:
            return f"help {second} to force a self{terms.aim} in {terms.moves}"
        return f"force a self{terms.aim} in {terms.moves}, with {second}'s help until the last move"

    def course(self, is_set_play: bool) -> Course:
        return Course(self.problem.ending.mates, is_self=True)

    def check_line(self, line: HelpLine) -> None:
        check_help_self(self.problem, line)


FAMILY = HelpSelfPlay
