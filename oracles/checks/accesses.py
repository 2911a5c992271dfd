"""What one thread cannot show: a volatile or atomic access is not dropped, doubled or weakened in the selected MIR.

Accesses are counted by kind, and not matched one by one, since passes rename their pointers. Those of the entry block
must all be there. Only a function of one block can have too many, since passes may copy a block.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from iseldiff.model.ir.function import CALLS, Function, Instruction
from iseldiff.model.mir.function import MachineInstruction
from iseldiff.oracles.checks.base import SELECTION, Check, CheckResult, Finding, Tallies, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import Build
from iseldiff.oracles.toolchain import Toolchain

TABLE = "volatile and atomic accesses"
_DIRECTIONS = {"load": ("load",), "store": ("store",), "atomicrmw": ("load", "store"), "cmpxchg": ("load", "store")}
# What each ordering makes of a load and of a store. Each counts as all those before it too.
_STRENGTHS = {"load": ("atomic", "acquire", "seq_cst"), "store": ("atomic", "release", "seq_cst")}
_RANKS = {"monotonic": (1, 1), "acquire": (2, 1), "release": (1, 2), "acq_rel": (2, 2), "seq_cst": (3, 3)}

_MEMORY_OPERAND = re.compile(r'(?:^|, )\(((?:(?:[a-z_-]+|"[^"]*"|syncscope\("[^"]*"\)) )+)(?:\((\w+)\))?')
_SCALAR = re.compile(r"[sif](\d+)")
# Instructions that order by their opcodes, whatever their memory operands say.
_ORDERS_ITSELF = {
    re.compile(r"LOCK_\w+|LXADD\d+|LCMPXCHG\w+|CMP_SWAP_\w+"): {"load": 3, "store": 3},
    re.compile(r"LDAX[RP]\w"): {"load": 3},
    re.compile(r"STLX[RP]\w"): {"store": 3},
    re.compile(r"LDX[RP]\w"): {"load": 1},
    re.compile(r"STX[RP]\w"): {"store": 1},
}
_CALL = re.compile(r"\w*CALL64\w*|TCRETURN\w+|BL(R\w*)?")
_FENCE = re.compile(r"\w*(MemBarrier|MEMBARRIER|Locked|Barrier)|MFENCE|DMB")
_TOUCHES_MEMORY = re.compile(r"(?!LEA)[A-Z0-9_]+[rik]*m[a-z0-9]*(_\w+)?|(LD|ST|CAS|SWP)\w+")

Kinds = Counter[str]  # "volatile 32-bit load", "acquire load"


class Accesses(Check):
    name = "accesses"
    description = "The MIR selected for this function does not keep its volatile or atomic accesses"

    def applies(self, configuration: Configuration, build: Build) -> bool:
        return configuration.target in ("x86_64", "aarch64")

    def judge(self, toolchain: Toolchain, trial: Trial) -> CheckResult | None:
        return _judge(trial) if any(map(_is_special, trial.function.instructions())) else None

    def last_pass(self, configuration: Configuration) -> str:
        return SELECTION

    def summarize(self, tallies: Tallies) -> list[str]:
        count = tallies[TABLE, "checked"]
        return [f"The {TABLE} of {count:,} functions were counted in the selected MIR."] if count else []


def _is_special(instruction: Instruction) -> bool:
    return instruction.op in _DIRECTIONS and (bool(instruction.ordering) or "volatile" in instruction.flags)


def _judge(trial: Trial) -> CheckResult:
    function, selected = trial.function, list(trial.code.mir.instructions())
    # An instruction may lose its memory operand, and LLVM then assumes the worst of it.
    if any(_TOUCHES_MEMORY.fullmatch(each.opcode) and not each.memory and not _by_opcode(each) for each in selected):
        return CheckResult(skipped=["accesses not counted: an instruction has no memory operand"])
    entry, is_straight = function.blocks[0].instructions, len(function.blocks) == 1
    wanted, found = Kinds(), Kinds()
    if _volatile_ones_stay_whole(function):
        wanted += Counter(_volatile_in_ir(entry))
        found += Counter(_volatile_in_mir(selected))
    # A library call or a fence may stand in for an ordering, and FastISel writes none into a memory operand.
    stands_in = any(_CALL.fullmatch(each.opcode) or _FENCE.fullmatch(each.opcode) for each in selected)
    if not stands_in and trial.configuration.selector != "fast":
        wanted += Counter(kind for each in entry if each.op in _DIRECTIONS for kind in _atomic_in_ir(each))
        found += Counter(kind for each in selected for kind in _atomic_in_mir(each))
    result = CheckResult(tallies=Counter({(TABLE, "checked"): int(bool(wanted))}))
    faults = [(kind, "dropped" if "volatile" in kind or "atomic" in kind else "weakened") for kind in wanted - found]
    if is_straight and all(map(_is_one_access, filter(_is_special, entry))):  # the others may become loops
        faults += [(kind, "doubled") for kind in found - wanted if "volatile" in kind or "atomic" in kind]
    if faults and _nothing_may_go(trial):
        kind, fate = faults[0]
        summary = f"the IR has {wanted[kind]} of the kind '{kind}', and the selected MIR has {found[kind]}"
        listing = [f"{each.opcode} :: {each.memory}" for each in selected if each.memory]
        cause = f"{re.sub(r'[0-9]+-bit ', '', kind)} {fate}"
        result.findings.append(Finding("miscompile", Accesses.name, cause, True, summary, {"accesses": listing}))
    return result


def _nothing_may_go(trial: Trial) -> bool:
    """LLVM may delete what leads to undefined behaviour, and an atomic store of poison."""
    if isinstance(expectation := trial.subject.expectation_at(), str) or not expectation.rows:
        return False
    stores = (each for each in trial.function.instructions() if each.op == "store" and each.ordering)
    return not any(expectation.is_sure_poison(each.operands[0]) for each in stores)


def _accessed_bits(access: Instruction) -> int:
    return (access.operands[0].type if access.op == "store" else access.type).total_bits


def _is_one_access(access: Instruction) -> bool:
    """Only an aligned scalar that fits a register is sure to be neither split nor widened."""
    bits, type_ = _accessed_bits(access), access.operands[0].type if access.op == "store" else access.type
    is_legal = not type_.lanes and bits in (8, 16, 32, 64) and 8 * access.align >= bits
    return access.op in ("load", "store") and is_legal


def _volatile_ones_stay_whole(function: Function) -> bool:
    """Whether volatile accesses can be counted: none is split, and nothing else looks like one in the MIR.

    A stack protector or a call may, and so does a volatile atomic, whose ordering FastISel leaves out.
    """
    has_canary = any(each.startswith("ssp") for each in function.attributes)
    is_both = any(each.ordering and "volatile" in each.flags for each in function.instructions())
    return not (has_canary or is_both) and all(
        _is_one_access(each) if _is_special(each) else each.op not in (*CALLS, "verbatim")
        for each in function.instructions()
    )


def _volatile_in_ir(instructions: Iterable[Instruction]) -> Iterator[str]:
    for each in instructions:
        if "volatile" in each.flags and not each.ordering:
            yield f"volatile {_accessed_bits(each)}-bit {each.op}"


def _memory_operands(instruction: MachineInstruction) -> Iterator[tuple[list[str], str]]:
    """The words of each, and its type."""
    return ((words.split(), type_) for words, type_ in _MEMORY_OPERAND.findall(instruction.memory))


def _volatile_in_mir(instructions: Iterable[MachineInstruction]) -> Iterator[str]:
    for each in instructions:
        for words, type_ in _memory_operands(each):
            if "volatile" in words and not {*_RANKS, "unordered"} & set(words):
                bits = scalar[1] if (scalar := _SCALAR.fullmatch(type_)) else "64" if type_ == "p0" else "other"
                yield from (f"volatile {bits}-bit {direction}" for direction in _STRENGTHS if direction in words)


def _ranks(words: Sequence[str], directions: Iterable[str]) -> dict[str, int]:
    """A `cmpxchg` has two orderings, and a failed one does not store."""
    stated = [_RANKS[each] for each in words if each in _RANKS]
    ranks = {"load": max(load for load, _ in stated), "store": stated[0][1]} if stated else {}
    return {each: ranks[each] for each in directions if ranks}


def _kinds(ranks: dict[str, int]) -> Iterator[str]:
    return (f"{strength} {direction}" for direction, rank in ranks.items() for strength in _STRENGTHS[direction][:rank])


def _atomic_in_ir(access: Instruction) -> Iterator[str]:
    return _kinds(_ranks(access.ordering, _DIRECTIONS[access.op]))


def _by_opcode(instruction: MachineInstruction) -> dict[str, int]:
    return next((ranks for opcodes, ranks in _ORDERS_ITSELF.items() if opcodes.fullmatch(instruction.opcode)), {})


def _atomic_in_mir(instruction: MachineInstruction) -> Iterator[str]:
    if ranks := _by_opcode(instruction):
        yield from _kinds(ranks)
        return
    for words, _ in _memory_operands(instruction):
        yield from _kinds(_ranks(words, [each for each in _STRENGTHS if each in words]))
