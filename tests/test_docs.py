"""The examples in the README and the manual do what they say."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = {
    page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
COMMANDS = sorted(
    example
    for text in PAGES.values()
    for example in re.findall(r"^\$ satranj (.*)\n((?:[^$`].*\n)*)", text, re.M)
)


def timeless(text):
    return re.sub(r'"seconds": [\d.]+|[\d.]+ s\b', "", text)


@pytest.fixture(autouse=True)
def scratch_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_a_command_prints_the_lines_shown(run, command, shown):
    _, out, _ = run(*shlex.split(command))
    assert shown
    # Looking in an iterator consumes it, so the lines must come whole and in their order.
    printed = iter(timeless(out).splitlines())
    for line in timeless(shown).splitlines():
        assert line in printed, out


@pytest.mark.parametrize("name", sorted(name for name, text in PAGES.items() if ">>>" in text))
def test_python_examples(name):
    examples = doctest.DocTestParser().get_doctest(PAGES[name], {}, name, name, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_the_readmes_first_command(run):
    command = re.search(r"\.venv/bin/satranj (.*)", PAGES["README.md"])[1]
    shown = re.search(r"```text\n(.*?)```", PAGES["README.md"], re.S)[1]
    code, out, _ = run(*shlex.split(command))
    assert code == 0
    lines = timeless(shown).splitlines()
    assert timeless(out).splitlines()[-len(lines) :] == lines
