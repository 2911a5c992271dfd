"""Progress on standard error: one live line on a terminal, and a plain line now and then elsewhere."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from iseldiff.fuzz.markup import printable

PLAIN_EVERY = 10.0  # seconds

Show = Callable[[float, str], None]  # from the share that is done, and a line of figures


def note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


@contextmanager
def progress() -> Iterator[Show]:
    if not sys.stderr.isatty():
        started = last = time.monotonic()

        def plain(done: float, figures: str) -> None:
            nonlocal last
            if (now := time.monotonic()) - last >= max(PLAIN_EVERY, (now - started) / 20):
                last = now
                note(f"[{min(done, 1):4.0%}] {figures}")

        yield plain
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (BarColumn(20), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("starting", total=1)
        yield lambda done, figures: bar.update(task, completed=min(done, 0.999), description=figures)
