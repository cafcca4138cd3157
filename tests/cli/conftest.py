import json
import shlex
from typing import NamedTuple

import pytest

from cutcard.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command line in an empty folder, with its output piped."""
    monkeypatch.chdir(tmp_path)
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    return lambda line: Outcome(main(shlex.split(line)), *capsys.readouterr())


@pytest.fixture
def text(run):
    """What a command line that succeeds prints, with its spacing evened out."""

    def printed(line):
        status, out, err = run(line)
        assert status == 0, err
        assert all(len(row) <= 80 for row in out.splitlines())
        return " ".join(out.split())

    return printed


@pytest.fixture
def answer(run):
    """The JSON that a command line prints."""

    def parsed(line):
        status, out, err = run(f"{line} --json")
        assert status == 0, err
        return json.loads(out)

    return parsed
