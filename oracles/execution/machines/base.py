"""What the description of a target consists of."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from iseldiff.model.address_space import ARENA_SIZE, ARENAS, BUFFER_SIZE, BUFFERS, OUTSIDE_FUNCTIONS
from iseldiff.oracles.execution import address_space as at

ILLEGAL = "SIGILL"  # an instruction that no CPU has
NOT_KNOWN_HERE = "SIGILL "  # one that another CPU may have

_REGIONS = {
    edge >> 32: (start, size)
    for start, size in (
        (at.CONTROL, at.CODE + at.CODE_SIZE - at.CONTROL),
        (at.LOW_CODE, at.CODE_SIZE),
        (at.STACK, at.STACK_SIZE),
        (at.QUEUE, at.QUEUE_SIZE),
        *((each, BUFFER_SIZE) for each in BUFFERS),
        *((each, ARENA_SIZE) for each in ARENAS),
    )
    for edge in (start, start + size - 1)
}


def is_for_code(address: int) -> bool:
    """Whether its region is."""
    return _REGIONS.get(address >> 32, (0, 0))[0] in (at.CONTROL, at.LOW_CODE)


class Trapped(Exception):
    """The code faulted."""


class Relocation(NamedTuple):
    """The base of an image is also its global offset table and its thread pointer."""

    name: str
    size: int  # bytes
    field: Callable[[int, int, int], int]  # the bits to add, from the target's address, the place's own, and the base
    slot: Callable[[int, int], tuple[int, ...]] | None = None  # from the symbol and the base: words that it leads to


class Cpu(ABC):
    """Runs code, in the worker. Python reaches its memory directly."""

    def __init__(self, on_call: Callable[[], None]) -> None:
        """The gate calls `on_call`, which must not raise anything."""
        self.on_call = on_call
        self._mapped: dict[int, memoryview] = {}

    def view(self, address: int, size: int) -> memoryview:
        """Each region is mapped when Python first touches it. No two share the upper half of an address."""
        start, length = _REGIONS.get(address >> 32, (0, 0))
        if not 0 <= address - start <= length - size:
            raise Trapped("SIGSEGV")
        if start not in self._mapped:
            self._mapped[start] = self.map(start, length, executable=is_for_code(start))
        return self._mapped[start][address - start : address - start + size]

    def write(self, address: int, data: bytes) -> None:
        self.view(address, len(data))[:] = data

    def set_word(self, address: int, number: int) -> None:
        self.write(address, number.to_bytes(8, "little"))

    def load(self, base: int, code: bytes, stubs: Sequence[int]) -> None:
        self.write(base, code)
        for address in (*stubs, *OUTSIDE_FUNCTIONS):
            self.write(address, self.stub)

    def set_vscale(self, vscale: int) -> None:  # noqa: B027
        """The length of scalable vectors, if it has any. 0 switches them off."""

    stub: bytes  # notes its own address in the gate's register file, and goes to the gate

    @abstractmethod
    def map(self, start: int, size: int, executable: bool) -> memoryview: ...

    @abstractmethod
    def run(self) -> None:
        """Run the trampoline, on each frame in the queue. Raises `Trapped`, unless a trap ends the process."""


class SelfTest(NamedTuple):
    """Code without arguments, and the integer that it must return."""

    code: bytes
    vscale: int
    result: int


class Spare(NamedTuple):
    """A second emulator, for what the first lacks or seems to get wrong. It is used if it passes its probes."""

    program: str  # looked for on the path
    start: Callable[[Callable[[], None]], Cpu]
    probes: Sequence[SelfTest]


class Machine(NamedTuple):
    target: str
    relocations: Mapping[int, Relocation]  # by their numbers in the psABI
    start: Callable[[Callable[[], None]], Cpu]
    obstacle: Callable[[str, Sequence[str]], str]  # from a CPU and its features: why its code cannot run here
    may_lack_instructions: Callable[[str, Sequence[str]], bool]  # from the same: whether it may, for all that
    vector_bits: Callable[[], int] = lambda: 128  # so wide are the registers that can be filled with junk
    has_scalable_vectors: bool = False  # if so, in all code that may lack instructions
    needs_low_addresses: bool = False  # in code that is not position-independent
    spare: Spare | None = None
    lacked_instruction: Callable[[bytes], str] = lambda _: ""  # from a function's code: why it cannot run here
