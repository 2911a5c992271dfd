"""The terms that are more than one operation on operands of one type."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

from iseldiff.fuzz.generate.idioms.expansion import Expansion, Number, Operand
from iseldiff.fuzz.generate.idioms.scope import Unfit, shaped
from iseldiff.fuzz.generate.options import NATIVE
from iseldiff.fuzz.generate.shuffle_masks import shuffle_mask
from iseldiff.model.ir.function import Constant, Symbol, Value
from iseldiff.model.ir.operations.masked import FORMS as MASKED
from iseldiff.model.ir.operations.masked import LANE_BITS
from iseldiff.model.ir.types import I1, I8, I32, I64, PTR, VOID, Type, integer
from iseldiff.model.selection.rules.syntax import RuleTerm

MAX_REPETITIONS = 16
# Those that back ends expand in line: the name, the result and the parameters.
_ROUTINES: dict[str, tuple[str, Type, *tuple[Type, ...]]] = {
    **{name: (name, I32, PTR, PTR, I64) for name in ("memcmp", "bcmp")},
    "memmove": ("llvm.memmove.p0.p0.i64", VOID, PTR, PTR, I64, I1),
    "memset": ("llvm.memset.p0.i64", VOID, PTR, I8, I64, I1),
}

Form = Callable[[Expansion, RuleTerm], Operand]
FORMS: dict[str, Form] = {}


def _form(*names: str) -> Callable[[Form], Form]:
    def register(form: Form) -> Form:
        FORMS.update(dict.fromkeys(names, form))
        return form

    return register


def _parts(term: RuleTerm) -> tuple[RuleTerm, ...]:
    return term.children or ()


def _require(condition: object) -> None:
    if not condition:
        raise Unfit


@_form("any")
def _any(own: Expansion, term: RuleTerm) -> Operand:
    """`(any A B)` is one of them."""
    return own.operand(own.choices.pick(_parts(term)))


@_form("let")
def _let(own: Expansion, term: RuleTerm) -> Operand:
    """`(let A B)` is B, which may use the names that A gives."""
    return own.operands(term)[-1]


@_form("all")
def _all(own: Expansion, term: RuleTerm) -> Operand:
    """`(all A B)` is B, and A is a further result."""
    *others, last = map(own.value, _parts(term))
    own.builder.results += others
    return last


@_form("with")
def _with(own: Expansion, term: RuleTerm) -> Operand:
    """`(with[reassoc,nsz] A)` puts these fast-math flags on all the operations of A."""
    _require(not own.builder.is_strict)
    with own.builder.always_with(tuple(dict.fromkeys(map(own.scope.pick, term.value.split(","))))):
        return own.value(_parts(term)[0])


@_form("select")
def _select(own: Expansion, term: RuleTerm) -> Operand:
    condition, *arms = own.operands(term)
    then, otherwise = own.alike(arms, term)
    condition = own.typed(condition, I1)
    _require(condition.type in (I1, then.type.of(I1)))
    return own.builder.emit("select", then.type, [condition, then, otherwise])


@_form("freeze")
def _freeze(own: Expansion, term: RuleTerm) -> Operand:
    value = own.value(_parts(term)[0])
    return own.builder.emit("freeze", value.type, [value])


@_form("if")
def _if(own: Expansion, term: RuleTerm) -> Operand:
    """`(if P A B)` computes A or B, each in a block of its own, and joins them."""
    builder, condition = own.builder, own.value(_parts(term)[0])
    _require(condition.type == I1)
    *labels, join = (builder.name(each) for each in ("then", "else", "join"))
    builder.effect("br", [condition], labels=tuple(labels))
    names, known, results, incoming = own.names, len(builder.available), len(builder.results), {}
    for label, arm in zip(labels, _parts(term)[1:]):
        builder.start(label)
        own.names = dict(names)
        value = own.operand(arm)
        builder.store_results(results)
        incoming[builder.label] = value
        builder.effect("br", [], labels=(join,))
        del builder.available[known:]
    own.names, values = names, own.alike(list(incoming.values()), term)
    builder.start(join)
    return builder.emit("phi", values[0].type, values, labels=tuple(incoming))


@_form("result", "flag")
def _member(own: Expansion, term: RuleTerm) -> Operand:
    """`(result O)` and `(flag O)` are what an operation with overflow gives."""
    pair, index = own.value(_parts(term)[0]), int(term.word == "flag")
    return own.builder.emit("extractvalue", pair.type.members[index], [pair], indices=(index,))


def _repeated(own: Expansion, body: RuleTerm, count: int, type_: Type | None = None) -> list[Value]:
    _require(1 < count <= MAX_REPETITIONS)
    values = []
    for own.scope["j"] in range(count):
        values.append(own.value(body, type_))
    return values


@_form("each")
def _each(own: Expansion, term: RuleTerm) -> Operand:
    """`(each[4] A)` does A for each `j` below 4."""
    return _repeated(own, _parts(term)[0], own.scope.number(term.value))[-1]


@_form("fold")
def _fold(own: Expansion, term: RuleTerm) -> Operand:
    """`(fold[4] or A)` joins A for each `j` below 4, in a chain or in a tree."""
    operator, body = _parts(term)
    values = _repeated(own, body, own.scope.number(term.value))
    op = own.resolved(operator.word, values[0].type.kind)
    if own.choices.chance(70):
        return reduce(lambda *pair: own.apply(op, pair), values)
    while len(values) > 1:
        values = [*values[2:], own.apply(op, values[:2])]
    return values[0]


@_form("as", "bits")
def _as(own: Expansion, term: RuleTerm) -> Operand:
    """`(as:i8 A)` has the same bits in such lanes, by default those of T. `(bits A)` has them in one integer."""
    value = own.value(_parts(term)[0])
    total = value.type.total_bits
    scalar = integer(total) if term.word == "bits" else own.type_of(term).scalar
    _require(total % scalar.bits == 0)
    type_ = shaped(scalar, total // scalar.bits if total > scalar.bits else 0)
    return value if type_ == value.type else own.builder.emit("bitcast", type_, [value])


@_form("shuffle")
def _shuffle(own: Expansion, term: RuleTerm) -> Operand:
    """`(shuffle[e // 2: 2 * i] A B)` gives the number of lanes, if that changes, and the source of lane `i`.

    A has `e` lanes. A negative source is poison. Without brackets the mask is drawn.
    """
    sources = own.alike(own.operands(term))
    own.scope["e"] = lanes = sources[0].type.lanes
    count, _, index = (each.strip() for each in term.value.rpartition(":"))
    _require(lanes and (length := own.scope.number(count or "e")))
    shaped(sources[0].type.scalar, length)
    mask = [] if index else shuffle_mask(own.choices, length, lanes, len(sources))
    for own.scope["i"] in range(length if index else 0):
        source = own.scope.number(index)
        mask.append(source % (lanes * len(sources)) if source >= 0 else None)
    return own.builder.shuffled([*sources, Symbol(sources[0].type, "poison")][:2], mask)


def _lane_index(own: Expansion, term: RuleTerm, lanes: int) -> Value:
    index = own.value(term, I64)
    _require(lanes and not index.type.lanes)
    return Constant(index.type, index.bits % lanes) if isinstance(index, Constant) else index


@_form("lane")
def _lane(own: Expansion, term: RuleTerm) -> Operand:
    """`(lane A 3)`"""
    source = own.value(_parts(term)[0])
    index = _lane_index(own, _parts(term)[1], source.type.lanes)
    return own.builder.emit("extractelement", source.type.scalar, [source, index])


@_form("insert")
def _insert(own: Expansion, term: RuleTerm) -> Operand:
    """`(insert A s 3)`. If A is a constant, it has as many lanes as T."""
    whole, element = own.operand(_parts(term)[0]), own.operand(_parts(term)[1])
    element = own.typed(element, own.typed(whole, own.scope.base).type.scalar)
    _require(not element.type.lanes)
    whole = own.typed(whole, shaped(element.type, own.scope.base.lanes))
    _require(whole.type.scalar == element.type)
    index = _lane_index(own, _parts(term)[2], whole.type.lanes)
    return own.builder.emit("insertelement", whole.type, [whole, element, index])


@_form("build")
def _build(own: Expansion, term: RuleTerm) -> Operand:
    """`(build A)` has A in each lane `j`."""
    lanes = _repeated(own, _parts(term)[0], own.scope.base.lanes, own.scope.base.scalar)
    _require(all(each.type == lanes[0].type.scalar for each in lanes))
    whole: Value = Symbol(shaped(lanes[0].type, len(lanes)), "poison")
    for index, element in enumerate(lanes):
        whole = own.builder.emit("insertelement", whole.type, [whole, element, Constant(I64, index)])
    return whole


@_form("pyramid")
def _pyramid(own: Expansion, term: RuleTerm) -> Operand:
    """`(pyramid add A)` reduces A by shuffles. Lane 0 has the result."""
    value = own.value(_parts(term)[1])
    lanes, op = value.type.lanes, own.resolved(_parts(term)[0].word, value.type.kind)
    _require(lanes)
    steps, is_tidy = [lanes >> at for at in range(1, lanes.bit_length())], own.choices.chance(50)
    for step in steps[: own.choices.pick((6, 6, 6, 2))]:  # some reduce only a part
        mask = [at + step if at < step else None if is_tidy else at ^ step for at in range(lanes)]
        value = own.apply(op, [value, own.builder.shuffled([value, Symbol(value.type, "poison")], mask)])
    return value


@_form("at")
def _at(own: Expansion, term: RuleTerm) -> Operand:
    """`(at:T m 3)` steps over elements, by default bytes."""
    element = own.type_of(term).scalar if term.types else I8
    return own.builder.step(own.value(_parts(term)[0]), element, own.value(_parts(term)[1], I64))


@_form("load")
def _load(own: Expansion, term: RuleTerm) -> Operand:
    """`(load:N m)`"""
    return own.builder.read(own.type_of(term), own.value(_parts(term)[0]))


@_form("store")
def _store(own: Expansion, term: RuleTerm) -> Operand:
    """`(store A m)` is A, which then needs no other use."""
    value = own.value(_parts(term)[0])
    own.builder.write(value, own.value(_parts(term)[1]))
    return value


@_form("atomic")
def _atomic(own: Expansion, term: RuleTerm) -> Operand:
    """`(atomic[or] m A)` is what was there before."""
    pointer, value = map(own.value, _parts(term))
    _require(value.type in NATIVE)
    ordering = own.choices.pick(("seq_cst", "monotonic", "acq_rel"))
    op = own.scope.pick(term.value)
    details = {"predicate": op, "ordering": (ordering,), "align": value.type.bits // 8}
    return own.builder.emit("atomicrmw", value.type, [pointer, value], **details)


@_form("call")
def _call(own: Expansion, term: RuleTerm) -> Operand:
    """`(call[memcmp] m o 8)`. One without a result is 0."""
    name, returns, *parameters = _ROUTINES[own.scope.pick(term.value)]
    arguments = [own.value(*each) for each in zip(_parts(term), parameters)]
    arguments += [Constant(I1, 0)] * (len(parameters) - len(arguments))  # not volatile
    _require([each.type for each in arguments] == parameters and not own.builder.is_strict)
    result = own.builder.intrinsic(name, returns, *arguments)
    return Number("0") if returns == VOID else result


@_form("masked-load", "masked-store")
def _masked(own: Expansion, term: RuleTerm) -> Operand:
    """`(masked-load m P A)` gives A where P is off, and `(masked-store m P A)` is A. `m` may be a vector."""
    address, mask, lanes = map(own.value, _parts(term))
    _require(lanes.type.lanes and mask.type == lanes.type.of(I1) and lanes.type.bits in LANE_BITS)
    _require(address.type in (PTR, lanes.type.of(PTR)))
    stores = term.word == "masked-store"
    name = "masked." + (("gather", "scatter") if address.type.lanes else ("load", "store"))[stores]
    operands = MASKED[name].operands(address, Constant(I32, 1), mask, lanes)
    if not stores:
        return own.builder.emit(name, lanes.type, operands)
    own.builder.effect(name, operands)
    own.builder.stored.add(lanes)
    return lanes
