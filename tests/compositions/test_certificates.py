"""Certificates of forced play: every verdict is certified, and no advice can hide a key."""

import json
import random
import shutil
from itertools import product

import chess
import pytest

from positions import LOYD, cramped, mating_attack, random_position, random_problem
from satranj import CheckError, Composition, InputError, check, solve
from satranj.families.chess import forced_play
from satranj.families.chess.adviser import Adviser
from satranj.families.chess.claims import ENCODINGS
from satranj.families.chess.counterplay import Counterplay, Replayed, possible_checks
from satranj.models.findings import Key
from satranj.models.mate import UNRESTRICTED
from satranj.models.play import Node
from satranj.models.stipulation import DIRECTMATE, Ending
from satranj.parallel.resources import ignore
from satranj.search.chess import defender, reference
from satranj.solvers.sat import SatSolver

STALEMATE, SELFMATE, SELFSTALEMATE = Ending(False), Ending(True, True), Ending(False, True)
WON_IN_ONE = {
    DIRECTMATE: "k7/8/1K6/8/8/8/8/7R w - -",
    STALEMATE: "k7/8/K7/8/8/8/8/7R w - -",
    SELFMATE: "K1kr4/P7/P7/Qn6/8/8/8/8 w - -",
    SELFSTALEMATE: "8/8/8/8/Qn6/p2b4/8/K1k5 w - -",
}
# 1.Qc6+ Nc7+ 2.Qxc7+ Kxc7 mate.
SELFMATE_IN_TWO = "K1kr4/P7/P7/1n6/8/8/8/7Q w - -"
STALEMATE_IN_THREE = "k7/8/8/1K6/8/8/8/7R w - -"
TABLE_BYTES = 1 << 20


def certified(problem, folder, **options):
    answer = solve(problem, proof=folder, threads=1, **options)
    (verified,) = check(folder)
    assert (verified.verdict, verified.claim) == (answer.verdict, answer.claim)
    assert "proof-checked" in verified.evidence
    return verified


@pytest.mark.parametrize(
    ("fen", "stipulation", "claim"),
    [
        (STALEMATE_IN_THREE, "=3", "it is sound: 1.Ka6 stalemates in 3 against every defence, and"),
        (STALEMATE_IN_THREE, "=2", "it is unsolvable: there is no stalemate in 2"),
        ("1k1K4/3R4/3P4/2P5/8/8/8/8 w - -", "=2", "it is cooked"),
        (SELFMATE_IN_TWO, "s#2", "it is sound: 1.Qc6+ selfmates in 2"),
        (SELFMATE_IN_TWO, "s#1", "it is unsolvable: there is no selfmate in 1"),
        (WON_IN_ONE[SELFMATE], "s#2", "it is short"),
        (
            "8/5k2/4p3/8/3Q4/pq6/8/K2b4 w - -",
            "s=2",
            "it is cooked: 1.Qf6+, 1.Qg7+ each selfstalemates",
        ),
        # Neither side gains by mating too soon, or by having no move at the start.
        (WON_IN_ONE[DIRECTMATE], "s#2", "it is unsolvable"),
        ("k7/2Q5/8/8/8/8/8/K7 b - -", "s=1", "it is unsolvable"),
    ],
)
def test_a_verdict(tmp_path, fen, stipulation, claim):
    assert certified(Composition(fen, stipulation), tmp_path).claim.startswith(claim)


def test_without_the_kernel(tmp_path, monkeypatch, forked):
    for module in (defender, forced_play):
        monkeypatch.setattr(module, "has_kernel", lambda: False)
    assert certified(Composition(SELFMATE_IN_TWO, "s#2"), tmp_path, engine="search").keys == (
        "h1c6",
    )


def test_the_side_that_gets_mated_has_no_certificate(tmp_path):
    with pytest.raises(InputError, match="has no certificate"):
        solve(Composition("k7/8/1K6/8/8/8/8/7R b - -", "#-1"), proof=tmp_path)


def test_an_engine_that_hides_a_key_gets_no_certificate(tmp_path, monkeypatch, forked):
    honest = forced_play.ForcedPlay.findings

    def without_a_key(*arguments):
        found = honest(*arguments)
        next(each for each in found if isinstance(each, Key))
        return (each for each in found if isinstance(each, Key))

    monkeypatch.setattr(forced_play.ForcedPlay, "findings", without_a_key)
    for problem in (Composition(STALEMATE_IN_THREE, "=3"), Composition(SELFMATE_IN_TWO, "s#2")):
        with pytest.raises(CheckError, match="the engines disagree"):
            solve(problem, proof=tmp_path / "proof")
    assert not list(tmp_path.iterdir())


@pytest.fixture(scope="module")
def selfmate(tmp_path_factory):
    solve(
        Composition(SELFMATE_IN_TWO, "s#2"), proof=(folder := tmp_path_factory.mktemp("selfmate"))
    )
    return folder


def deny_the_key(manifest):
    for field in ("keys", "strategies", "mate_in"):
        del manifest[field]
    manifest.update(status="impossible", verdict="unsolvable", count=0)
    manifest["parts"] = {"none": manifest["parts"]["no-other"]}
    manifest["parts"]["none"][0]["branches"]["h1c6"] = "b5c7"


def branch(move, defence):
    return lambda manifest: manifest["parts"]["no-other"][0]["branches"].update({move: defence})


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (deny_the_key, "wins in"),
        (branch("h1h2", "pass"), "need not threaten"),
        (branch("h1h2", "b5b4"), "b5b4 is illegal"),
        (lambda m: m["parts"]["no-other"][0]["branches"].popitem(), "is not the formula"),
        (lambda m: m["parts"].pop("no-shorter"), "part no-shorter: it is missing"),
        (lambda m: m.update(verdict="cooked"), "do not bear out"),
        (lambda m: m["problem"].update(stipulation="s=2"), "has no answer"),
        (lambda m: m["problem"].update(stipulation="=2"), "does not stalemate"),
        (lambda m: m["problem"].update(stipulation="s#3"), "do not bear out"),
    ],
)
def test_a_changed_manifest(selfmate, tmp_path, change, fault):
    path = shutil.copytree(selfmate, tmp_path / "proof") / "certificate.json"
    change(manifest := json.loads(path.read_text()))
    path.write_text(json.dumps(manifest))
    with pytest.raises(CheckError, match=fault):
        check(path.parent)


def is_refuted(no_win, root, ask):
    waiting = [no_win("none", root)]
    for claim in waiting:
        try:
            formula, assumed, _ = claim.build(ask)
        except CheckError:
            return False
        with SatSolver(formula, "cadical195") as solver:
            if solver.solve():
                return False
        waiting += assumed
    return True


def replays(node, ask):
    try:
        Counterplay().refute(node._replace(board=node.board.copy()), ask)
    except CheckError:
        return False
    return True


def lying(chance):
    """Honest about the moves that fail. To one that wins it names any legal defence, or a pass."""
    search = defender.Defender(TABLE_BYTES, 3)

    def advise(subject):
        node = subject.node if isinstance(subject, Replayed) else subject
        found = search.failures(node, lists_all=False)
        branches = {move: holding[0] for move, holding in found.defences.items()}
        branches |= dict.fromkeys(found.harmless, "pass")
        grafts = []
        for move in found.wins:
            after = reference.after(node.board, chess.Move.from_uci(move))
            defences = [each.uci() for each in after.legal_moves]
            if node.restrictions.threat and not after.is_check() and chance.random() < 0.5:
                branches[move] = "pass"
            elif defences and subject is node and chance.random() < 0.5:
                grafts.append(chance.choice(defences))
            elif defences:
                branches[move] = chance.choice(defences)
        return {"branches": branches, "grafts": grafts, "stalemate": True}

    return advise


def changed(chance, board):
    """With one man more, one less, or one moved."""
    while True:
        other, square = board.copy(), chance.randrange(64)
        man = chess.Piece.from_symbol(chance.choice("QRBNPPqrbnpp"))
        if chance.random() < 0.7:
            man = other.remove_piece_at(chance.choice(list(board.piece_map())))
        other.set_piece_at(square, man if chance.random() < 0.7 else None)
        if other.is_valid():
            return other


def random_nodes(native, chance, ending, lengths):
    """For each length, one with keys and one without. Keys are rare, so stay near the last."""
    aim = native.Aim.MATE if ending.mates else native.Aim.STALEMATE
    board, table = chess.Board(WON_IN_ONE[ending]), native.Table(TABLE_BYTES)
    for moves, wants_keys in product(lengths, (True, False)):
        while True:
            position = native.Position.of((near := changed(chance, board)).fen())
            game = native.Game(table, position, aim, ending.is_self, None, 0, False, None, ignore)
            if bool(keys := game.winning_moves(position, moves)) == wants_keys:
                break
        board = near if keys else board
        yield Node(near, moves, UNRESTRICTED, ending, keys=keys)


@pytest.mark.parametrize("ending", WON_IN_ONE, ids=str)
def test_exactly_the_true_claims_are_refuted(native, ending):
    chance = random.Random(0)
    for node in random_nodes(native, chance, ending, (1, 1, 2, 2, 2, 3)):
        assert replays(node._replace(keys=()), lying(chance)) == (not node.keys), node
        # Version 1 is slow, and meets stalemates and selfmates only in an old journal.
        for no_win in ENCODINGS.history[0 if node.moves == 1 else -1 :]:
            assert is_refuted(no_win, node, Adviser(TABLE_BYTES)), node
            if node.keys:
                assert not is_refuted(no_win, node._replace(keys=node.keys[1:]), lying(chance))


def test_a_replay_keeps_to_the_restrictions(native):
    chance, outcomes = random.Random(0), set()
    for _ in range(40):
        problem = random_problem(chance, 2)
        node = Node(problem.start(), 2, problem.restrictions, DIRECTMATE)
        has_key = bool(solve(problem, engine="search", threads=1).keys)
        assert replays(node, lying(chance)) != has_key, problem
        outcomes.add(has_key)
    assert outcomes == {True, False}


def test_a_defence_that_ends_a_selfmate_refutes_nothing():
    root = Node(chess.Board(WON_IN_ONE[SELFMATE]), 2, UNRESTRICTED, SELFMATE)
    with pytest.raises(CheckError, match="c8c7 is no defence to a5c7: it gives mate"):
        ENCODINGS.at(None)("none", root).build(lambda _: {"branches": {"a5c7": "c8c7"}})


@pytest.mark.parametrize(
    ("without", "with_a_mate"),
    [
        ("8/8/8/8/8/8/R7/R3K2k w - -", "8/8/8/8/8/8/R7/R3K2k w Q -"),
        (
            "8/3pN2P/4p2r/2q5/RPp3P1/p1b1BRPk/K2n4/5rQ1 b - -",
            "8/3pN2P/4p2r/2q5/RPp3P1/p1b1BRPk/K2n4/5rQ1 b - b3",
        ),
    ],
    ids=["castling", "en passant"],
)
def test_a_right_makes_another_position(without, with_a_mate):
    counterplay = Counterplay()
    counterplay.refute(Node(chess.Board(without), 1, UNRESTRICTED, DIRECTMATE), ignore)
    with pytest.raises(CheckError, match="wins in"):
        counterplay.refute(Node(chess.Board(with_a_mate), 1, UNRESTRICTED, DIRECTMATE), ignore)


def test_a_position_is_replayed_again_with_more_moves():
    counterplay, node = Counterplay(), Node(chess.Board(LOYD), 2, UNRESTRICTED, DIRECTMATE)
    counterplay.refute(node, lying(random.Random(0)))
    with pytest.raises(CheckError):
        counterplay.refute(node._replace(moves=3), lying(random.Random(0)))


def test_no_check_is_overlooked():
    chance, kinds = random.Random(0), set()
    for _ in range(1000):
        board = chance.choice((random_position, mating_attack, cramped))(chance)
        checks = set(filter(board.gives_check, board.legal_moves))
        assert checks <= set(possible_checks(board)), board.fen()
        kinds |= {(board.is_castling(m), board.is_en_passant(m), bool(m.promotion)) for m in checks}
    assert len(kinds) == 4
