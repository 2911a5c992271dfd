"""The constrained intrinsics. In the default environment each means what its plain operation does."""

from __future__ import annotations

from typing import cast

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Function, Instruction, Symbol, Value
from iseldiff.model.ir.lanes import Lanes
from iseldiff.model.ir.operations import float_extremes, floating, maths
from iseldiff.model.ir.operations.base import Environment, Operation, Shape, Syntax
from iseldiff.model.ir.operations.signatures import Immediate, IntrinsicSignature, Typing
from iseldiff.model.ir.types import I1, I32, Type

STRICT = "strictfp"

_PREFIX = "experimental.constrained."
_PLAIN = {each.name: each for module in (floating, maths, float_extremes) for each in module.OPERATIONS}
# Those that have an operand for the rounding mode, and those that have none.
_ROUNDING = (
    *("fadd", "fsub", "fmul", "fdiv", "frem", "fma", "fmuladd", "sqrt", "sitofp", "uitofp", "fptrunc"),
    *("rint", "nearbyint", "lrint", "llrint", "ldexp", "powi"),
)
_EXACT = ("fptosi", "fptoui", "fpext", "fcmp", "floor", "ceil", "ftrunc", "round", "roundeven", "lround", "llround")
_EXTREMES = ("minnum", "maxnum", "minimum", "maximum")
_OVERLOADS = {Shape.SAME: (0,), Shape.COMPARE: (1,)}
_ON_BITS = ("fneg", "fabs", "copysign", "is.fpclass")  # these need no constrained form


def _metadata(*texts: str) -> Immediate:
    return Immediate(tuple(Symbol(Type("metadata", "other"), f'!"{text}"') for text in texts))


MODES = _metadata("round.dynamic", "round.tonearest")
EXCEPTIONS = _metadata("fpexcept.strict", "fpexcept.maytrap", "fpexcept.ignore")
_PREDICATES = _metadata(*(each for each in _PLAIN["fcmp"].predicates if each not in ("true", "false")))


def plain_name(op: str) -> str:
    return _PLAIN_NAMES.get(op, op)


def plain_form(call: Instruction) -> Instruction:
    plain = _PLAIN[_PLAIN_NAMES[call.op]]
    predicate = _text(call.operands[2]) if plain.predicates else ""
    if plain.syntax is not Syntax.INTRINSIC:
        return Instruction(plain.name, call.result, call.operands[: plain.arity], predicate=predicate)
    return call._replace(op=plain.name, operands=call.operands[: plain.arity], site=call.site._replace(attributes=()))


def _text(metadata: Value) -> str:
    return metadata.text.strip('!"') if isinstance(metadata, Symbol) else ""


def _meaning(machine: Environment, call: Instruction, operands: list[Lanes]) -> Lanes:
    if STRICT not in machine.function.attributes:
        raise Unsupported(f"a constrained intrinsic in a function that is not {STRICT}")
    if any(_text(each).startswith("round.") and each not in MODES.values for each in call.operands):
        raise Unsupported("a rounding mode other than the default")
    plain = plain_form(call)._replace(flags=call.flags)
    return machine.evaluate(plain, operands[: len(plain.operands)])


def _signature(plain: Operation, extra: tuple[Immediate, ...]) -> IntrinsicSignature:
    def common(first: Type, source: Type | None = None) -> Typing | None:
        result, source = first.of(I1) if plain.predicates else first, source or first
        ordered = {Shape.WIDEN: source.bits < result.bits, Shape.NARROW: source.bits > result.bits}
        fits = (source.kind, result.kind, source.lanes) == (plain.takes, plain.gives, result.lanes)
        return (result, *[source] * plain.arity) if fits and ordered.get(plain.shape, True) else None

    overloads, typing, _ = plain.signature or IntrinsicSignature(_OVERLOADS.get(plain.shape, (0, 1)), common)

    def extended(*types: Type) -> Typing | None:
        found = typing(*types)
        is_scalar = plain.gives == "int" and plain.signature  # the verifier wants that of `lrint` and its like
        if not found or (is_scalar and found[0].lanes):
            return None
        return cast(Typing, found + extra)

    immediates = tuple(range(plain.arity, plain.arity + len(extra)))
    if plain.name == "powi":  # its exponent is not overloaded
        return IntrinsicSignature((0,), lambda value: extended(value, I32), immediates)
    return IntrinsicSignature(overloads, extended, immediates)


def _constrained(plain: Operation, name: str) -> Operation:
    if plain.syntax is Syntax.CALL:
        return plain._replace(name=name, meaning=_meaning)
    extra = (*[_PREDICATES] * bool(plain.predicates), *[MODES] * (plain.name in _ROUNDING), EXCEPTIONS)
    signature = _signature(plain, extra)
    return Operation(name, Syntax.INTRINSIC, Shape.OWN, _meaning, plain.arity, since=plain.since, signature=signature)


_NAMES = {op: _PREFIX + (_PLAIN[op].intrinsic or op) for op in (*_ROUNDING, *_EXACT, *_EXTREMES, *maths.TRANSCENDENTAL)}
_PLAIN_NAMES = {name: op for op, name in _NAMES.items()} | {f"{_PREFIX}fcmps": "fcmp"}
_TABLE = {name: _constrained(_PLAIN[op], name) for name, op in _PLAIN_NAMES.items()}
OPERATIONS = list(_TABLE.values())


def constrained(function: Function, mode: Value, exceptions: Value, signalling: bool) -> Function | None:
    """With each of its float operations in the constrained form, as LangRef wants. None if one of them has none."""

    def change(old: Instruction) -> tuple[Instruction]:
        new = old._replace(site=old.site._replace(attributes=(STRICT,))) if old.op in _PLAIN else old
        if old.op not in _NAMES:
            return (new if old.op in _PLAIN and _PLAIN[old.op].syntax is Syntax.INTRINSIC else old,)
        predicate = _metadata(old.predicate).values if old.predicate else ()
        operands = (*old.operands, *predicate, *[mode] * (old.op in _ROUNDING), exceptions)
        op = _NAMES[old.op] + "s" * (signalling and old.op == "fcmp")
        return (new._replace(op=op, operands=operands, flags=(), predicate=""),)

    changed = function.rewrite(change)
    calls = [each for each in changed.instructions() if each.op in _TABLE]
    if not calls or any(each.op in _PLAIN and each.op not in _ON_BITS for each in changed.instructions()):
        return None
    if not all((signature := _TABLE[each.op].signature) and signature.admits(each) for each in calls):
        return None
    return changed._replace(attributes=(*function.attributes, STRICT))


def unconstrained(function: Function) -> Function:
    def change(old: Instruction) -> tuple[Instruction]:
        attributes = tuple(each for each in old.site.attributes if each != STRICT)
        return (plain_form(old) if old.op in _TABLE else old._replace(site=old.site._replace(attributes=attributes)),)

    return function.rewrite(change)._replace(attributes=tuple(each for each in function.attributes if each != STRICT))
