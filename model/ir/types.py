"""IR types, and their size in memory on the 64-bit little-endian targets that are executed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count, repeat
from typing import Literal, NamedTuple

_REMEMBERED = 4096  # types; a long run meets ever new structs

Kind = Literal["int", "float", "ptr", "struct", "array", "void", "other"]


class Type(NamedTuple):
    """A vector has the kind and the bits of its lanes, so that lane-wise code needs no second case."""

    text: str
    kind: Kind
    bits: int = 0
    lanes: int = 0  # 0 unless a vector
    members: tuple[Type, ...] = ()  # the fields of a struct, or the one element type of an array or vector
    length: int = 0  # of an array
    packed: bool = False
    scalable: bool = False  # a vector of `lanes` times vscale lanes
    precision: int = 0  # of a float: the bits of its significand, which with `bits` tell its format

    def __str__(self) -> str:
        return self.text

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def scalar(self) -> Type:
        return self.members[0] if self.lanes else self

    @property
    def total_bits(self) -> int:
        return self.bits * (self.lanes or 1)

    def of(self, scalar: Type) -> Type:
        """The same shape with another lane type."""
        return vector(self.lanes, scalar, self.scalable) if self.lanes else scalar


@cache
def integer(bits: int) -> Type:
    return Type(f"i{bits}", "int", bits)


@cache
def vector(lanes: int, scalar: Type, scalable: bool = False) -> Type:
    text = f"<{'vscale x ' * scalable}{lanes} x {scalar}>"
    return Type(text, scalar.kind, scalar.bits, lanes, (scalar,), scalable=scalable, precision=scalar.precision)


def byte_type(bits: int) -> Type:
    """Its bits may be poison one by one. An integer is poison as a whole, which permits more."""
    return Type(f"b{bits}", "int", bits)


def array(length: int, element: Type) -> Type:
    return Type(f"[{length} x {element}]", "array", members=(element,), length=length)


def struct(*fields: Type, packed: bool = False) -> Type:
    text = "{ " + ", ".join(map(str, fields)) + " }" if fields else "{}"
    return Type(f"<{text}>" if packed else text, "struct", members=fields, packed=packed)


I1, I8, I16, I32, I64, I128 = map(integer, (1, 8, 16, 32, 64, 128))
HALF = Type("half", "float", 16, precision=11)
BFLOAT = Type("bfloat", "float", 16, precision=8)
FLOAT = Type("float", "float", 32, precision=24)
DOUBLE = Type("double", "float", 64, precision=53)
X86_FP80 = Type("x86_fp80", "float", 80, precision=64)
FP128 = Type("fp128", "float", 128, precision=113)
FLOATS = (HALF, BFLOAT, FLOAT, DOUBLE, X86_FP80, FP128)
PTR = Type("ptr", "ptr", 64)
VOID = Type("void", "void")
UNKNOWN = Type("?", "other")  # the result of an instruction that is kept as text


def parts(type_: Type) -> tuple[Type, ...]:
    """The lanes, fields or elements one level down."""
    return type_.members if type_.kind == "struct" else type_.members * (type_.lanes or type_.length)


@lru_cache(_REMEMBERED)
def scalars(type_: Type) -> tuple[Type, ...]:
    """The scalars that a value consists of, in order."""
    if not type_.members:
        return () if type_.kind in ("void", "struct") else (type_,)
    return tuple(scalar for part in parts(type_) for scalar in scalars(part))


def store_size(type_: Type) -> int:
    """The bytes that a load or store touches."""
    return (type_.total_bits + 7) // 8 if type_.bits else allocation_size(type_)


@lru_cache(_REMEMBERED)
def alignment(type_: Type) -> int:
    if not type_.bits:
        return 1 if type_.packed else max(map(alignment, type_.members), default=1)
    natural = 1 << (store_size(type_) - 1).bit_length()
    return natural if type_.lanes else min(natural, 16)


@lru_cache(_REMEMBERED)
def allocation_size(type_: Type) -> int:
    """The distance between neighbours in an array."""
    if type_.kind == "array":
        return type_.length * allocation_size(type_.members[0])
    end = store_size(type_) if type_.bits else field_offsets(type_)[-1]
    return round_up(end, alignment(type_))


@lru_cache(_REMEMBERED)
def field_offsets(type_: Type) -> tuple[int, ...]:
    """Where each field of a struct starts, and then where the last one ends."""
    offsets, end = [], 0
    for field in type_.members:
        offsets.append(end if type_.packed else round_up(end, alignment(field)))
        end = offsets[-1] + allocation_size(field)
    return (*offsets, end)


def members_with_offsets(type_: Type) -> Iterator[tuple[int, Type]]:
    """The fields of a struct, or the elements of an array."""
    if type_.kind == "struct":
        return zip(field_offsets(type_), type_.members)
    return zip(count(0, allocation_size(type_.members[0])), repeat(type_.members[0], type_.length))


def round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


@lru_cache(_REMEMBERED)
def is_plain(type_: Type) -> bool:
    """Whether the type is made only of integers, floats and ordinary pointers, in a fixed number."""
    return type_.kind != "other" and not type_.scalable and all(map(is_plain, type_.members))


@lru_cache(_REMEMBERED)
def nesting(type_: Type) -> int:
    return 1 + max(map(nesting, type_.members)) if type_.members else 0


@lru_cache(_REMEMBERED)
def has_settled_layout(type_: Type, widest: int = 128) -> bool:
    """Before LLVM 18, x86-64 aligned every integer of more than 64 bits to 8 bytes, and not to 16."""
    if type_.bits:
        return bool(type_.lanes) or type_.kind == "float" or type_.bits <= widest
    return all(has_settled_layout(each, 64 if type_.kind == "struct" else widest) for each in type_.members)


@lru_cache(_REMEMBERED)
def scalar_count(type_: Type) -> int:
    """`len(scalars(type_))`, without building what may be a very long tuple."""
    if type_.kind in ("struct", "void"):
        return sum(map(scalar_count, type_.members))
    return (type_.lanes or type_.length) * scalar_count(type_.members[0]) if type_.members else 1
