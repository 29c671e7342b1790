from satranj.families.boards.placement import PlacementFamily
from satranj.models.stored import Versioned
from torus.problem import TorusQueens, check, encode, search


class TorusFamily(PlacementFamily[TorusQueens]):
    problem_type = TorusQueens
    summary = "place N queens on a torus"
    encoders = Versioned("torus encoding", encode)
    searches = Versioned("torus subtrees", search)

    @classmethod
    def add_arguments(cls, command):
        command.add_argument("n", type=int)

    @classmethod
    def problems_from(cls, given):
        return [TorusQueens(given.n)]

    def automatic_engine(self, goal):
        return "sat"

    def check(self, squares):
        check(self.problem, squares)

    def task(self):
        return f"{self.problem.n} queens on a torus"


FAMILY = TorusFamily
