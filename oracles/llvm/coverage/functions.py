"""The functions of LLVM's code generator in an executable or a library, as far as its symbols tell."""

from __future__ import annotations

import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from elftools.elf.elffile import ELFFile

from iseldiff.oracles.elf import SymbolTable, qualified_name

_TARGETS = "(X86|AArch64)"
_OWN_TARGETS = {"X86": "x86_64", "x86": "x86_64", "AArch64": "aarch64"}
_NO_CODE_GENERATION = "Asm(Parser|Backend)|Disassembler|InstPrinter|InstComments|MC|ELF|MachO|WinCOFF|InstCombine|TTI"

# Each part by its source files, classes or functions. The first that matches wins.
PARTS = {
    "DAG building": "SelectionDAG(Builder|ISel)|FunctionLoweringInfo|Switch(CG|LoweringUtils)|InstrEmitter",
    "legalization": r"Legalize(DAG|VectorOps|\w*Types\w*)|DAGTypeLegalizer|SelectionDAG::Legalize\w*",
    "DAG combines": "DAGCombiner|TargetLowering|SelectionDAG|SelectionDAGAddressAnalysis|BaseIndexOffset",
    "FastISel": f"{_TARGETS}?FastISel",
    "GlobalISel": (
        r"CombinerHelper\w*|Legalizer|Legalization\w+|IRTranslator|GISel(ValueTracking|KnownBits)|LoadStoreOpt"
        rf"|{_TARGETS}?(InstructionSelect\w*|(?!DAG)\w*Legalizer\w+|CallLowering|RegisterBankInfo|RegBankSelect)"
    ),
    # In a stripped library only these two of a target have names. Most of the target's code lies between them.
    "x86 lowering": r"X86(ISel\w+|TargetLowering|CallingConv|SelectionDAGInfo)|LLVMInitializeX86(AsmPrinter|Target)",
    "AArch64 lowering": (
        r"AArch64(ISel\w+|TargetLowering|CallingConvention|SelectionDAGInfo)|LLVMInitializeAArch64(AsmPrinter|Target)"
    ),
    "IR passes": (
        r"CodeGenPrepare|AtomicExpandPass|Expand(IRInsts|Fp|Large\w+|MemCmp|Reductions|VectorPredication)|TypePromotion"
        r"|Interleaved\w+Pass|ComplexDeinterleavingPass|SelectOptimize|ScalarizeMaskedMemIntrin|ConstantHoisting"
    ),
    "machine passes": (
        r"PeepholeOptimizer|RegisterCoalescer|InlineSpiller|TwoAddressInstructionPass|EarlyIfConversion|BranchFold\w+"
        r"|Machine(CopyPropagation|CSE|Sink|LICM|Combiner|LateInstrsCleanup)|TargetInstrInfo|TailDuplicator|ShrinkWrap"
        r"|ProcessImplicitDefs|DetectDeadLanes|InitUndef|PHIElimination|OptimizePHIs|DeadMachineInstructionElim"
        r"|LocalStackSlotAllocation|StackSlotColoring|ExpandPostRAPseudos|BreakFalseDeps|ExecutionDomainFix"
        rf"|PrologEpilogInserter|StackColoring|RegAllocFast|{_TARGETS}(?!{_NO_CODE_GENERATION}|Target|Gen|Code)\w+"
    ),
}
_PARTS = {part: re.compile(rf"({pattern})(::.*)?") for part, pattern in PARTS.items()}
# Containers, which serve every caller alike, and what runs only at start-up or on the way to an abort.
_PLUMBING = re.compile(r"_ZNK?(St|4llvm\d+(Small|Dense|SetVector|MapVector|cl|hash))|_ZSt|_GLOBAL__|.*\.cold")
# Other targets, what all targets share by a template, and the tables of the MC layer.
_ELSEWHERE = re.compile(
    r"AMDGPU|ARM|BPF|Mips|PPC|RISCV|SPIRV|WebAssembly|M68k|GIMatchTableExecutor|getRuleIdx|\w*(_MC|InstPrinter|Subtarget\w*)::"
)
_TABLE_OF_OFFSETS = b"\x01\x1b\x03\x3b"  # how every linker encodes `.eh_frame_hdr`


class LlvmFunction(NamedTuple):
    start: int
    size: int
    name: str  # qualified, without `llvm::` and parameters; its address, if it has no symbol
    part: str
    target: str = ""  # if it serves only one, and says so


class _Found(NamedTuple):
    start: int
    size: int
    symbol: str = ""
    source: str = ""  # known only of a static function
    is_weak: bool = False


def code_generator(elf: ELFFile, symbols: SymbolTable) -> Iterator[LlvmFunction]:
    """A function whose name says nothing belongs to the part of its neighbours, since a source file is in one piece."""
    named = {each.start: each for each in reversed(list(_named(symbols)))}
    functions = sorted((named if symbols.is_whole else _unwound(elf) | named).values())
    landmarks = [each for each in functions if each.source]
    landmarks = landmarks or [each for each in functions if each.symbol and not each.is_weak]
    starts, parts = [each.start for each in landmarks], [*map(_part_of, landmarks), ""]
    for function in functions:
        after = bisect_right(starts, function.start)
        is_landmark = starts[after - 1] == function.start
        part = parts[after - 1] if is_landmark else _part_of(function) or (parts[after] and parts[after - 1])
        name = qualified_name(function.symbol) or hex(function.start) if part else ""
        if name and not (
            _PLUMBING.match(function.symbol) or _ELSEWHERE.match(name) or _ELSEWHERE.match(function.source)
        ):
            owners = (part, function.source or name)
            targets = (own for prefix, own in _OWN_TARGETS.items() if any(each.startswith(prefix) for each in owners))
            yield LlvmFunction(function.start, function.size, name, part, next(targets, ""))


def _part_of(function: _Found) -> str:
    owner = function.source or qualified_name(function.symbol)
    return next((part for part, pattern in _PARTS.items() if pattern.fullmatch(owner)), "")


def _named(symbols: SymbolTable) -> Iterator[_Found]:
    source = ""
    for each in symbols:
        if each.is_file:
            source = PurePath(each.name).stem
        elif each.is_function and each.size and each.section:
            yield _Found(each.value, each.size, each.name, source * each.is_local, each.is_weak)


def _unwound(elf: ELFFile) -> dict[int, _Found]:
    """The unwinder's index has the start of every function, also in a stripped file."""
    index = elf.get_section_by_name(".eh_frame_hdr")
    if not index or not index.data().startswith(_TABLE_OF_OFFSETS):
        return {}
    starts = [index["sh_addr"] + start for start, _ in struct.iter_unpack("<ii", index.data()[12:])]
    return {start: _Found(start, end - start) for start, end in pairwise(starts)}
