"""What a finding looks like, which gives it its name."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from iseldiff.model.ir.function import Function, Instruction
from iseldiff.model.ir.interfaces import attribute_name, interface_of, is_call
from iseldiff.model.ir.types import Type
from iseldiff.oracles.checks.base import Finding
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.llvm.failures import gist_of

# Plainest first. An instruction has the class of the least plain type that it touches.
_CLASSES: tuple[str, ...] = ("bool", "int", "float", "wide", "odd", "vector", "float-vector", "mask", "odd-vector")
_RARE_FLOATS = ("half", "bfloat", "fp128", "x86_fp80")  # each has lowerings of its own, with or without lanes
_CLASSES += (*_RARE_FLOATS, "other")
_CPU, _ABI = ":cpu", ":abi"
_EXTENSIONS = ("zeroext", "signext")
_FRAMES_AND_GLOBALS = re.compile(r'"?(no_calle[er]_saved_registers|probe-stack|stackrealign|alignstack|thread_local)')
_UNCOMMON_CONVENTION = re.compile(r"(?!fastcc|ccc)\w+cc|no_calle[er]_saved_registers")
_PLUMBING = ("ret", "extractvalue", "insertvalue")

Shape = frozenset[str]  # operations with their type classes, and more: "shl:odd", "+avx2:cpu", "musttail:abi"


@lru_cache(4096)
def type_class(type_: Type) -> str:
    if type_.kind in ("struct", "array", "void"):
        return max(map(type_class, type_.members), key=_CLASSES.index, default="bool")
    if type_.kind == "other":
        return "other"
    if type_.scalar.text in _RARE_FLOATS:
        return type_.scalar.text
    native = type_.bits in (8, 16, 32, 64)
    if not type_.lanes:
        scalar = "bool" if type_.bits == 1 else "int" if native else "wide" if type_.bits in (128, 256) else "odd"
        return "float" if type_.kind == "float" else scalar
    if type_.bits == 1:
        return "mask"
    if not native or type_.lanes.bit_count() != 1 or type_.lanes == 1:
        return "odd-vector"
    return "float-vector" if type_.kind == "float" else "vector"


def _class_of(instruction: Instruction) -> str:
    types = (instruction.type, *(each.type for each in instruction.operands))
    classes = {type_class(each) for each in types if each.kind != "ptr" and each.text != "metadata"} or {"int"}
    return max(classes - {"mask"} if classes & {"vector", "float-vector"} else classes, key=_CLASSES.index)


def shape_of(program: Function) -> Shape:
    instructions = [each for function in program.definitions for each in function.instructions()]
    shape = {f"{each.kind}:{_class_of(each)}" for each in instructions if each.op not in _PLUMBING}
    extended = {each for parameter in program.parameters for each in parameter.attributes} & set(_EXTENSIONS)
    passed = [program.returns, *(parameter.value.type for parameter in program.parameters)]
    shape |= {f"{each}:argument" for each in extended}
    shape = shape or {f"ret:{max(map(type_class, passed), key=_CLASSES.index)}"}
    return frozenset(shape | {f"{each}{_ABI}" for each in _abi_of(program, instructions) if each})


def operations_in(shape: Shape) -> frozenset[str]:
    """Without their classes of types."""
    return frozenset(each.rpartition(":")[0] for each in shape)


def abi_in(shape: Iterable[str]) -> list[str]:
    return sorted(each.removesuffix(_ABI) for each in shape if each.endswith(_ABI))


def convention_of(program: Function) -> str:
    """If it has an uncommon one: with all else that it needs of the ABI, and whether it needs a result."""
    abi = abi_in(shape_of(program))
    if not any(map(_UNCOMMON_CONVENTION.fullmatch, abi)):
        return ""
    functions = (program, *program.module.functions)
    users = (each for each in functions if each.convention or any("saved_registers" in own for own in each.attributes))
    return " ".join([*abi, "result" if any(each.returns.kind != "void" for each in users) else "arguments"])


def _abi_of(program: Function, instructions: Sequence[Instruction]) -> Iterator[str]:
    """Its conventions and tail markers, and whatever else changes how a call is made or a global is reached."""
    calls = list(filter(is_call, instructions))
    sides: list[Function | Instruction] = [program, *calls]
    for side in sides:
        convention, result, parameters, variadic = interface_of(side)
        names = {
            attribute_name(each) for _, own in (result, *parameters) for each in own if " " not in attribute_name(each)
        }
        yield from (convention, "variadic" * variadic, *names - set(_EXTENSIONS if side is program else ()))
    for call in calls:
        yield from (
            call.site.tail,
            "indirect" * (not call.callee),
            "returned" * any("returned" in each for each in call.site.arguments),
        )
    words = [each for function in (program, *program.module.functions) for each in function.attributes]
    words += [each for variable in program.module.globals for each in variable.qualifiers]
    yield from (match[1] for match in map(_FRAMES_AND_GLOBALS.match, words) if match)


class Signature(NamedTuple):
    verdict: str
    where: str  # the target and the selector, unless the cause says enough
    cause: str
    shape: Shape = frozenset()  # only where the cause is generic
    variant: str = ""  # only where another fault has all the rest

    def __str__(self) -> str:
        shape = f" [{' '.join(sorted(self.shape))}]" if self.shape else ""
        variant = f" #{self.variant}" if self.variant else ""
        return f"{' '.join(filter(None, (self.verdict, self.where)))}: {self.cause}{shape}{variant}"

    @property
    def id(self) -> str:
        digest = hashlib.sha256(str(self).encode()).hexdigest()[:10]
        return "-".join([self.verdict, *self.where.split()[:1], digest])

    @property
    def looks(self) -> Signature:
        return self._replace(variant="")

    @property
    def family(self) -> tuple[str, str, str]:
        """What is known of a signature before reduction."""
        return self.verdict, self.where, self.cause


def signature_of(finding: Finding, function: Function, configuration: Configuration) -> Signature:
    anywhere = finding.verdict == "crash" and not finding.generic
    where = "" if anywhere else f"{configuration.target} {configuration.selector}"
    shape = shape_of(function) | _machine_of(configuration) if finding.generic else frozenset()
    return Signature(finding.verdict, where, finding.cause, shape)


def _machine_of(configuration: Configuration) -> Shape:
    """Reduction drops the CPU and the features that a fault does not need."""
    names = [configuration.cpu] if configuration.cpu else configuration.features.split(",")
    return frozenset(f"{name}{_CPU}" for name in names if name)


def contains(larger: Signature, smaller: Signature) -> bool:
    """Whether the first finding has all the operations of the second, a reduced one."""
    operations = {each for each in smaller.shape if not each.endswith(_CPU)}  # one CPU has many features
    is_akin = (larger[:2], gist_of(larger.cause)) == (smaller[:2], gist_of(smaller.cause))
    return is_akin and operations <= larger.shape
