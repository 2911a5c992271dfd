"""What iseldiff asks of its own llvmlite, whichever LLVM is under test.

Each question gets a short-lived process. To load LLVM would cost the one that asks 50 MB, and slow all its forks.
"""

from __future__ import annotations

import sys
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from iseldiff.oracles.errors import MachineError
from iseldiff.oracles.worker import Worker
from iseldiff.oracles.worker.deaths import ending

_SCRIPT = Path(__file__).with_name("own_script.py")
_SECONDS = 30


class Host(NamedTuple):
    name: str
    features: dict[str, bool]


@cache
def host_cpu() -> Host:
    return Host(*_ask("host_cpu"))


def assemble(triple: str, source: str) -> bytes:
    """An object file for the host."""
    return bytes(_ask("assemble", triple, source))


def declare_intrinsics(prefixes: tuple[str, ...], widths: tuple[int, ...]) -> str:
    """A module that declares those whose names begin so, overloaded on `<N x iN>` for each width in turn.

    Empty if the library has been stripped.
    """
    return str(_ask("declare_intrinsics", prefixes, widths))


def _ask(*request: object) -> Any:
    with closing(Worker(sys.executable, _SCRIPT, "iseldiff's own LLVM")) as worker:
        reply = worker.ask(request, _SECONDS)
    if reply.status is not None:
        raise MachineError(f"{worker.name} died: {ending(reply.status, reply.log)}")
    return reply.value
