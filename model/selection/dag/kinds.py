"""The table of node kinds: the operands and the type of each, and its meaning on `Bits`.

A signature has one letter for each operand, and perhaps the type of the result after a colon.

    =   of the result's type        c   a shift count       f   flags       *   any number of any type
    a   of a type of its own, which all the `a`s share      p   a pointer   _   any one node

A node has one value. Its further results are nodes of their own that name it: `flags`, `overflowed`, `updated` and
`copy_from_reg`. A node without a meaning takes it from the block's surroundings, or has an effect on them.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from iseldiff.model.bits import TRUE, concatenate, number, select
from iseldiff.model.mir.semantics import flags as f
from iseldiff.model.selection.dag import meanings as m
from iseldiff.model.selection.dag.types import FLAGS, OTHER, TYPES, ValueType


class Kind(NamedTuple):
    operands: str
    type: ValueType | None  # if it is always the same
    meaning: Callable[..., Any] | None  # of an `m.Context` and the operands' values
    second: Callable[..., Any] | None  # the same for its further result
    commutes: bool


def _kind(
    signature: str,
    meaning: Callable[..., Any] | None = None,
    second: Callable[..., Any] | None = None,
    commutes: bool = False,
) -> Kind:
    operands, _, result = signature.partition(":")
    type_ = {"": None, "flags": FLAGS, "other": OTHER}[result] if result.isalpha() or not result else TYPES[result]
    return Kind(operands, type_, meaning, second, commutes)


def _as_in_ir(signature: str, names: str, prefix: str = "", commutes: bool = False) -> dict[str, Kind]:
    return {prefix + name: _kind(signature, m.as_in_ir(name), commutes=commutes) for name in names.split()}


def _checked(name: str) -> Kind:
    value, overflow = (m.as_in_ir(f"{name}.with.overflow", result=index) for index in (0, 1))
    return _kind("==", value, overflow, commutes="sub" not in name)


_COMMUTING = "add mul and or xor smin smax umin umax uadd.sat sadd.sat"
_OTHER_BINARY = "sub udiv sdiv urem srem usub.sat ssub.sat"

KINDS: dict[str, Kind] = {
    # Leaves
    "const": _kind("", lambda n: number(n.bits, n.value)),  # unsigned
    "hoisted": _kind("", lambda n: number(n.bits, n.value)),  # an opaque constant, which no combine looks into
    "fconst": _kind("", lambda n: number(n.bits, n.value)),  # the bits of a float
    "vconst": _kind("", lambda n: concatenate(number(n.type.lane.bits, lane) for lane in n.value)),
    "undef": _kind("", lambda n: n.junk(n.bits)),
    "frame_index": _kind(":i64"),  # [FrameObject]
    "global": _kind(":i64"),  # [Symbol]
    "symbol": _kind(":i64"),  # [Symbol], once the target has chosen how to reach it
    "label": _kind(":other"),  # [name]
    "copy_from_reg": _kind("*"),  # [register]: a value from another block, or a result of the call that it names
    # Integers. Where the IR would give poison, a node gives any bits.
    **_as_in_ir("==", _COMMUTING, commutes=True),
    **_as_in_ir("==", _OTHER_BINARY),
    **_as_in_ir("=", "ctpop bswap bitreverse freeze"),
    **_as_in_ir("a", "zext sext trunc"),
    "bitcast": _kind("a", m.same),
    **{name: _kind("=c", m.shift(name)) for name in ("shl", "lshr", "ashr")},
    **{name: _kind("==c", m.funnel(name)) for name in ("fshl", "fshr")},
    "rotl": _kind("=c", lambda n, x, count: m.funnel("fshl")(n, x, x, count)),
    "rotr": _kind("=c", lambda n, x, count: m.funnel("fshr")(n, x, x, count)),
    "abs": _kind("=", lambda n, x: abs(x)),
    "ctlz": _kind("=", lambda n, x: x.leading_zeros()),
    "cttz": _kind("=", lambda n, x: x.trailing_zeros()),
    "ctlz_zero_undef": _kind("=", lambda n, x: select(x.eq(0), n.junk(n.bits), x.leading_zeros())),
    "cttz_zero_undef": _kind("=", lambda n, x: select(x.eq(0), n.junk(n.bits), x.trailing_zeros())),
    "mulhu": _kind("==", lambda n, x, y: m.high_product(x.zext, y.zext, n.bits), commutes=True),
    "mulhs": _kind("==", lambda n, x, y: m.high_product(x.sext, y.sext, n.bits), commutes=True),
    "abdu": _kind("==", lambda n, x, y: select(x.ult(y), y - x, x - y), commutes=True),
    "abds": _kind("==", lambda n, x, y: select(x.slt(y), y - x, x - y), commutes=True),
    **{f"{sign}{name}o": _checked(sign + name) for sign in "us" for name in ("add", "sub", "mul")},
    "overflowed": _kind("a", m.second),  # 1 if that operation did
    "anyext": _kind("a", m.any_extend),
    "sext_inreg": _kind("=", lambda n, x: x.trunc(n.value).sext(n.bits)),  # [bits]
    "assert_zext": _kind("=", m.same),  # [bits]: whoever made the value has extended it
    "assert_sext": _kind("=", m.same),
    "assert_bool": _kind("=", m.same),  # its low byte is 0 or 1
    "setcc": _kind("aa", lambda n, x, y: m.compare(n.value, x, y).zext(n.bits)),  # [condition]
    "select": _kind("a==", lambda n, c, x, y: select(c.trunc(1), x, y)),
    "select_cc": _kind("aa==", lambda n, a, b, x, y: select(m.compare(n.value, a, b), x, y)),
    "pair": _kind("aa", lambda n, low, high: concatenate([low, high])),
    "half": _kind("a", lambda n, x: x.field(n.value * n.bits, n.bits)),  # [0] is the low one
    # Floats, and vectors of them
    **_as_in_ir("==", "fadd fmul", commutes=True),
    **_as_in_ir("==", "fsub fdiv copysign minnum maxnum minimum maximum"),
    **_as_in_ir("=", "fneg fabs sqrt canonicalize"),
    **_as_in_ir("a", "fpext fptrunc fptosi fptoui sitofp uitofp fptosi.sat fptoui.sat lrint"),
    **{name: _kind("=") for name in ("floor", "ceil", "ftrunc", "rint", "round", "nearbyint", "roundeven")},
    "fma": _kind("==="),
    "fsetcc": _kind("aa", lambda n, x, y: m.compare_floats(n.value, x, y).zext(n.bits)),  # [condition]
    # Vectors of integers have kinds of their own, so that no rule for scalars meets them.
    **_as_in_ir("==", _COMMUTING, prefix="v", commutes=True),
    **_as_in_ir("==", f"{_OTHER_BINARY} shl lshr ashr", prefix="v"),
    **_as_in_ir("a", "zext sext trunc", prefix="v"),
    "vabs": _kind("=", m.lanewise(abs)),
    "vsetcc": _kind("aa", m.compare_lanes),  # [condition]: all ones in the lanes where it holds
    "vselect": _kind("a==", lambda n, mask, x, y: x & mask | y & ~mask),
    "extract_element": _kind("a", m.extract_element),  # [lane]; the result may be wider than the lane
    "insert_element": _kind("=a", m.insert_element),  # [lane]; and so may the scalar
    "scalar_to_vector": _kind("a", m.any_extend),
    "build_vector": _kind("*", lambda n, *lanes: concatenate(each.trunc(n.type.lane.bits) for each in lanes)),
    "splat": _kind("a", m.splat),
    "shuffle": _kind("==", m.shuffle),  # [mask], with -1 for any lane
    "concat": _kind("aa", lambda n, low, high: concatenate([low, high])),
    "subvector": _kind("a", lambda n, x: x.field(n.value * n.bits, n.bits)),  # [0] is the low half
    "pick_lanes": _kind("aa", m.shuffle),  # [mask]: a shuffle that changes the number of lanes
    "assemble": _kind("*", m.assemble),  # a vector from the registers that carry it
    "part": _kind("a", m.part),  # [n]: one of those registers
    "lane_signs": _kind("a", m.lane_signs),  # the top bit of each lane, side by side
    "across": _kind("=", m.across),  # [op] of all the lanes, in the lowest
    # Memory. The value is the number of bits in memory, and the node has an `Access`.
    **{name: _kind("p") for name in ("load", "zload", "sload", "anyload")},
    "store": _kind("ap:other"),
    # Atomic accesses. The value is an `Atomic`.
    **{name: _kind("p") for name in ("atomic_load", "load_exclusive")},
    **{name: _kind("ap:other") for name in ("atomic_store", "atomic_update")},
    **{name: _kind(":other") for name in ("fence", "clear_exclusive")},
    "atomic_fetch": _kind("=p"),  # an update that gives what memory held before
    "atomic_cmp_swap": _kind("==p"),  # expected new address; its flags tell whether it has stored
    "store_exclusive": _kind("ap"),  # 0 if it has stored
    # Effects. A terminator comes after its last operand, and `token_factor` gathers all else that the block does.
    # A branch means whether it is taken.
    "token_factor": _kind("*:other"),
    "copy_to_reg": _kind("a:other"),  # [register]
    "lifetime": _kind("p:other"),  # [START or END]
    "prefetch": _kind("p:other"),  # [whether for writing, locality]
    "save_vectors": _kind("ap:other"),  # [offset, registers...] how many are in use, and their area
    "callseq_start": _kind(":other"),  # [bytes of stack]
    "call": _kind("*:other"),  # [Call] callee arguments...
    "tail_call": _kind("*:other"),  # [Call] callee chain arguments...
    "ret": _kind("*:other"),  # [Call] chain values...
    "br": _kind("__:other", lambda n, *_: TRUE),  # label chain
    "brcond": _kind("a__:other", lambda n, c, *_: c.trunc(1)),  # condition label chain
    "br_cc": _kind("aa__:other", lambda n, x, y, *_: m.compare(n.value, x, y)),  # [condition] left right label chain
    "br_jt": _kind("p__:other"),  # index table chain
    "brind": _kind("p_:other"),  # address chain
    # Flags, on both targets. After a subtraction, the carry is the borrow.
    "flags": _kind("a:flags", m.second),
    "cmp": _kind("aa:flags", lambda n, x, y: f.subtract(x, y)[1]),
    "add_flags": _kind("==", lambda n, x, y: x + y, lambda n, x, y: f.add(x, y)[1], commutes=True),
    "sub_flags": _kind("==", lambda n, x, y: x - y, lambda n, x, y: f.subtract(x, y)[1]),
    "and_flags": _kind("==", lambda n, x, y: x & y, lambda n, x, y: f.flags_of(x & y), commutes=True),
    "or_flags": _kind("==", lambda n, x, y: x | y, lambda n, x, y: f.flags_of(x | y), commutes=True),
    "xor_flags": _kind("==", lambda n, x, y: x ^ y, lambda n, x, y: f.flags_of(x ^ y), commutes=True),
    "adc": _kind("==f", *m.with_carry(f.add)),
    "sbb": _kind("==f", *m.with_carry(f.subtract)),
    "cmov": _kind("==f", lambda n, x, y, flags: select(m.holds(n.value, flags), x, y)),  # [condition]
    "set": _kind("f", lambda n, flags: m.holds(n.value, flags).zext(n.bits)),  # [condition]
    "branch": _kind("f__:other", lambda n, flags, *_: m.holds(n.value, flags)),  # [condition] flags label chain
    "widen": _kind("a:i64", m.any_extend),  # the whole register that holds a 32-bit value
    # X86ISD
    "borrow_mask": _kind("f", lambda n, flags: flags("carry").sext(n.bits)),
    "bit_test": _kind("aa:flags", m.bit_test),
    "lea_mul": _kind("=", lambda n, x: x * n.value),  # [3, 5 or 9]
    "wrapper": _kind("p:i64", m.same),  # [whether from RIP]: a symbol that an address may absorb
    "umul_flags": _kind("==", lambda n, x, y: x * y, m.product_flags("umul"), commutes=True),
    "smul_flags": _kind("==", lambda n, x, y: x * y, m.product_flags("smul"), commutes=True),
    "umul_lohi": _kind("==", lambda n, x, y: x * y, lambda n, x, y: m.high_product(x.zext, y.zext, n.bits), True),
    "smul_lohi": _kind("==", lambda n, x, y: x * y, lambda n, x, y: m.high_product(x.sext, y.sext, n.bits), True),
    "high_product": _kind("=", m.second),
    "bsr": _kind("==", lambda n, kept, x: select(x.eq(0), kept, x.bit_length() - 1)),
    "bsf": _kind("==", lambda n, kept, x: select(x.eq(0), kept, x.trailing_zeros())),
    "ucomi": _kind("aa:flags", m.x86_float_flags),
    "fmask": _kind("==", lambda n, x, y: m.compare_floats(n.value, x, y).sext(n.bits)),  # [condition]
    "fmin": _kind("==", m.pick("folt")),
    "fmax": _kind("==", m.pick("fogt")),
    "cvtt": _kind("a"),  # the lowest lane as a signed integer, or the least one if it does not fit
    "vandn": _kind("==", lambda n, x, y: ~x & y),
    "pmuludq": _kind("==", m.lanewise(lambda x, y: (x & 0xFFFFFFFF) * (y & 0xFFFFFFFF))),
    "packss": _kind("aa", m.pack_signed),
    "low_lane_only": _kind("a", lambda n, x: x.zext(n.bits)),
    # AArch64ISD
    "csinc": _kind("==f", lambda n, x, y, flags: select(m.holds(n.value, flags), x, y + 1)),
    "csinv": _kind("==f", lambda n, x, y, flags: select(m.holds(n.value, flags), x, ~y)),
    "csneg": _kind("==f", lambda n, x, y, flags: select(m.holds(n.value, flags), x, -y)),
    "ccmp": _kind("aaf:flags", m.conditional(f.subtract)),  # [when to compare, what holds otherwise]
    "ccmn": _kind("aaf:flags", m.conditional(lambda x, y: f.subtract(x, -y))),  # so the carry is a borrow here too
    "fccmp": _kind("aaf:flags", m.conditional(lambda x, y: (x, m.aarch64_float_flags(x, y)))),
    "fcmp": _kind("aa:flags", lambda n, x, y: m.aarch64_float_flags(x, y)),
    "cbz": _kind("a__:other", lambda n, x, *_: m.compare(n.value, x, x.like(0))),  # [eq or ne] value label chain
    "tbz": _kind(
        "aa__:other", lambda n, x, bit, *_: m.compare(n.value, x.lshr(bit) & 1, x.like(0))
    ),  # [eq or ne] value bit label chain
    "extr": _kind("==", lambda n, x, y: concatenate([y, x]).field(n.value, n.bits)),  # [count]
    "settled": _kind("=", m.settled),  # [op, immediate]: logic whose immediate must stay as it was chosen
    "ubfm": _kind("=", m.bit_field("zext")),  # [immr, imms]
    "sbfm": _kind("=", m.bit_field("sext")),
    "bfm": _kind("==", m.merged_field),
    "or_shifted": _kind("==", m.or_shifted),  # [the shift, encoded]
    "low_half": _kind("a:i32", lambda n, x: x.trunc(32)),
    "offset": _kind("", lambda n: number(n.bits, n.value)),  # a constant that is moved whole
    "duplicate": _kind("a", m.splat),  # a `splat` of a constant, which no combine folds again
    "count_bytes": _kind("a", m.count_bytes),  # a vector with the number of set bits in its low half
    "table": _kind("*", m.look_up),  # indices registers...: the bytes that the indices name
    "page": _kind("p:i64"),  # of a symbol
    "add_low": _kind("pp:i64"),  # a symbol's page, and its place in the page
    "load_got": _kind("p:i64"),
    "indexed_load": _kind("p"),  # [Indexing]
    "indexed_store": _kind("ap:other"),
    "updated": _kind("_:i64"),  # the address that an indexed access leaves behind
}

SHIFTS = frozenset(("shl", "lshr", "ashr", "rotl", "rotr"))
# On vectors, each lane of their result comes from the same lane of their operands.
LANEWISE = frozenset(f"v{name}" for name in f"{_COMMUTING} {_OTHER_BINARY} shl lshr ashr abs setcc".split())
LANEWISE |= {
    "fadd",
    "fsub",
    "fmul",
    "fdiv",
    "fma",
    "fneg",
    "fabs",
    "sqrt",
    "copysign",
    "minnum",
    "maxnum",
    "fmin",
    "fmax",
}
LANEWISE |= {"floor", "ceil", "ftrunc", "rint", "round", "nearbyint", "roundeven"}
LANEWISE |= {"sitofp", "uitofp", "fptosi", "fptoui", "fpext", "fptrunc"}
LOADS = frozenset(("load", "zload", "sload", "anyload"))
