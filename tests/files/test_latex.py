import subprocess

from positions import MORPHY

NAME = r"A; B \input{x} 50% #1 $ ~ ^ _ & Müller Ślązak Јаневски 李"
COLLECTION = f"""\
---
algebraic: {{white: [Kc8, Ra1, Pb6], black: [Ka8, Bb8, Pa7, Pb7]}}
stipulation: '#2'
authors: ['{NAME}', 'Morphy, Paul']
source: New York Clipper
twins: {{b: Move a1 a2}}
---
algebraic: {{white: [Kd2, Pd7], black: [Ka5, Sb6, Pb2, Pa6, Pa4]}}
stipulation: h#2
intended-solutions: 2.1.1.1
solution: 1.b1=R d8=S 2.Rb5 Sc6#
"""


def test_diagrams_with_twins_and_solutions_compile(run, tmp_path, program):
    (source := tmp_path / "a.olv").write_text(COLLECTION, "utf-8")
    target = tmp_path / "a.tex"
    assert run("convert", source, target)[0] == 0
    text = target.read_text("utf-8")
    assert r"\pieces{wKc8, wTa1, wBb6, sKa8, sLb8, sBa7, sBb7}" in text
    assert r"\twins{b) wRa1\ra{}a2}" in text
    assert r"\solution{1.b1=R d8=S 2.Rb5 Sc6\#}" in text
    assert r"\newline b) " in text
    assert r"\input{x}" not in text
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-500:]


def test_a_solving_contest_gets_no_solutions(run, tmp_path):
    (source := tmp_path / "a.olv").write_text(COLLECTION, "utf-8")
    out = run("convert", source, "-", "--to", "latex", "--no-solutions")[1]
    assert (out.count("begin{diagram}"), "\\solution" in out) == (2, False)


def test_a_wrong_or_unread_solution_is_printed_with_a_warning(run, tmp_path):
    rows = (f"{MORPHY},#2,{solution}\n" for solution in ("1.Ra6!", "1.Ra5!", "see page 12"))
    (source := tmp_path / "a.csv").write_text("fen,stipulation,solution\n" + "".join(rows))
    _, out, err = run("convert", source, "-", "--to", "latex")
    assert r"\solution{1.Ra5!}" in out
    wrong, unread = err.splitlines()
    assert "entry 2 is cooked: intended key fails: 1.Ra5?" in wrong
    assert "entry 3 is not understood" in unread


def test_solve_writes_what_it_found(run, tmp_path):
    run("solve", MORPHY, "#2", "-o", target := tmp_path / "a.tex")
    assert "1.Ra6! zz 1...bxa6 2.b7" in target.read_text("utf-8")
