"""Name the node or the generic instruction that LLVM died on, in a form that is the same for one fault."""

from __future__ import annotations

import re

from iseldiff.oracles.llvm.backtrace import stack_trace

# A build with assertions then prints each node as it takes it up, and each that it creates.
LOG_EACH_NODE = (
    "-debug-only=selectiondag,dagcombine,legalize-types,legalizevectorops,legalizedag"
    ",gi-combiner,legalizer,regbankselect,instruction-select"
)

# LLVM handles the opcodes of one family in one place. Each pattern matches the part in which they differ.
_FAMILIES = [
    (re.compile(pattern), common)
    for pattern, common in (
        (r"(?<![a-z])(su|s|u)(?=div|rem|mul|add|sub|min|max|cmp|shl|mla|int_to|itofp)|(?<=to)_?[su](?=int|i)", ""),
        (r"min|max", "minmax"),
        (r"(add|sub)(?=o$|e$|sat$|o_carry$)", "addsub"),
        (r"(?<=fix)sat", ""),
        (r"ct(lz|tz|pop)(_zero_undef)?$", "bitcount"),
        (r"(?:(?<=fsh)|(?<=rot))[lr]$", ""),
        (r"ll?(rint|round)$", "lrint"),
    )
]

_NODE = r"(?P<id>t\d+|0x[0-9a-f]+): (?P<types>\S+) = (?P<opcode>[\w:.]+)"
_INSTRUCTION = r"(?:(?P<types>.*?) = )?(?:[a-z-]+ )*(?P<opcode>G_INTRINSIC\w* intrinsic\(@[\w.]+|\w+)"
_NO_CASE = re.compile(rf"(?m)^\w+(?: Op)?(?: #\d+)?: {_NODE}.*\n(?:LLVM ERROR: )?Do not know how to")
_NO_PATTERN = re.compile(rf"LLVM ERROR: Cannot select: (?:intrinsic %(?P<intrinsic>\S+)|{_NODE})")
_OPERAND_TYPES = re.compile(r"(?m)^  \w+: (\S+) = ")

# By a function on the stack: the line with which that part of LLVM takes up a node. The first that matches wins.
_STEPS = [
    (re.compile(frame), re.compile(rf"(?m)^{line}"))
    for frame, line in (
        (r"DAGCombiner::.*|SelectionDAG::Combine", f"(?:Combining|Legalizing): {_NODE}"),
        (r"DAGTypeLegalizer::run", f"Legalizing node: {_NODE}"),
        (r"SelectionDAG::LegalizeVectors", f"Legalizing vector op: {_NODE}"),
        (r"SelectionDAG::Legalize", f"Legalizing: {_NODE}"),
        (r"Legalizer::legalizeMachineFunction", f"(?:Legalizing|Trying to combine): {_INSTRUCTION}"),
        (r"Combiner::combineMachineInstrs", f"Try combining {_INSTRUCTION}"),
        (r"RegBankSelect::assignInstr", f"Assign: {_INSTRUCTION}"),
        (r"InstructionSelect::select\w+", rf"Select(?:ing)?:\s+{_INSTRUCTION}"),
    )
]
_VECTOR = re.compile(r"^(nx)?v\d|\(<")
_ILLEGAL_TYPE = re.compile(r"::LegalizeOp\(.*Unexpected illegal type")


def opcode_family(opcode: str) -> str:
    """The same for `smin` and `umax`, or for `sdivfix` and `udivfixsat`."""
    family = opcode.lower()
    for pattern, common in _FAMILIES:
        family = pattern.sub(common, family)
    return family


def unhandled_opcode(message: str) -> str:
    """The family of the node for which the type legalizer has no case, if that is what the message says."""
    return opcode_family(match["opcode"]) if (match := _NO_CASE.search(message)) else ""


def named_node(message: str) -> str:
    """The node that LLVM's last words name. Patterns are written for types, so `Cannot select` needs those too."""
    if not (match := _NO_PATTERN.search(message)):
        return unhandled_opcode(message)
    if match["intrinsic"]:
        return match["intrinsic"]
    types = ",".join([match["types"], *_OPERAND_TYPES.findall(message)]).split(",")
    classes = dict.fromkeys(_type_class(each) for each in types if each not in ("ch", "glue"))
    return " ".join([opcode_family(match["opcode"]), *classes])


def _type_class(value_type: str) -> str:
    """Without the width of an ordinary integer, and the number of lanes unless that is 1."""
    return re.sub(r"i(8|16|32|64)$", "i", re.sub(r"v(?!1\D)\d+", "v", value_type))


def node_at_work(log: str) -> str:
    """From the log of a crash under `LOG_EACH_NODE`. Empty if LLVM died in a part that does not go node by node."""
    frames = stack_trace(log)
    step = next((line for frame, line in _STEPS if any(map(frame.fullmatch, frames))), None)
    steps = list(step.finditer(log)) if step else []
    if steps and _ILLEGAL_TYPE.search(log):  # the mistake was to create the node, in an earlier step
        created = log.rfind(f"Creating new node: {steps[-1]['id']}: ")
        steps = [each for each in steps if each.start() < created]
    if not steps:
        return ""
    return opcode_family(steps[-1]["opcode"]) + " of vectors" * bool(_VECTOR.search(steps[-1]["types"] or ""))
