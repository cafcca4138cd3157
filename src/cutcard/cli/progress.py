"""The progress bar of long work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yield a function to call with the share done. Only a terminal's standard error shows it."""
    console = Console(stderr=True, markup=False)
    if not console.file.isatty():
        yield lambda share: None
        return

    from rich.progress import Progress, TextColumn

    columns = (*Progress.get_default_columns(), TextColumn("Ctrl-C stops early", style="dim"))
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=1)

    def advance(share: float) -> None:
        bar.update(task, completed=share)
        bar.start()  # Not sooner, so that a notice of compiling is not drawn over.

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
