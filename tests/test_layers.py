"""Rules of the layout that the import linter cannot state."""

import ast
import re
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import satranj
from satranj.families import MODULES, family_named

ROOT = Path(satranj.__file__).parent


def name_of(path):
    return ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__")


TREES = {name_of(path): ast.parse(path.read_text("utf-8")) for path in ROOT.rglob("*.py")}


def imports_of(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield inner if (inner := f"{node.module}.{alias.name}") in TREES else node.module


def type_tests_in(tree):
    """The names that `isinstance` and class patterns test for."""
    for node in ast.walk(tree):
        if isinstance(node, ast.MatchClass):
            yield ast.unparse(node.cls)
        elif isinstance(node, ast.Call) and ast.unparse(node.func) in ("isinstance", "issubclass"):
            yield from re.findall(r"\w+", ast.unparse(node.args[1]))


def test_there_is_no_circle_of_imports_even_inside_functions():
    graph = {name: set(imports_of(tree)) - {name} for name, tree in TREES.items()}
    del graph["satranj"]
    assert set(TopologicalSorter(graph).static_order()) >= graph.keys()


def test_only_the_families_ask_what_kind_a_problem_is():
    kinds = {base.__name__ for name in MODULES for base in family_named(name).problem_type.__mro__}
    asking = {name for name, tree in TREES.items() if kinds.intersection(type_tests_in(tree))}
    assert asking == {"satranj.families"}


def test_only_the_table_of_families_imports_by_name():
    calling = {name for name, tree in TREES.items() if "import_module" in ast.unparse(tree)}
    assert calling == {"satranj.families"}
    assert all(import_module(module).FAMILY for module in MODULES.values())
