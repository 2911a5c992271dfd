"""Units of work on a Dask cluster. The run itself stays here, and only it touches the run's folder."""

from __future__ import annotations

import contextlib
import pickle
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from importlib import metadata
from typing import Any, TypeVar

from iseldiff.oracles.errors import InputError

T = TypeVar("T")

SECONDS_TO_CONNECT, SECONDS_FOR_A_WORKER = 10, 60
COUNT_EVERY = 2.0  # seconds; workers come and go

_ONE_AT_A_TIME = threading.Lock()  # the solver is not safe in threads, and a unit holds the interpreter lock anyway


class ClusterPool:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--cluster needs Dask: pip install distributed") from None
        self._address, self._killed = address, distributed.KilledWorker
        self._running: set[Any] = set()  # Dask drops the work of a future that nobody holds
        try:
            distributed.comm.resolve_address(address)  # the client would hang on one that is malformed
            self._client = distributed.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"--cluster {address}: cannot reach a Dask scheduler: {error}") from None
        try:
            self.size, self._counted = self._check_workers(), time.monotonic()
        except BaseException:
            self.close()
            raise

    def _check_workers(self) -> int:
        try:
            self._client.wait_for_workers(1, SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise InputError(f"--cluster {self._address}: no worker joined in {SECONDS_FOR_A_WORKER} s") from None
        ours = metadata.version("iseldiff")
        versions = self._client.run(metadata.version, "iseldiff", on_error="return")
        if others := [worker for worker, version in versions.items() if version != ours]:
            raise InputError(f"--cluster {self._address}: the worker {others[0]} does not have iseldiff {ours}")
        return len(versions)

    @property
    def capacity(self) -> int:
        if time.monotonic() - self._counted > COUNT_EVERY and self._client.status == "running":
            with contextlib.suppress(OSError):  # the units under way will tell
                self.size = len(self._client.nthreads())
            self._counted = time.monotonic()
        return 2 * max(self.size, 1)

    def submit(self, work: Callable[[], T]) -> Future[T]:
        if self._client.status != "running":
            raise self._lost()
        future: Future[T] = Future()
        # As bytes, because Dask would look for tasks of its own inside our tuples.
        remote = self._client.submit(_run, pickle.dumps(work), pure=False)
        self._running.add(remote)
        remote.add_done_callback(partial(self._deliver, future))
        return future

    def _deliver(self, future: Future[Any], remote: Any) -> None:
        try:
            future.set_result(pickle.loads(remote.result()))
        except self._killed as error:
            future.set_exception(BrokenExecutor(str(error)))
        except BaseException as error:
            future.set_exception(error if remote.status == "error" else self._lost())
        self._running.discard(remote)

    def _lost(self) -> InputError:
        return InputError(f"--cluster {self._address}: the scheduler is gone; what was found so far is saved")

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._client.close(timeout=2)


def _run(work: bytes) -> bytes:
    with _ONE_AT_A_TIME:
        return pickle.dumps(pickle.loads(work)())
