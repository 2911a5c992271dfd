"""A function of ordinary scalars and vectors, as C for clang. Integers are unsigned, and cast where the sign counts.

The translation need not be right for every input: `clang.py` keeps it only if running it bears it out.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.floats import format_of
from iseldiff.model.ir.function import (
    CALLS,
    Aggregate,
    Block,
    Constant,
    Function,
    Instruction,
    Local,
    Symbol,
    Value,
    constant,
)
from iseldiff.model.ir.types import I1, I8, Type, allocation_size, integer, store_size

_FLOATS = {"half": "_Float16", "bfloat": "__bf16", "float": "float", "double": "double"}
_WIDTHS = {8: "char", 16: "short", 32: "int", 64: "long long", 128: "__int128"}
_ORDERINGS = {"unordered": "relaxed", "monotonic": "relaxed"}

# {0} is an operand, and {s0} the same as a signed number. {T} is the type of the result.
_INFIX = {"add": "+", "sub": "-", "mul": "*", "and": "&", "or": "|", "xor": "^", "shl": "<<", "lshr": ">>"}
_INFIX |= {"udiv": "/", "urem": "%", "fadd": "+", "fsub": "-", "fmul": "*", "fdiv": "/"}
_EXPRESSIONS = {op: f"{{0}} {sign} {{1}}" for op, sign in _INFIX.items()} | {
    "ashr": "({T})({s0} >> {s1})",
    "sdiv": "({T})({s0} / {s1})",
    "srem": "({T})({s0} % {s1})",
    "fneg": "-{0}",
    "freeze": "{0}",
    "bitcast": "__builtin_bit_cast({T}, {0})",
    "ptrtoint": "({T}){0}",
    "extractelement": "{0}[{1}]",
    "abs": "({T})__builtin_elementwise_abs({s0})",
    "ctlz": "__builtin_elementwise_clzg({0}, {width})",
    "cttz": "__builtin_elementwise_ctzg({0}, {width})",
    "bswap": "__builtin_bswap{bits}({0})",
}
_SAME_NAME = """bitreverse fshl fshr sqrt fma copysign floor ceil rint nearbyint round roundeven minnum maxnum minimum
    maximum minimumnum maximumnum canonicalize"""
_BUILTINS = {op: f"elementwise_{op}" for op in _SAME_NAME.split()}
_BUILTINS |= {"ctpop": "elementwise_popcount", "fabs": "elementwise_abs", "ftrunc": "elementwise_trunc"}
_BUILTINS |= {f"vector.reduce.{op}": f"reduce_{op}" for op in ("add", "mul", "and", "or", "xor")}
# These go by the sign of their operands, which is the letter in the place of the *.
_EITHER_SIGN = {"*min": "elementwise_min", "*max": "elementwise_max", "*add.sat": "elementwise_add_sat"}
_EITHER_SIGN |= {
    "*sub.sat": "elementwise_sub_sat",
    "vector.reduce.*min": "reduce_min",
    "vector.reduce.*max": "reduce_max",
}
_BY_SIGN = {op.replace("*", sign): (name, sign == "s") for op, name in _EITHER_SIGN.items() for sign in "su"}
# Whether the source and the result are signed.
_CONVERSIONS = dict.fromkeys(("zext", "trunc", "fpext", "fptrunc", "uitofp", "fptoui"), (False, False))
_CONVERSIONS |= {"sext": (True, False), "sitofp": (True, False), "fptosi": (False, True)}
_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_FLOAT_TESTS = {f"o{name}": f"{{0}} {sign} {{1}}" for name, sign in _RELATIONS.items()} | {
    "one": "({0} < {1}) | ({0} > {1})",
    "ord": "({0} == {0}) & ({1} == {1})",
    "une": "{0} != {1}",
    "uno": "({0} != {0}) | ({1} != {1})",
    "ueq": "(({0} < {1}) | ({0} > {1})) == 0",
    "ult": "({0} >= {1}) == 0",
    "ule": "({0} > {1}) == 0",
    "ugt": "({0} <= {1}) == 0",
    "uge": "({0} < {1}) == 0",
}


class Translation:
    """Raises `Unsupported` for what C cannot say. No text of the IR gets into the C: every name is made here."""

    def __init__(self, function: Function) -> None:
        self.function, self.typedefs = function, dict[str, str]()
        arity, self._blocks = len(function.parameters), {each.label: each for each in function.blocks}
        self.names = {
            name: f"a{at}" if at < arity else f"v{at - arity + 1}" for at, name in enumerate(function.local_names())
        }
        self._labels = {label: f"block{at}" for at, label in enumerate(self._blocks)}

    def definition(self) -> str:
        function = self.function
        parameters = ", ".join(f"{self.type(each.type)} {self.value(each)}" for each, _ in function.parameters)
        waiting = {name: type_ for each in function.instructions() for name, type_ in self._variables(each)}
        lines = []
        for at, block in enumerate(function.blocks):
            lines += [f"{self._labels[block.label]}:"] * bool(at)
            for line in (line for each in block.instructions for line in self._statements(each, block)):
                assigned = line.partition(" = ")[0]  # with no jumps, a variable is declared where it is set
                is_new = len(function.blocks) == 1 and assigned in waiting
                lines.append(f"{waiting.pop(assigned)} {line};" if is_new else f"{line};")
        lines[:0] = (f"{type_} {name};" for name, type_ in waiting.items())
        body = "".join(f"{'' if line.endswith(':') else '  '}{line}\n" for line in lines)
        return f"__attribute__((noinline)) {self.type(function.returns)} f({parameters or 'void'}) {{\n{body}}}"

    def type(self, type_: Type, signed: bool = False) -> str:
        if type_.scalable or (type_.lanes and type_.kind == "ptr"):
            raise Unsupported(type_.text)
        if type_.lanes:
            scalar = self.type(type_.scalar, signed)
            name = f"{scalar.strip('_').lower()}x{type_.lanes}"
            self.typedefs[name] = f"typedef {scalar} {name} __attribute__((ext_vector_type({type_.lanes})));"
            return name
        if type_.kind == "int" and type_.bits in _WIDTHS:
            name, sign = f"{'s' if signed else 'u'}{type_.bits}", "signed" if signed else "unsigned"
            self.typedefs[name] = f"typedef {sign} {_WIDTHS[type_.bits]} {name};"
            return name
        if spelled := (_FLOATS | {"i1": "_Bool", "ptr": "char *", "void": "void"}).get(type_.text):
            return spelled
        raise Unsupported(type_.text)

    def value(self, value: Value, signed: bool = False) -> str:
        type_ = value.type
        if signed and type_.bits == 1:
            return f"-{self._converted(self.value(value), type_.of(I8), True)}"
        if signed:
            return f"({self.type(type_, True)}){self.value(value)}"
        if isinstance(value, Local):
            return self.names[value.name]
        if isinstance(value, Symbol) and type_.bits:
            return self.value(constant(type_, 0))
        if isinstance(value, Aggregate) and type_.lanes:
            return f"({self.type(type_)}){{{', '.join(map(self._literal, value.elements))}}}"
        literal = self._literal(value)
        return literal if type_.text == "i32" or literal.startswith(("(", "_")) else f"({self.type(type_)}){literal}"

    def _literal(self, value: Value) -> str:
        type_ = value.type
        if not isinstance(value, Constant | Symbol):
            raise Unsupported("a global or a constant expression")
        bits = value.bits if isinstance(value, Constant) else 0
        if type_.kind == "float" and type_.text in _FLOATS:
            number = float(format_of(type_).decode(bits))
            raw = f"__builtin_bit_cast({self.type(type_)}, ({self.type(integer(type_.bits))}){bits:#x})"
            return repr(number) if math.isfinite(number) else raw
        if bits >> 64:
            return f"(({self.type(type_)}){bits >> 64:#x} << 64 | {bits % 2**64:#x})"
        return (str(bits) if bits < 10 else hex(bits)) + "u" * (type_.bits == 32)

    def _converted(self, text: str, to: Type, signed: bool = False) -> str:
        name = self.type(to, signed)
        return f"__builtin_convertvector({text}, {name})" if to.lanes else f"({name})({text})"

    def _variables(self, each: Instruction) -> list[tuple[str, str]]:
        """Those that hold its result, with their types."""
        if not each.result:
            return []
        name = self.value(each.result)
        if each.type.kind == "struct":
            return [(f"{name}_{at}", self.type(member)) for at, member in enumerate(each.type.members)]
        return [(own, self.type(each.type)) for own in (name, *[f"{name}_next"] * (each.op == "phi"))]

    def _statements(self, each: Instruction, block: Block) -> Iterator[str]:
        name, op = self.value(each.result) if each.result else "", each.op
        if op == "extractvalue":
            yield f"{name} = {self.value(each.operands[0])}_{each.indices[0]}"
            return
        if op == "shufflevector" and isinstance(mask := each.operands[2], Aggregate):
            lanes = (str(lane.bits) if isinstance(lane, Constant) else "-1" for lane in mask.elements)
            yield f"{name} = __builtin_shufflevector({', '.join([*map(self.value, each.operands[:2]), *lanes])})"
            return
        if op in CALLS:
            raise Unsupported(each.kind if each.kind != op else "a call")
        given = list(map(self.value, each.operands))
        if op in ("br", "switch"):
            yield from self._jumps(each, block, given)
        elif op in ("load", "store", "cmpxchg", "atomicrmw"):
            yield from self._access(each, name, given)
        elif op == "ret":
            yield " ".join(["return", *given])
        elif op == "insertelement":
            yield from (f"{name} = {given[0]}", f"{name}[{given[2]}] = {given[1]}")
        elif op.endswith(".with.overflow") and not each.operands[0].type.lanes:
            signed = op.startswith("s")
            operands = ", ".join(self.value(operand, signed) for operand in each.operands)
            result = f"({self.type(each.operands[0].type, signed)} *)&{name}_0"
            yield f"{name}_1 = __builtin_{op[1:4]}_overflow({operands}, {result})"
        else:
            yield f"{name} = {f'{name}_next' if op == 'phi' else self._expression(each, given)}"

    def _jumps(self, each: Instruction, block: Block, given: list[str]) -> Iterator[str]:
        for phi in (own for label in dict.fromkeys(each.labels) for own in self._blocks[label].instructions):
            if phi.op == "phi" and phi.result:
                yield f"{self.value(phi.result)}_next = {self.value(phi.operands[phi.labels.index(block.label)])}"
        labels = [self._labels[label] for label in each.labels]
        if each.op == "switch":
            yield from (f"if ({given[0]} == {case}) goto {label}" for case, label in zip(given[1:], labels[1:]))
        elif given:
            yield f"if ({given[0]}) goto {labels.pop(0)}"
        yield f"goto {labels[0]}"

    def _access(self, each: Instruction, name: str, given: list[str]) -> Iterator[str]:
        is_store = each.op == "store"
        type_ = each.type if each.op == "load" else each.operands[0 if is_store else 1].type
        orders = [f"__ATOMIC_{_ORDERINGS.get(own, own).upper()}" for own in each.ordering if own.isidentifier()]
        address = f"({self.type(type_)} *){given[is_store]}"
        if each.op == "cmpxchg":
            yield f"{name}_0 = {given[1]}"
            yield f"{name}_1 = __atomic_compare_exchange_n({address}, &{name}_0, {given[2]}, 0, {', '.join(orders)})"
        elif each.op == "atomicrmw":
            builtin = "exchange_n" if each.predicate == "xchg" else f"fetch_{each.predicate}"
            yield f"{name} = __atomic_{builtin}({address}, {given[1]}, {orders[0]})"
        elif orders:
            stored = f"__atomic_store_n({address}, {given[0]}, {orders[0]})"
            yield stored if is_store else f"{name} = __atomic_load_n({address}, {orders[0]})"
        else:
            pointer = (
                given[is_store] if each.align < 2 else f"__builtin_assume_aligned({given[is_store]}, {each.align})"
            )
            sides = f"{pointer}, ({self.type(type_)}[]){{{given[0]}}}" if is_store else f"&{name}, {pointer}"
            yield f"__builtin_memcpy({sides}, {store_size(type_)})"

    def _expression(self, each: Instruction, given: list[str]) -> str:
        op, type_, source = each.op, each.type, each.operands[0].type if given else each.type
        if op in ("icmp", "fcmp"):
            return self._converted(self._comparison(each, given), type_)
        if op in ("scmp", "ucmp"):
            tests = (self._comparison(each._replace(predicate=op[0] + own), given) for own in ("gt", "lt"))
            return " - ".join(self._converted(self._converted(test, type_.of(I1)), type_) for test in tests)
        if op == "select":
            condition = (
                f"-{self._converted(given[0], type_.of(integer(type_.bits)), True)}" if source.lanes else given[0]
            )
            return f"{condition} ? {given[1]} : {given[2]}"
        if op == "getelementptr" and len(given) == 2:
            return f"{given[0]} + {allocation_size(each.element)} * {self.value(each.operands[1], True)}"
        if op in _CONVERSIONS:
            from_signed, to_signed = _CONVERSIONS[op]
            operand = self.value(each.operands[0], from_signed) + " & 1" * (op == "trunc" and type_.bits == 1)
            return f"({self.type(type_)})" * to_signed + self._converted(operand, type_, to_signed)
        if op in _BUILTINS or op in _BY_SIGN:
            builtin, signed = _BY_SIGN.get(op) or (_BUILTINS[op], False)
            operands = ", ".join(self.value(operand, signed) for operand in each.operands)
            return f"({self.type(type_)})" * signed + f"__builtin_{builtin}({operands})"
        if not (template := _EXPRESSIONS.get(op)):
            raise Unsupported(op)
        if "nsw" in each.flags and op in ("add", "sub", "mul") and type_.bits >= 32 and not type_.lanes:
            template = f"{{s0}} {_INFIX[op]} {{s1}}"
        elif op == "mul" and type_.text == "i16":  # which C would multiply as a signed int
            template = f"1u * {template}"
        signed_ones = {
            f"s{at}": self.value(own, True) for at, own in enumerate(each.operands) if f"{{s{at}}}" in template
        }
        width = self.value(constant(type_, type_.bits)) if "{width}" in template else ""
        return template.format(*given, **signed_ones, T=self.type(type_), bits=type_.bits, width=width)

    def _comparison(self, each: Instruction, given: list[str]) -> str:
        if each.op == "fcmp":
            return _FLOAT_TESTS.get(each.predicate, str(int(each.predicate == "true"))).format(*given)
        left, right = (self.value(own, each.predicate.startswith("s")) for own in each.operands)
        return f"{left} {_RELATIONS[each.predicate[-2:]]} {right}"
