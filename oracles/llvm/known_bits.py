"""Ask GlobalISel what it knows about each value of a function.

Each value gets a probe: a volatile store to an address that numbers it, which leads from the value to its register. An
`llc` then prints its answers for all registers. Any other build logs only the queries that it makes, so there the probe
stores the value under a mask, and the rule that looks for a needless `and` asks about it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from iseldiff.model.ir.flow import use_counts
from iseldiff.model.ir.function import Block, Constant, Function, Instruction, Local, Symbol, constant
from iseldiff.model.ir.library import SETTLED_TESTS
from iseldiff.model.ir.types import PTR
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.builds import Build, InvalidIR, Llc
from iseldiff.oracles.llvm.compiler import Compiled, Compiler, Result
from iseldiff.oracles.llvm.failures import Crash

CONFIGURATION = Configuration("aarch64", "global")  # the analysis of generic opcodes is the same for every target
PRINTER_SINCE = 21
SECONDS_TO_PRINT = 60

TRANSLATOR, COMBINER = "irtranslator", "aarch64-prelegalizer-combiner"
PRINTER = ("-x=mir", "-passes=print<gisel-value-tracking>")
_UNTOUCHED = ("-disable-cgp", "-disable-lsr", "-disable-constant-hoisting", "-aarch64-enable-atomic-cfg-tidy=0")
# Only the combiner makes extending loads and bitfield extracts.
_RULES = ("redundant_and", "extending_loads", "bitfield_extract_from_and", "bitfield_extract_from_shr")
_LOGGED = (
    *_UNTOUCHED,
    f"-print-before={COMBINER}",
    f"-stop-after={COMBINER}",
    f"-aarch64prelegalizercombiner-disable-rule=*,!{',!'.join(_RULES)}",
    "-debug-only=gisel-known-bits",
)
_FUSES_INTO = {"load": ("zext", "sext"), "lshr": ("and",), "shl": ("lshr", "ashr")}

_PROBE = re.compile(r"G_STORE (%\d+).*`ptr inttoptr \(i64 (\d+) to ptr\)`")
_MASKED = re.compile(r"(%\d+):\S.* = G_AND (%\d+)")
_DEFINITION = re.compile(r"(%\d+):_.*? = (?:[a-z]+ )*(\w+)")
_LOGGED_ANSWER = re.compile(
    rf"^\[0\] Computed for: {_DEFINITION.pattern}.*\n.*\n\[0\] Zero: +0x(\w+)\n\[0\] One: +0x(\w+)", re.MULTILINE
)
_PRINTED_ANSWER = re.compile(r"(%\d+):_ KnownBits:([01?!]+) SignBits:(\d+)")


class Answer(NamedTuple):
    value: Local
    opcode: str
    zeros: int  # these may overlap the ones, if the value is always poison
    ones: int
    signs: int | None = None  # only an llc tells


def obstacle(build: Build) -> str:
    """Why this build cannot be asked, if it cannot."""
    return (
        "" if _has_printer(build) or build.has_assertions else f"it needs assertions, or llc {PRINTER_SINCE} or later"
    )


def ask(compiler: Compiler, functions: Sequence[Function]) -> list[list[Answer] | str]:
    """For each function the answers, in the order of its values, or why there are none."""
    return (_ask_printer if _has_printer(compiler.build) else _ask_log)(compiler, functions)


def _has_printer(build: Build) -> bool:
    return isinstance(build, Llc) and build.version[0] >= PRINTER_SINCE


def _ask_log(compiler: Compiler, functions: Sequence[Function]) -> list[list[Answer] | str]:
    values = [_values(function, fused=True) for function in functions]
    probed = [_probed(function, own, masked=True) for function, own in zip(functions, values)]
    results = compiler.compile(probed, CONFIGURATION, _LOGGED, assembly=True)
    sections = {log: _sections(r"# Machine code for function (\S+): ", log) for log in _logs(results)}
    replies: list[list[Answer] | str] = []
    for own, result in zip(values, results):
        if not isinstance(result, Compiled):
            replies.append(_failure(result))
            continue
        mir, _, log = sections[result.log].get(result.symbol, "").partition("# End machine code")
        masked = dict(_MASKED.findall(mir))
        known = {register: rest for register, *rest in _LOGGED_ANSWER.findall(log)}
        found = [(value, known.get(masked.get(stored))) for value, stored in _probes(own, mir)]
        replies.append([Answer(value, told[0], int(told[1], 16), int(told[2], 16)) for value, told in found if told])
    return replies


def _ask_printer(compiler: Compiler, functions: Sequence[Function]) -> list[list[Answer] | str]:
    """A release build has no names for rules, so the whole combiner runs, for the opcodes that it makes."""
    replies = _print_after(TRANSLATOR, compiler, functions, fused=False)
    for first, second in zip(replies, _print_after(COMBINER, compiler, functions, fused=True)):
        if not isinstance(first, str) and not isinstance(second, str):
            asked = {(each.value, each.opcode) for each in first}
            first += [each for each in second if (each.value, each.opcode) not in asked]
    return replies


def _print_after(
    stage: str, compiler: Compiler, functions: Sequence[Function], fused: bool
) -> list[list[Answer] | str]:
    values = [_values(function, fused) for function in functions]
    probed = [_probed(function, own, masked=False) for function, own in zip(functions, values)]
    results = compiler.compile(probed, CONFIGURATION, [*_UNTOUCHED, f"-stop-after={stage}"], assembly=True)
    modules = {output: _print(compiler.build, output) for output in {e.output for e in results if type(e) is Compiled}}
    replies: list[list[Answer] | str] = []
    for own, result in zip(values, results):
        if not isinstance(result, Compiled):
            replies.append(_failure(result))
            continue
        mir, printed = (sections.get(result.symbol, "") for sections in modules[result.output])
        opcodes = dict(_DEFINITION.findall(mir))
        known = {register: (bits, int(signs)) for register, bits, signs in _PRINTED_ANSWER.findall(printed)}
        answers = []
        for value, register in _probes(own, mir):
            bits, signs = known.get(register, ("", 0))
            if len(bits) == value.type.bits:
                zeros, ones = (int("".join("01"[bit in (digit, "!")] for bit in bits), 2) for digit in "01")
                answers.append(Answer(value, opcodes.get(register, "COPY"), zeros, ones, signs))
        replies.append(answers)
    return replies


def _print(build: Build, module: bytes) -> tuple[Mapping[str, str], Mapping[str, str]]:
    """Each function's MIR, and what the printer says of it."""
    text = module.decode(errors="replace")
    return _sections(r"(?m)^name: +(\S+)", text), _sections(r"(?m)^name: @(\S+)", printer_log(build, text))


def printer_log(build: Build, mir: str) -> str:
    """What an `llc` says of every register. Empty for a build that cannot be asked so."""
    try:
        return (
            build.emit(mir, CONFIGURATION, PRINTER, SECONDS_TO_PRINT, assembly=True).log if _has_printer(build) else ""
        )
    except InvalidIR:
        return ""


def _logs(results: Sequence[Result]) -> set[str]:
    return {each.log for each in results if isinstance(each, Compiled)}


def _sections(heading: str, text: str) -> Mapping[str, str]:
    pieces = re.split(heading, text)
    return dict(zip(pieces[1::2], pieces[2::2]))


def _failure(result: Result) -> str:
    return f"LLVM crashed on the query: {result.cause}" if isinstance(result, Crash) else "GlobalISel declined"


def _probes(values: Sequence[Local], mir: str) -> Iterator[tuple[Local, str]]:
    stored = {int(address): register for register, address in _PROBE.findall(mir)}
    return ((value, stored[number]) for number, value in enumerate(values, 1) if number in stored)


def _values(function: Function, fused: bool) -> list[Local]:
    """A probe is a second use, which would keep a value from being `fused` with its user."""
    instructions = {each.result.name: each for each in function.instructions() if each.result}
    uses, inner = use_counts(function), set()
    for user in instructions.values() if fused else ():
        match user.operands:
            case [Local(type_, name)] | [Local(type_, name), Constant()] if name in instructions and not type_.lanes:
                if uses[name] == 1 and user.op in _FUSES_INTO.get(instructions[name].op, ()):
                    inner.add(name)
    return [
        each.result
        for name, each in instructions.items()
        if each.result and each.type.kind == "int" and name not in inner
        if each.callee[1:] not in SETTLED_TESTS  # LLVM may choose the number that these give
    ]


def _probed(function: Function, values: Sequence[Local], masked: bool) -> Function:
    """Without its attributes, which may promise that it stores nothing, and without the bodies of its callees."""
    numbers = {value: number for number, value in enumerate(values, 1)}
    blocks = []
    for label, body in function.blocks:
        probes = [step for each in body if each.result in numbers for step in _probe(each.result, numbers, masked)]
        blocks.append(Block(label, (*body[:-1], *probes, body[-1])))
    return function.throughout(Function.declaration)._replace(blocks=tuple(blocks), attributes=())


def _probe(value: Local, numbers: Mapping[Local, int], masked: bool) -> Iterator[Instruction]:
    """The rule gives up before it asks unless it knows some bit of the mask."""
    number, stored = numbers[value], value
    address = Symbol(PTR, f"inttoptr (i64 {number} to ptr)")
    if masked:
        unknown, mask, stored = (Local(value.type, f"%iseldiff.{role}{number}") for role in ("load", "mask", "probe"))
        yield Instruction("load", unknown, (address,), flags=("volatile",), align=1)
        yield Instruction("or", mask, (unknown, constant(value.type, 1)))
        yield Instruction("and", stored, (value, mask))
    yield Instruction("store", None, (stored, address), flags=("volatile",), align=1)
