"""The cache of compiled kernels, tried in fresh processes on a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cutcard

# The answer comes from three files, and Numba by itself would watch only the last.
SOURCES = {
    "game/toy_constant.py": "BASE = 10\n",
    "exact/toy_callee.py": """
from cutcard._compiled import kernel
from cutcard.game.toy_constant import BASE

@kernel
def callee(x):
    return BASE + 2 * x
""",
    "exact/toy_caller.py": """
from cutcard._compiled import kernel
from cutcard.exact.toy_callee import callee

@kernel
def caller(x):
    return callee(x)
""",
}
CALL = """
from cutcard.exact.toy_caller import caller
print(caller(1), "loaded" if caller.stats.cache_hits else "compiled")
"""


@pytest.fixture
def package(tmp_path):
    copy = tmp_path / "install" / "cutcard"
    shutil.copytree(
        Path(cutcard.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__")
    )
    for name, source in SOURCES.items():
        (copy / name).write_text(source)
    return copy


def call(package, home, cache=""):
    """What a new process answers, and whether it compiled the kernel or loaded it."""
    inherited = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    environment = inherited | {
        "PYTHONPATH": str(package.parent),
        "PYTHONDONTWRITEBYTECODE": "1",
        "HOME": str(home),
        "XDG_CACHE_HOME": str(home / "cache"),
        "CUTCARD_CACHE_DIR": str(cache),
    }
    done = subprocess.run(
        [sys.executable, "-c", CALL], env=environment, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def edit(path, old, new):
    """Change a file but not its size or date, as an installer might."""
    before = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def forbid_writing_beside_the_source(package):
    """Put a file where a cache folder would go: unlike permissions, that stops root too."""
    (package / "exact" / "__pycache__").touch()


def test_the_cache_is_reused_until_any_source_changes(package, tmp_path):
    home, cache = tmp_path / "home", tmp_path / "cache"
    assert call(package, home, cache) == "12 compiled"
    assert call(package, home, cache) == "12 loaded"
    edit(package / "exact/toy_callee.py", "2 * x", "3 * x")
    assert call(package, home, cache) == "13 compiled"
    edit(package / "game/toy_constant.py", "10", "20")
    assert call(package, home, cache) == "23 compiled"
    assert list(cache.rglob("*.nbi")) == list(tmp_path.rglob("*.nbi"))


@pytest.mark.skipif(sys.platform == "win32", reason="HOME does not move the user's cache there")
def test_a_read_only_install_caches_in_the_users_folder(package, tmp_path):
    forbid_writing_beside_the_source(package)
    home = tmp_path / "home"
    assert call(package, home) == "12 compiled"
    assert call(package, home) == "12 loaded"
    assert list(home.rglob("*.nbi"))


def test_kernels_run_with_nowhere_to_write(package, tmp_path):
    forbid_writing_beside_the_source(package)
    not_a_folder = tmp_path / "file"
    not_a_folder.touch()
    assert call(package, not_a_folder, not_a_folder / "cache") == "12 compiled"
    assert not list(tmp_path.rglob("*.nbi"))
