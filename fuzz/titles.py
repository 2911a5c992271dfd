"""A plain title for a case: what goes wrong, and for which operations.

It reads the IR as text, since a case that a person has edited must get a title too.
"""

from __future__ import annotations

import re

from iseldiff.fuzz.cases.case import Case
from iseldiff.model.ir.function import without_overloads
from iseldiff.oracles.checks.baseline import CHANGED
from iseldiff.oracles.llvm.failures import HANG
from iseldiff.oracles.wording import shortened

MAX_OPERATIONS, MAX_CAUSE = 3, 70

_INSTRUCTION = re.compile(r"(?m)^ +(?:%\S+ = )?(?:(tail|musttail|notail) )?([a-z_]+)\b(.*)")
_INTRINSIC = re.compile(r"@llvm\.(?:experimental\.)?([\w.]+)")
_CONVENTION = re.compile(r"(?<![@%\w.])(?:[a-z_0-9]+cc|byval|sret|inalloca)\b")
_VECTOR, _SCALAR = (
    re.compile(r"<(?:vscale x )?\d+ x \w+>"),
    re.compile(r"(?<![%@\w.])(?:i\d+|half|b?float|double|fp128|x86_fp80)\b"),
)
_PARTICULAR = re.compile(r"\b_\b")  # where a cause has dropped a number or a name
_CAST = re.compile(r" to (<.*>|\w+)$")
# Least telling last. Each group is named only while there is room.
_COMMONPLACE = ("", "load store zext sext trunc bitcast phi", "extractvalue insertvalue getelementptr alloca")

# First match wins. Of what the code did, on its witness:
_SYMPTOMS = {
    r"SIG[A-Z]+": r"\g<0> in the code for",
    r"invalid memory.*": "Invalid memory access in the code for",
}
# Of LLVM's message:
_CRASHES = {
    HANG: "Compiler hangs for",
    r"Assertion `.*' failed in (.*)": r"Assertion fails in \1 for",
    r"Assertion .*": "Assertion fails for",
    r"Bad machine code: (.*) \(\w+\)": r"Bad machine code (\1) for",
    r"Do not know how to (\w+) .*this (operator's operand|operator).*": r"Legalizer cannot \1 an \2 for",
    r"Cannot select (\S+).*": r"Cannot select \1 for",
    r"(SIG[A-Z]+) in (.*)": r"Compiler crashes in \2 for",
    r"SIG[A-Z]+|exit status \d+": "Compiler crashes for",
    r".*UNREACHABLE in (.*)": r"Unreachable code is reached in \1 for",
}
_VERDICTS = {
    "unsound-zext": "Unsound SUBREG_TO_REG for {subject}",
    "wrong-comment": "Wrong comment on {cause}",
    "unsound-known-bits": "Unsound {cause}",
    "mismatch": "Model mismatch: {cause}",
}


def title_of(case: Case) -> str:
    subject = subject_of(case.ir)
    if case.label == CHANGED:
        return case.cause
    if case.verdict in _VERDICTS:
        return _VERDICTS[case.verdict].format(subject=subject, cause=shortened(case.cause, MAX_CAUSE))
    if case.verdict == "crash":
        fault = _first_match(_CRASHES, case.cause) or f"Compiler stops ({shortened(case.cause, MAX_CAUSE)}) for"
        return f"{_PARTICULAR.sub('N', fault)} {subject}"
    return f"{_symptom(case)} {subject}"


def _first_match(table: dict[str, str], text: str) -> str:
    return next((match.expand(own) for pattern, own in table.items() if (match := re.fullmatch(pattern, text))), "")


def _symptom(case: Case) -> str:
    if "actual" not in case.evidence:
        return f"Wrong code ({shortened(case.cause, MAX_CAUSE)}) for"
    expected, actual = (str(case.evidence.get(key, "")) for key in ("expected", "actual"))
    if stop := _first_match(_SYMPTOMS, actual):
        return stop
    if " argument " in expected:
        return "Wrong argument passed by"
    if not re.match(r"[<@]|0x\w+(;|$)|void|poison|the address", expected):
        return "Wrong calls from" if "call" in actual or actual == "none" else "Calling convention broken by"
    return (
        "Wrong bytes in memory after"
        if " byte at " in case.summary or actual.startswith("void")
        else "Wrong result from"
    )


def subject_of(ir: str) -> str:
    """Such as `fshl, xor on i8`: its most telling operations in their order, and their type."""
    operations: dict[str, str] = {}  # with the rest of the line
    for tail, op, rest in _INSTRUCTION.findall(ir):
        if op in ("call", "invoke") and (intrinsic := _INTRINSIC.search(rest)):
            op = without_overloads(intrinsic[1])
        elif op in ("call", "invoke"):
            op = " ".join([*_CONVENTION.findall(rest)[:1], *filter(None, [tail]), op])
        if op not in ("ret", "br", "unreachable"):
            operations.setdefault(op, rest)
    if not operations:
        return f"passing {_type_in(ir)}" if _type_in(ir) else "an empty function"
    by_interest = sorted(operations, key=lambda each: (" " not in each, _commonness(each)))  # special calls first
    telling = [each for each in by_interest[:MAX_OPERATIONS] if _commonness(each) < 2] or by_interest[:1]
    named = [each for each in operations if each in telling]
    typed = [operations[each] for each in by_interest if each in named and not each.endswith(("call", "invoke"))]
    if len(named) == 1 and typed and (cast := _CAST.search(typed[0])):
        return f"{named[0]} of {_type_in(typed[0][: cast.start()]) or 'ptr'} to {cast[1]}"
    type_ = _type_in(" ".join(typed))
    return ", ".join(named) + f" on {type_}" * bool(type_)


def _commonness(operation: str) -> int:
    return next((rank for rank, group in enumerate(_COMMONPLACE) if operation in group.split()), 0)


def _type_in(text: str) -> str:
    """The first vector, or else the first scalar. Booleans come last, since they are mostly a condition."""
    types = _VECTOR.findall(text) or _SCALAR.findall(text)
    return min(types, key=lambda each: each.rstrip(">").endswith("i1"), default="")
