"""The worker's side of a pool."""

from __future__ import annotations

import gc
import pickle
import traceback

from iseldiff.fuzz import GC_THRESHOLD
from iseldiff.oracles.errors import InputError, InternalError, MachineError

gc.set_threshold(GC_THRESHOLD)


def handle(work: bytes) -> object:
    """The result, or the error to raise in its place."""
    try:
        return pickle.loads(work)()
    except (InputError, MachineError, MemoryError) as error:
        return error
    except Exception:
        return InternalError(traceback.format_exc())
