"""Shell completion, and consoles without Unicode."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cutcard.cli import main

# What bash does when Tab is pressed at the end of each line.
COMPLETING = """
cutcard --install-completion >/dev/null
source ~/.bashrc
for line in "cutcard si" "cutcard plan --ba"; do
    read -ra COMP_WORDS <<< "$line"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    $(complete -p cutcard | grep -o '_cutcard[a-z_]*') cutcard
    echo "${COMPREPLY[*]}"
done
"""


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="It needs bash")
def test_bash_completes_commands_and_flags(tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    environment = {"HOME": str(tmp_path), "PATH": path}
    done = subprocess.run(
        ["bash", "-c", COMPLETING], env=environment, capture_output=True, text=True, check=True
    )
    commands, flags = (set(line.split()) for line in done.stdout.splitlines())
    assert commands == {"simulate", "sidebet"}
    assert flags == {"--bankroll", "--back-count"}


@pytest.mark.parametrize(("encoding", "sign"), [("cp1252", "% ± 0"), ("ascii", "%+/-0")])
def test_a_console_without_unicode_gets_spellings(monkeypatch, encoding, sign):
    console = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    monkeypatch.setattr(sys, "stderr", console)
    monkeypatch.delenv("COLUMNS", raising=False)
    for line, status in [
        ("plan --bankroll 10k --bets 0:10,2:100 --top 0 --rounds 500k --seed 1", 0),
        ("study naive_50 mimic_dealer --shuffles 100", 0),
        ("plan --help", 0),
        ("hand T6 ♠", 2),
    ]:
        assert main(line.split()) == status
    printed = console.buffer.getvalue().decode(encoding)
    assert sign in printed
    assert "Win = sum share" in printed
    assert max(map(len, printed.partition("Error:")[0].splitlines())) <= 80
