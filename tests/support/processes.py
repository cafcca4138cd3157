"""cutcard's command line in a process of its own."""

import subprocess
import sys
import time
from contextlib import contextmanager


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)


@contextmanager
def cutcard_process(*args, **options):
    command = [sys.executable, "-m", "cutcard", *map(str, args)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def ending(process):
    """The exit status, standard output and standard error of a process, once it ends."""
    out, err = process.communicate(timeout=120)
    assert "Traceback" not in err
    return process.returncode, out, err
