"""Series play, ser-#n, ser-h#n and ser-s#n with their stalemates: one side moves n times."""

from satranj.families.chess.course_play import CoursePlay
from satranj.models.findings import HelpLine
from satranj.models.play import Course
from satranj.models.stipulation import SERIES_HELP
from satranj.verify.lines import check_series


class SeriesPlay(CoursePlay):
    def task(self, first: str, second: str) -> str:
        terms = self.problem.terms
        series = f"in a series of {terms.moves}"
        if terms.play == SERIES_HELP:
            return f"let {second} {terms.aim} in one after a series of {terms.moves}"
        return (
            f"force {second} to {terms.aim} {series}"
            if terms.play.is_self
            else f"{terms.aim} {series}"
        )

    def course(self, is_set_play: bool) -> Course:
        ending = self.problem.ending
        if is_set_play:
            return Course(ending.mates)
        has_reply = self.problem.terms.play == SERIES_HELP
        return Course(ending.mates, ending.is_self, is_series=True, has_reply=has_reply)

    def check_line(self, line: HelpLine) -> None:
        check_series(self.problem, line)


FAMILY = SeriesPlay
