"""Every example in the manual runs as shown. CONTRIBUTING.md explains the marks on blocks."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from support.manual import PAGES, ROOT, tokens

from cutcard import Rules, analyze
from cutcard.cli import main

pytestmark = pytest.mark.release

LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    fences = (token for token in tokens(page) if token.type == "fence")
    return [fence for fence in fences if not re.fullmatch(r"text|\w+ not-run", fence.info)]


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_the_examples(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    analyze(Rules()).chart.changed("hard 12", "2", "S").write("mine.csv")  # the reader's own chart
    names = {}
    for block in blocks(page):
        match block.info.split():
            case [_, file]:
                Path(file).write_text(block.content, "utf-8")
            case ["python"]:
                run_python(block.content, names, page)
            case ["sh"]:
                for line in block.content.replace("\\\n", " ").splitlines():
                    run_command(line, capsys)
            case ["console"]:
                for example in re.split(r"(?m)^\$ ", block.content.replace("\\\n", " "))[1:]:
                    line, _, shown = example.partition("\n")
                    printed = run_command(line, capsys)
                    assert doctest.OutputChecker().check_output(shown or "...", printed, LOOSELY), (
                        printed
                    )
            case _:
                pytest.fail(f"Line {block.map[0] + 1} has a block that is neither run nor marked.")


def run_python(code, names, page):
    if not code.startswith(">>>"):
        exec(code, names)
        return
    test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
    doctest.DebugRunner(optionflags=LOOSELY).run(test, clear_globs=False)
    names |= test.globs


def run_command(line, capsys):
    program, *args = shlex.split(line, comments=True)
    capsys.readouterr()
    assert program == "cutcard", line
    assert main(args) == 0, f"{line}\n{capsys.readouterr().err}"
    return capsys.readouterr().out
