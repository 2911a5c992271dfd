"""Read what LLVM said as it died: a crash and its cause, or a refusal that is no fault."""

from __future__ import annotations

import re
import signal
from collections.abc import Set
from typing import NamedTuple

from iseldiff.model.targets import ARCHITECTURES
from iseldiff.oracles.llvm.backtrace import (
    asserting_function,
    backtrace_suspects,
    call_into_shared_code,
    crash_site,
    without_backtrace,
)
from iseldiff.oracles.llvm.nodes import node_at_work, opcode_family

HANG = "hang"
MAX_MESSAGE_LINES = 20

# First match wins. Each pattern takes the cause from the log.
_CAUSES = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^\*\*\* (Bad machine code: .*?) \*\*\*\n(?:- (?!instruction).*\n)*"
        r"(?:- instruction: (?:.*? = )?(?:[a-z-]+ |\S+\t)*(\w+))?",
        r"(Assertion `.*' failed)",
        r"Assertion failed: (\(.*\)), function",  # macOS
        r"^LLVM ERROR: (Cannot select): (?:\w+: \S+ = )?(intrinsic|[\w:]+)",
        r"^LLVM ERROR: (.*)",
        r"^(.*)\n(UNREACHABLE) executed",
        r"^(UNREACHABLE) executed",
    )
]
_REFUSALS = {
    "GlobalISel declined": r"LLVM ERROR: unable to (legalize|translate|map|lower)|LLVM ERROR: cannot select:",
    "intrinsic needs a CPU feature": rf"Cannot select: intrinsic %llvm\.({'|'.join(ARCHITECTURES)})\.",
    "no assembler for inline assembly": r"Inline asm not supported by this streamer",
    "LLVM does not support it": (
        r"(?m)^(\S+ )?error: |^LLVM ERROR: (?!Cannot select|.*library call).*([Uu]nsupported|(not|only) supported)"
        r"|^LLVM ERROR: (?!Cannot select).*(not (yet )?implemented|[Uu]nimplemented|(does ?n.t|does not) support)"
        r"|^unhandled address space$"
    ),
}
# These go from a node to its operands, so their mistakes may lie far from the node that LLVM is working on.
_FOLLOWS_OPERANDS = re.compile("KnownBits|SignBits|SimplifyDemanded")
# Here the place says little: the mistake lies in what LLVM does for one operation among all that pass through.
_SERVES_EVERY_OPCODE = re.compile(
    rf".*({_FOLLOWS_OPERANDS.pattern}).*|(LegalizeRuleSet|InstrEmitter|RegisterBankInfo|LiveRangeCalc)::.*"
    r"|SelectionDAGLegalize::(LegalizeOp|ExpandNode|PromoteNode)"
)
# These are met long after the mistake, so even the backtrace says little.
_NOTICED_LATE = re.compile(r"^Bad machine code|^Cannot select|::copyPhysReg$|DAGTypeLegalizer::run$")
_OPCODE_IN_CAUSE = re.compile(r"(Cannot select|Bad machine code: .*) ([\w:]+) (\([\w-]+\))")
# The verifier makes these complaints of an instruction that may only stand near the mistake, or that any pass may make.
_OF_A_BYSTANDER = re.compile(
    r"(?i:undefined|kill|live|dominate|\bdef|terminator|frame|stack|\bMBB|successor|predecessor"
    r"|virtual register|class|mismatch)| (COPY|PHI|G_PHI|\w*SUBREG\w*|REG_SEQUENCE|IMPLICIT_DEF|INLINEASM\w*) \("
)
_VERIFIED_PASS = re.compile(r"(?m)^# After (.*)")
_PARTICULARS = re.compile(r"%[\w.]+|\$\w+|\bt\d+\b|\b0x[0-9a-f]+|(?<![\w.])-?\d+\b|\S*/\S+|\biseldiff\.\d+")
_SOURCE_FOLDER = re.compile(r"(?m)^\S+: \S*/(?=\w+\.\w+:\d+: )|(?<=executed at )\S*/")
_MACHINE_CODE = re.compile(r"(?ms)^[#;] (\*\*\* IR Dump|Machine code for).*?^# End machine code[^\n]*\n")


class Crash(NamedTuple):
    cause: str  # with no registers, constants, paths or line numbers
    generic: bool  # whether unrelated faults may well give the same cause
    message: str
    blocks: Set[int] = frozenset()  # of LLVM, as for what compiles
    suspects: tuple[str, ...] = ()
    node: str = ""  # that LLVM was working on, if it was asked to log them; or else the call that failed


class Refusal(NamedTuple):
    reason: str
    blocks: Set[int] = frozenset()  # if SelectionDAG took over


def read_failure(log: str, status: int, target: str) -> Crash | Refusal:
    text = _MACHINE_CODE.sub("", without_backtrace(log))
    for reason, pattern in _REFUSALS.items():
        if re.search(pattern, text):
            return Refusal(reason)
    if -status == signal.SIGPROF:
        return Crash(HANG, True, "LLVM did not finish within its limit of CPU time")
    ending = signal.Signals(-status).name if status < 0 else f"exit status {status}"
    lines = [line for line in text.partition("PLEASE submit a bug")[0].splitlines() if _informative(line)]
    message = _SOURCE_FOLDER.sub("", "\n".join(lines[:MAX_MESSAGE_LINES])) or ending
    match = next(filter(None, (pattern.search(text) for pattern in _CAUSES)), None)
    cause = " ".join(_PARTICULARS.sub("_", " ".join(filter(None, match.groups()))).split()) if match else ending
    if cause.startswith(("Bad machine code", "Cannot select")):  # these name the instruction, and are noticed late
        return Crash(f"{cause} ({target})", False, message, suspects=backtrace_suspects(log))
    asserting = asserting_function(log)
    site = asserting or crash_site(log)
    generic = not site or "Do not know how to" in cause or bool(_SERVES_EVERY_OPCODE.fullmatch(site))
    if asserting and not generic:  # the assertion says the rest, and is often repeated in the methods of one class
        site = site.partition("::")[0]
    cause = f"{cause} in {site}" if site else cause
    node = call_into_shared_code(log) if _FOLLOWS_OPERANDS.search(site) else node_at_work(log)
    return Crash(cause, generic, message, suspects=backtrace_suspects(log), node=node)


def is_noticed_late(cause: str) -> bool:
    return bool(_NOTICED_LATE.search(cause))


def gist_of(cause: str) -> str:
    """With only the family of the opcode that it names, or without the opcode if that may be a bystander."""
    if not (match := _OPCODE_IN_CAUSE.fullmatch(cause)):
        return cause
    complaint, opcode, target = match.groups()
    return f"{complaint} {opcode_family(opcode) if complaint == 'Cannot select' else malformed_opcode(cause)} {target}"


def verified_pass(message: str) -> str:
    """The one after which the machine verifier complains."""
    return match[1] if (match := _VERIFIED_PASS.search(message)) else ""


def malformed_opcode(cause: str) -> str:
    """Without its size and its kinds of operands, if the verifier finds fault with that very instruction."""
    match = _OPCODE_IN_CAUSE.fullmatch(cause)
    if not match or not cause.startswith("Bad machine code") or _OF_A_BYSTANDER.search(cause):
        return ""
    return stem[0] if (stem := re.match(r"[A-Z_]{2,}", match[2])) else ""


def _informative(line: str) -> bool:
    return bool(line.strip()) and "used fallback path" not in line
