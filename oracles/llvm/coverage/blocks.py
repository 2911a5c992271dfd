"""The map of one build's basic blocks. A block is known by its address in the file."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import pickle
import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, chain
from pathlib import Path

from elftools.elf.elffile import ELFFile

from iseldiff.oracles.cache import cache_folder
from iseldiff.oracles.elf import SymbolTable
from iseldiff.oracles.llvm.coverage.functions import LlvmFunction, code_generator
from iseldiff.oracles.llvm.coverage.traps import stamp_of

# Breakpoints on these two tell which function of a module LLVM is working on. Each takes it as an argument: the
# first before every series of passes, and the second once.
_NEXT_FUNCTION = "_ZN4llvm13FPPassManager13runOnFunctionERNS_8FunctionE"
_NEW_MACHINE_FUNCTION = re.compile(r"_ZN4llvm15MachineFunctionC[12]ERNS_8FunctionE")
_SOME_OPCODE = {"x86_64": b"MOVZX32rr8\0", "aarch64": b"UMADDLrrr\0"}
_NAMES = re.compile(rb"\w*(?:\0\w+)*")
_EXECUTABLE = 1


@dataclass
class BlockMap:
    binary: str
    stamp: tuple[int, ...]  # of that file
    first_address: int  # of its first byte, relative to where it is loaded
    code_offset: int  # from an address in its code to the place in the file
    markers: tuple[int, int, int, int]  # the first two instructions of each of the functions above
    functions: list[LlvmFunction]
    blocks: Sequence[int]
    opcodes: dict[str, list[str]]  # by target
    _targets: Sequence[int]
    _first_target: Sequence[int]

    @cached_property
    def identity(self) -> str:
        """The same for the same build on any machine."""
        return hashlib.sha256(array("I", self.blocks)).hexdigest()[:12]

    @property
    def is_stripped(self) -> bool:
        """Whether most functions are known only by their addresses. Any build has a few."""
        return 2 * sum(each.name == hex(each.start) for each in self.functions) > len(self.functions)

    def function_of(self, block: int) -> LlvmFunction:
        return self.functions[bisect_right(self._function_starts, block) - 1]

    def blocks_of(self, function: LlvmFunction) -> Sequence[int]:
        first, end = (bisect_left(self.blocks, each) for each in (function.start, function.start + function.size))
        return self.blocks[first:end]

    def successors(self, block: int) -> Sequence[int]:
        """With the functions that it calls directly."""
        index = bisect_left(self.blocks, block)
        return self._targets[self._first_target[index] : self._first_target[index + 1]]

    def edges(self) -> Iterable[tuple[int, int]]:
        spans = zip(self.blocks, self._first_target, self._first_target[1:])
        return ((block, target) for block, first, end in spans for target in self._targets[first:end])

    @cached_property
    def _function_starts(self) -> list[int]:
        return [each.start for each in self.functions]


def map_of(binaries: Iterable[str]) -> BlockMap | None:
    """Of the first of these files that holds LLVM's code generator."""
    return next(filter(None, (_cached(each, stamp_of(each)) for each in binaries)), None)


@cache
def _cached(binary: str, stamp: tuple[int, ...]) -> BlockMap | None:
    """A map takes some seconds to make. There is one file for each path, so a rebuilt LLVM does not fill the disk."""
    key = stamp, hashlib.sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))).digest()
    path = cache_folder() / "blocks" / hashlib.sha256(binary.encode()).hexdigest()[:16]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.seek(0)
        with contextlib.suppress(EOFError, pickle.UnpicklingError):
            if pickle.load(file) == key:
                saved: BlockMap | None = pickle.load(file)
                return saved
        made = _read(binary, stamp)
        file.truncate(0)
        file.write(pickle.dumps(key) + pickle.dumps(made))
        return made


def _read(binary: str, stamp: tuple[int, ...]) -> BlockMap | None:
    from iseldiff.oracles.llvm.coverage.disassembly import TextSection, control_flow  # iced-x86 is slow to import

    with Path(binary).open("rb") as file:
        elf = ELFFile(file)
        symbols = SymbolTable.of(binary)
        constructors = (each.value for each in symbols if each.value and _NEW_MACHINE_FUNCTION.match(each.name))
        marked = symbols.address_of(_NEXT_FUNCTION), max(constructors, default=0)
        if not all(marked):
            return None
        segments = list(elf.iter_segments("PT_LOAD"))
        text = next(each for each in segments if each["p_flags"] & _EXECUTABLE)
        code, functions = TextSection(text.data(), text["p_vaddr"]), list(code_generator(elf, symbols))
        constants = section.data() if (section := elf.get_section_by_name(".rodata")) else b""
    graph = control_flow(code, functions)
    return BlockMap(
        binary,
        stamp,
        segments[0]["p_vaddr"],
        text["p_offset"] - text["p_vaddr"],
        (marked[0], code.second_instruction(marked[0]), marked[1], code.second_instruction(marked[1])),
        [each for each in functions if each.start in graph],
        array("I", graph),
        {target: _names_around(constants, known) for target, known in _SOME_OPCODE.items()},
        array("I", chain.from_iterable(graph.values())),
        array("I", accumulate(map(len, graph.values()), initial=0)),
    )


def _names_around(constants: bytes, known: bytes) -> list[str]:
    """A target's opcodes are named in one table of strings. A name that ends another has no place of its own there."""
    if (at := constants.find(known)) < 0:
        return []
    before, after = _NAMES.match(constants[max(at - (1 << 20), 0) : at][::-1]), _NAMES.match(constants, at)
    assert before and after
    return sorted({each.decode() for each in (before[0][::-1] + after[0]).split(b"\0") if each})
