"""Make a function miss, by one detail, a pattern that it matches. The usual bug in a combine is a wrong guard."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from iseldiff.fuzz.generate.builder import Builder
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.options import NATIVE, GeneratorOptions
from iseldiff.model.ir.edits import changeable_operands, values_before, with_operand
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.function import Aggregate, Constant, Function, Instruction, Local, Symbol, Value
from iseldiff.model.ir.interfaces import is_call
from iseldiff.model.ir.operations import FLAGS_SINCE, OPERATIONS, Shape, Syntax
from iseldiff.model.ir.types import I1, I8, I128, PTR, Type

TRIES = 8

# Each may be mistaken for any other in its group.
_COUNTERPARTS = [
    *("add sub", "add or", "or xor", "and or", "add xor", "lshr ashr", "lshr ashr", "shl lshr", "zext sext"),
    *("udiv sdiv", "urem srem", "umin umax smin smax", "fshl fshr", "ctlz cttz", "bswap bitreverse", "ucmp scmp"),
    *("uadd.sat sadd.sat usub.sat ssub.sat", "ushl.sat sshl.sat", "umul.with.overflow smul.with.overflow"),
    "uadd.with.overflow sadd.with.overflow usub.with.overflow ssub.with.overflow",
    "vector.reduce.umin vector.reduce.umax vector.reduce.smin vector.reduce.smax",
    "vector.reduce.add vector.reduce.or vector.reduce.xor vector.reduce.and",
    *("fadd fsub", "fmul fdiv", "fneg fabs", "minnum maxnum minimum maximum", "floor ceil ftrunc round rint"),
    *("fptosi fptoui", "fptosi.sat fptoui.sat", "sitofp uitofp"),
]
_NEIGHBOURS = {
    "icmp": ["eq ne", "eq ule", "ne ugt", *(f"u{each} s{each}" for each in ("lt", "le", "gt", "ge"))],
    "fcmp": ["ord uno", "oeq one", "ueq une", *(f"o{each} u{each}" for each in ("eq", "ne", "lt", "le", "gt", "ge"))],
}
for _op, _letters in (("icmp", "us"), ("fcmp", "uo")):
    _NEIGHBOURS[_op] += [f"{each}lt {each}le {each}gt {each}ge" for each in _letters]
    _NEIGHBOURS[_op] += [f"{each}{side}t {each}{side}e" for each in _letters for side in "lg"]
_NUDGES: tuple[Callable[[int, int], int], ...] = (  # of a number, and of a power of two that fits its type
    *[lambda number, _: number + 1, lambda number, _: number - 1] * 3,
    lambda number, _: number * 2,
    lambda number, _: number * 2 + 1,
    lambda number, _: number >> 1,
    lambda number, _: -number,
    lambda number, _: ~number,
    *[lambda number, bit: number ^ bit] * 2,
    lambda number, bit: number & bit - 1,
)
_FAST_MATH = ("nnan", "ninf", "nsz")
_PROMISES_ABOUT_MEMORY = ("memory(", "readnone", "readonly", "argmemonly", "speculatable")


def near_miss(
    function: Function,
    choices: Choices,
    options: GeneratorOptions,
    spared: Iterable[Instruction] = (),
    is_bound: bool = False,
) -> Function:
    """With one small change to an instruction that is not `spared`, which may leave dead code.

    It may gain a parameter, unless it `is_bound` to its signature by a caller, or makes calls itself.
    """
    fixed = set(map(id, spared))
    candidates = [each for each in function.instructions() if _is_changeable(each) and id(each) not in fixed]
    miss = _Miss(function, choices, options, is_bound or any(map(is_call, function.instructions())))
    for _ in range(TRIES if candidates else 0):
        change = choices.pick(_CHANGES)
        for _ in range(4):  # so that a change which suits few instructions gets its share too
            old = choices.pick(candidates)
            if (new := change(miss, old)) and (new != old or miss.blocks["entry"]):
                return miss.applied(old, new)
    return function


def _is_changeable(instruction: Instruction) -> bool:
    operation = OPERATIONS.get(instruction.op)
    is_scalable = any(each.type.scalable for each in instruction.operands) or instruction.type.scalable
    return (
        bool(operation) and OPERATIONS[instruction.op].syntax not in (Syntax.CONTROL, Syntax.CALL) and not is_scalable
    )


def _others(groups: Iterable[str], own: str) -> list[str]:
    return [each for group in map(str.split, groups) if own in group for each in group if each != own]


class _Miss(Builder):
    """Each change gives the instruction that takes the old one's place, after what it has emitted, or else None."""

    def __init__(self, function: Function, choices: Choices, options: GeneratorOptions, is_bound: bool) -> None:
        super().__init__(choices, options)
        self.is_bound = is_bound or function.variadic or bool(function.convention)
        self.function, self.parameters = function, list(function.parameters)
        self.taken = {*function.local_names(), *(f"%{block.label}" for block in function.blocks)}

    def applied(self, old: Instruction, new: Instruction) -> Function:
        changed = self.function.rewrite(lambda each: (*self.blocks["entry"], new) if each is old else (each,))
        return changed._replace(parameters=tuple(self.parameters))

    def _position(self, instruction: Instruction, *classes: type) -> int | None:
        operands = instruction.operands
        found = [at for at in changeable_operands(instruction) if isinstance(operands[at], classes)]
        found = [at for at in found if operands[at].type.kind in ("int", "float")]
        return self.choices.pick(found) if found else None

    def other_constant(self, old: Instruction) -> Instruction | None:
        if (at := self._position(old, Constant, Aggregate)) is None:
            return None
        value = old.operands[at]
        nudge, bit = self.choices.pick(_NUDGES), 1 << self.position(value.type.bits)

        def nudged(lane: Value) -> Value:
            if not isinstance(lane, Constant):
                return lane
            if lane.type.kind == "int":
                return lane._replace(bits=nudge(lane.signed, bit) % (1 << lane.type.bits))
            own, step = format_of(lane.type), nudge(0, 0)  # the next float either way, or else the other sign
            magnitude = lane.bits & ~own.sign
            can_step = step and 0 < magnitude < own.infinity
            return lane._replace(
                bits=own.step(magnitude, step) | lane.bits & own.sign if can_step else lane.bits ^ own.sign
            )

        if not isinstance(value, Aggregate):
            return with_operand(old, at, nudged(value))
        only = self.choices.below(len(value.elements)) if self.choices.chance(45) else None
        lanes = (nudged(each) if only in (None, lane) else each for lane, each in enumerate(value.elements))
        return with_operand(old, at, value._replace(elements=tuple(lanes)))

    def poison_lane(self, old: Instruction) -> Instruction | None:
        """The optimizer leaves such lanes where nothing needs them, and combines may take them for any value."""
        at = self._position(old, Aggregate)
        if at is None or not isinstance(value := old.operands[at], Aggregate) or value.type.lanes < 2:
            return None
        lanes = list(value.elements)
        lanes[self.choices.below(len(lanes))] = Symbol(value.type.scalar, "poison")
        return with_operand(old, at, value._replace(elements=tuple(lanes)))

    def other_lane(self, old: Instruction) -> Instruction | None:
        if old.op != "shufflevector" or not isinstance(mask := old.operands[2], Aggregate):
            return None
        lanes, at, width = list(mask.elements), self.choices.below(len(mask.elements)), old.operands[0].type.lanes
        reach, own = width * (1 if isinstance(old.operands[1], Symbol) else 2), lanes[at]
        index = own.bits if isinstance(own, Constant) else at
        index = self.choices.pick((index + 1, index - 1, index + width, index + width // 2, self.choices.below(reach)))
        lanes[at] = Symbol(own.type, "poison") if self.choices.chance(25) else Constant(own.type, index % reach)
        return with_operand(old, 2, mask._replace(elements=tuple(lanes)))

    def other_predicate(self, old: Instruction) -> Instruction | None:
        others = _others(_NEIGHBOURS.get(old.op, ()), old.predicate)
        return old._replace(predicate=self.choices.pick(others)) if others else None

    def other_operation(self, old: Instruction) -> Instruction | None:
        if not (others := _others(_COUNTERPARTS, old.op)):
            return None
        new = OPERATIONS[self.choices.pick(others)]
        if new.since > self.options.llvm or old.type.bits % new.width_multiple:
            return None
        flags = tuple(each for each in old.flags if each in new.flags or old.type.kind == new.takes == "float")
        return old._replace(op=new.name, flags=flags)

    def other_flags(self, old: Instruction) -> Instruction | None:
        own = OPERATIONS[old.op]
        flags = [each for each in own.flags if FLAGS_SINCE.get((old.op, each), 0) <= self.options.llvm]
        if old.op == "fcmp" or (old.type.kind == "float" and (own.shape is Shape.SAME or old.op == "select")):
            flags = [] if "fast" in old.flags else list(_FAST_MATH)
        if not flags or old.op in ("getelementptr", "alloca") or old.ordering:
            return None
        toggled = self.choices.pick([each for each in flags if each in old.flags] * 3 + flags)
        kept = [each for each in old.flags if each not in flags]
        return old._replace(flags=(*kept, *(each for each in flags if (each in old.flags) != (each == toggled))))

    def swapped(self, old: Instruction) -> Instruction | None:
        at = int(old.op == "select")
        if not {at, at + 1} <= {*changeable_operands(old)} or old.operands[at].type != old.operands[at + 1].type:
            return None
        if old.operands[at].type.kind == "ptr":
            return None
        return with_operand(with_operand(old, at, old.operands[at + 1]), at + 1, old.operands[at])

    def other_operand(self, old: Instruction) -> Instruction | None:
        if (at := self._position(old, Local)) is None:
            return None
        self.available = values_before(self.function, old)
        others = [each for each in self.existing(old.operands[at].type) if each != old.operands[at]]
        return with_operand(old, at, self.choices.pick(others)) if others else None

    def frozen(self, old: Instruction) -> Instruction | None:
        if (at := self._position(old, Local)) is None:
            return None
        return with_operand(old, at, self.emit("freeze", old.operands[at].type, [old.operands[at]]))

    def extra_use(self, old: Instruction) -> Instruction | None:
        if (at := self._position(old, Local)) is None or self.is_bound:
            return None
        value = old.operands[at]
        if any(each.value == value for each in self.parameters) or (value.type.bits % 8 and value.type.scalar != I1):
            return None
        if value.type.scalar == I1:
            value = self.emit(self.choices.pick(("zext", "sext")), value.type.of(I8), [value])
        self.effect("store", [value, self.parameter(PTR, ("noalias",))], align=1)
        attributes = (each for each in self.function.attributes if not each.startswith(_PROMISES_ABOUT_MEMORY))
        self.function = self.function._replace(attributes=tuple(attributes))
        return old

    def _other_type(self, type_: Type) -> Type:
        lanes = (*NATIVE, *[I128] * (not type_.lanes))
        return type_.of(self.choices.pick([each for each in lanes if each != type_.scalar]))

    def _resized(self, value: Value, type_: Type, extension: str) -> Value:
        if isinstance(value, Aggregate):
            return Aggregate(type_, tuple(self._resized(each, type_.scalar, extension) for each in value.elements))
        if isinstance(value, Symbol) and value.text in ("poison", "undef"):
            return value._replace(type=type_)
        if isinstance(value, Constant):
            return Constant(type_, (value.signed if extension == "sext" else value.bits) % (1 << type_.bits))
        return self.emit(extension if type_.bits > value.type.bits else "trunc", type_, [value])

    def other_width(self, old: Instruction) -> Instruction | None:
        """The operation in wider or narrower lanes, or a cast by way of them."""
        own, source = OPERATIONS[old.op], old.operands[0].type if old.operands else PTR
        if source.kind != "int" or source.scalar == I1 or source.lanes > 16 or own.width_multiple > 1:
            return None
        type_, extension = self._other_type(source), self.choices.pick(("zext", "sext"))
        if own.shape in (Shape.WIDEN, Shape.NARROW) and type_ != old.type:
            op = "trunc" if type_.bits > old.type.bits else "zext" if old.op == "trunc" else old.op
            return Instruction(op, old.result, (self._resized(old.operands[0], type_, extension),))
        if own.shape not in (Shape.SAME, Shape.COMPARE, Shape.CONVERT):
            return None
        operands = tuple(self._resized(each, type_, extension) for each in old.operands)
        if own.shape is not Shape.SAME:
            return old._replace(operands=operands)
        result = self.emit(old.op, type_, operands)
        return Instruction(extension if type_.bits < source.bits else "trunc", old.result, (result,))


_CHANGES = (
    *[_Miss.other_constant] * 5,
    *[_Miss.other_predicate, _Miss.other_operation] * 3,
    *[_Miss.other_lane, _Miss.other_flags, _Miss.swapped, _Miss.extra_use, _Miss.other_width, _Miss.other_operand] * 2,
    _Miss.frozen,
    _Miss.poison_lane,
)
