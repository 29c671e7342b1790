"""One table serves many questions, and no answer may depend on what was asked before."""

import resource
from dataclasses import asdict
from itertools import permutations, product

from satranj.models.mate import UNRESTRICTED, Restrictions

MAY_CASTLE = "7k/8/8/8/8/8/1R6/R3K3 w Q -"
MAY_NOT_CASTLE = "7k/8/8/8/8/8/1R6/R3K3 w - -"
SIZE = 1 << 16


def length(native, table, fen, aim, is_self=False, restrictions=UNRESTRICTED):
    start = native.Position.of(fen)
    game = native.Game(table, start, aim, is_self, **asdict(restrictions), poll=lambda: None)
    return game.length(start, 2)


def test_a_mate_is_not_taken_for_a_stalemate_with_other_castling_rights(native):
    table = native.Table(SIZE)
    assert length(native, table, MAY_CASTLE, native.Aim.MATE) == 2
    assert length(native, table, MAY_NOT_CASTLE, native.Aim.MATE) == 2
    assert length(native, table, MAY_CASTLE, native.Aim.STALEMATE) == 0


def test_no_kind_of_forced_play_disturbs_another(native):
    questions = product([MAY_CASTLE, MAY_NOT_CASTLE], native.Aim, [False, True])
    for first, second in permutations(questions, 2):
        table = native.Table(SIZE)
        length(native, table, *first)
        alone = length(native, native.Table(SIZE), *second)
        assert length(native, table, *second) == alone, (first, second)


def test_a_restricted_mate_does_not_disturb_help_play(native):
    table, start = native.Table(SIZE), native.Position.of(MAY_NOT_CASTLE)
    for flights in range(9):
        limits = Restrictions(flights=flights, defences=0)
        assert length(native, table, MAY_NOT_CASTLE, native.Aim.MATE, restrictions=limits) == 0
    search = native.Help(table, True, native.Aim.MATE, True, lambda: None)
    assert any(search.solutions(start, move, 3, 1) for move in start.moves())


def test_a_new_table_leaves_its_memory_untouched(native):
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    native.Table(1 << 30)
    # Clearing it would take 512 page faults, even with pages of 2 MB.
    assert resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before < 256
