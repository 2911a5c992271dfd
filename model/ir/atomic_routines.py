"""The routines that LLVM calls for an atomic operation which the CPU lacks: those of libatomic, and the older ones."""

from __future__ import annotations

from collections.abc import Callable

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.function import Instruction, Local
from iseldiff.model.ir.lanes import Lane, Lanes
from iseldiff.model.ir.operations.base import Environment
from iseldiff.model.ir.operations.pointers import load, store
from iseldiff.model.ir.types import I1, I32, I64, PTR, VOID, Type, integer, struct

Body = Callable[[Environment, list[Lanes]], Lanes]
Described = tuple[Type, tuple[Type, ...], Body]  # the result, the parameters and the meaning

_MAX_SIZE = 1024  # bytes
_FETCHING = ("add", "sub", "and", "or", "xor", "nand")


def _update(kind: str, type_: Type) -> Body:
    instruction = Instruction("atomicrmw", Local(type_, ""), (), predicate=kind, align=1)
    return lambda machine, operands: machine.evaluate(instruction, operands[:2])


def _swap_if_equal(machine: Environment, type_: Type, operands: list[Lanes]) -> Lanes:
    typed = (Local(PTR, ""), Local(type_, ""), Local(type_, ""))
    return machine.evaluate(Instruction("cmpxchg", Local(struct(type_, I1), ""), typed, align=1), operands)


def _compare_exchange(machine: Environment, type_: Type, pointer: Lanes, expected_at: Lane, new: Lanes) -> Lanes:
    """What it finds takes the place of what was expected."""
    old, same = _swap_if_equal(machine, type_, [pointer, load(machine, expected_at, type_, 1), new])
    store(machine, expected_at, [old], type_, 1)
    return [Lane(same.bits.zext(32), same.poison)]


def _of_size(size: int) -> dict[str, Described]:
    """Those that pass values in registers. The last parameters are orderings, which one thread cannot tell apart."""
    type_ = integer(8 * size)
    exchange = _update("xchg", type_)
    routines: dict[str, Described] = {
        "atomic_load": (type_, (PTR, I32), lambda m, given: load(m, given[0][0], type_, 1)),
        "atomic_store": (VOID, (PTR, type_, I32), lambda m, given: exchange(m, given)[:0]),
        "atomic_exchange": (type_, (PTR, type_, I32), exchange),
        "atomic_compare_exchange": (
            I32,
            (PTR, PTR, type_, I32, I32),
            lambda m, given: _compare_exchange(m, type_, given[0], given[1][0], given[2]),
        ),
        "sync_lock_test_and_set": (type_, (PTR, type_), exchange),
        "sync_val_compare_and_swap": (type_, (PTR, type_, type_), lambda m, given: _swap_if_equal(m, type_, given)[:1]),
    }
    for kind in _FETCHING:
        routines[f"atomic_fetch_{kind}"] = type_, (PTR, type_, I32), _update(kind, type_)
    for kind in (*_FETCHING, "max", "min", "umax", "umin"):
        routines[f"sync_fetch_and_{kind}"] = type_, (PTR, type_), _update(kind, type_)
    return {f"__{name}_{size}": each for name, each in routines.items()}


def _of_any_size(returns: Type, pointers: int, orderings: int, body: Callable[..., Lanes | None]) -> Described:
    """The size comes first, and values are passed in memory. `body` takes their type, and then the pointers."""

    def sized(machine: Environment, operands: list[Lanes]) -> Lanes:
        size = operands[0][0].bits
        if size.symbolic or not size.is_always(size.at(0)) or not 0 < size.at(0) <= _MAX_SIZE:
            raise Unsupported("an atomic access whose size varies or is vast")
        return body(machine, integer(8 * size.at(0)), *(lane for [lane] in operands[1 : 1 + pointers])) or []

    return returns, (I64, *[PTR] * pointers, *[I32] * orderings), sized


def _copy(machine: Environment, type_: Type, source: Lane, to: Lane) -> None:
    store(machine, to, load(machine, source, type_, 1), type_, 1)


def _exchange(machine: Environment, type_: Type, pointer: Lane, new_at: Lane, old_at: Lane) -> None:
    store(machine, old_at, _update("xchg", type_)(machine, [[pointer], load(machine, new_at, type_, 1)]), type_, 1)


ATOMIC_ROUTINES: dict[str, Described] = {
    **{name: each for size in (1, 2, 4, 8, 16) for name, each in _of_size(size).items()},
    "__atomic_load": _of_any_size(VOID, 2, 1, _copy),
    "__atomic_store": _of_any_size(VOID, 2, 1, lambda m, type_, to, source: _copy(m, type_, source, to)),
    "__atomic_exchange": _of_any_size(VOID, 3, 1, _exchange),
    "__atomic_compare_exchange": _of_any_size(
        I32,
        3,
        2,
        lambda m, type_, at, expected, new: _compare_exchange(m, type_, [at], expected, load(m, new, type_, 1)),
    ),
}
