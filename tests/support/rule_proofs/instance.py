"""A small DAG of one shape, in which all that a rule may ask about is unknown, and what the rule makes of it."""

from functools import cached_property

import z3

from iseldiff.model.bits import Bits, concatenate
from iseldiff.model.known_bits import KnownBits
from iseldiff.model.mir.semantics.flags import flags_of
from iseldiff.model.selection.dag.evaluation import Evaluation
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.kinds import KINDS, LOADS
from iseldiff.model.selection.dag.meanings import Context, as_in_ir
from iseldiff.model.selection.dag.memory import MemOperand
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.types import FLAGS, OTHER
from rule_proofs.shapes import SHIFTS
from rule_proofs.symbolic import Number, term_of
from rule_proofs.terms import Z3Term

_MEMORY = z3.Function("memory", z3.BitVecSort(64), z3.BitVecSort(8))


def variable(name, width):
    return Bits(width, Z3Term(z3.BitVec(name, width)))


def term(bits):
    return bits.data.expression if bits.symbolic else z3.BitVecVal(bits.data, bits.width)


def truth(bit):
    return term(bit) == 1


class _Promises:
    def __init__(self, node):
        self.node = node

    def __contains__(self, promise):
        node = self.node
        if not _broken(node.op, promise):
            return False
        node.made.add(promise)
        return node.instance.path.holds(z3.Bool(f"{node.name} {promise}"))

    def __bool__(self):
        return any(each in self for each in ("nsw", "nuw", "exact", "disjoint", "nneg"))

    def __iter__(self):
        return iter(())


def _broken(op, promise):
    """When a node breaks its promise, from the node and its operands."""
    if promise in ("nsw", "nuw") and op in ("add", "sub", "mul"):
        return as_in_ir(f"{promise[1]}{op}.with.overflow", result=1)
    return {
        ("or", "disjoint"): lambda n, x, y: (x & y).ne(0),
        ("zext", "nneg"): lambda n, x: x.sign,
        ("udiv", "exact"): lambda n, x, y: x.urem(y).ne(0),
        ("sdiv", "exact"): lambda n, x, y: x.srem(y).ne(0),
    }.get((op, promise))


class _Unknown(Node):
    """Of its bits, its sign bits and its promises, anything may be known that is true."""

    def __init__(self, instance, name, kind, *rest):
        super().__init__(kind, *rest)
        self.kind = kind
        self.instance, self.name, self.asked, self.made = instance, name, set(), set()
        self.promises, self.first_args = _Promises(self), self.args

    def _ask(self, what, width):
        self.asked.add(what)
        return self.instance.path.unsigned(z3.BitVec(f"{self.name} {what}", width))

    @property
    def known(self):
        known = KnownBits.__new__(KnownBits)
        if self.kind == "const":
            known.ones = known.maximum = self.value
        else:
            known.ones = self._ask("ones", self.bits)
            known.maximum = known.ones | self._ask("maximum", self.bits)
            if self.kind == "zext":  # so much is always known
                known.maximum &= (1 << self.first_args[0].bits) - 1
                known.ones &= known.maximum
        known.width, known.zeros = self.bits, known.maximum ^ (1 << self.bits) - 1
        return known

    @property
    def sign_bits(self):
        return self.known.sign_bits if self.kind == "const" else self._ask("sign bits", 8) + 1

    known = known.setter(lambda self, _: None)
    sign_bits = sign_bits.setter(lambda self, _: None)

    def facts(self, value):
        own, bits = term(value(self)) if self.asked else None, self.bits
        if "ones" in self.asked:
            ones, maximum = (z3.BitVec(f"{self.name} {what}", bits) for what in ("ones", "maximum"))
            yield z3.And(own & ones == ones, own & ~(ones | maximum) == 0)
        if "sign bits" in self.asked:
            copies = z3.BitVec(f"{self.name} sign bits", 8)
            count = z3.ZeroExt(bits - 8, copies) if bits >= 8 else z3.Extract(bits - 1, 0, copies)
            yield z3.And(z3.ULT(copies, bits), own << count >> count == own)
        for promise in self.made:
            broken = _broken(self.op, promise)(Context(self, None, None), *map(value, self.args))
            yield z3.Not(z3.And(z3.Bool(f"{self.name} {promise}"), truth(broken)))


class _Leaf(_Unknown):
    """Any value at all. It notes whether a rule asks what computes it."""

    @property
    def op(self):
        self.instance.looks_beneath = True
        return "copy_from_reg"

    op = op.setter(lambda self, _: None)


class _Graph(Graph):
    """It folds nothing, so that a rule is proved alone, and it keeps every node."""

    def __init__(self, instance, phases):
        self.instance, self.phases = instance, phases
        super().__init__(instance.target)

    @cached_property
    def phase(self):
        holds = self.instance.path.holds
        return next((each for each in self.phases[:-1] if holds(z3.Bool(each))), self.phases[-1])

    early = property(lambda self: self.phase == "early", lambda self, _: None)
    late = property(lambda self: self.phase == "late", lambda self, _: None)

    def leaf(self, op, type_, value=None):
        if type(value) is Number:
            return self.add(_Unknown(self.instance, "", op, type_, (), value))
        return super().leaf(op, type_, value)

    def add(self, node):
        if type(node.value) is Number and not node.args:
            self.version += 1
            node.serial = self.version
            return node
        return super().add(node)

    def _unlist(self, node):
        node.serial = 0


class _Values(Evaluation):
    def __init__(self, side, numbers):
        super().__init__(None, None)
        self.side, self.numbers, self.junk = side, numbers, {}

    def __call__(self, node):
        if node not in self._values:
            self._values[node] = self._leaf(node) if not KINDS[node.op].meaning or not node.args else None
            if self._values[node] is None:
                self._values[node] = self._apply(KINDS[node.op].meaning, node)
        return self._values[node]

    def _junk_in(self, node, width):
        """The same in both DAGs, except that each use of `undef` chooses anew."""
        name = f"junk {self.numbers.setdefault(node, len(self.numbers))} {width} {self.side * (node.op == 'undef')}"
        return self.junk.setdefault(name, (variable(name, width), node))[0]

    def _apply(self, meaning, node):
        if type(node.value) is Number:
            node.value = int(node.value)
        return meaning(Context(node, lambda width: self._junk_in(node, width), self._second), *map(self, node.args))

    def _leaf(self, node):
        if node.op in ("const", "hoisted"):
            return Bits(node.bits, Z3Term(term_of(node.value, node.bits)) if type(node.value) is Number else node.value)
        if node.op in LOADS:
            address, size = term(self(node.args[0])), int(node.value)
            loaded = concatenate(Bits(8, Z3Term(_MEMORY(address + at))) for at in range(-(-size // 8))).trunc(size)
            if node.op == "anyload":
                return concatenate([loaded, self._junk_in(node, node.bits - size)])
            return loaded.sext(node.bits) if node.op == "sload" else loaded.zext(node.bits)
        if node.type is FLAGS:
            return flags_of(
                variable(node.name, 8),
                **{
                    flag: lambda flag=flag: variable(f"{node.name} {flag}", 1)
                    for flag in ("zero", "negative", "carry", "overflow")
                },
            )
        if type(node) is _Leaf:
            return variable(node.name, node.bits or 1)
        if not KINDS[node.op].meaning:
            raise NotImplementedError(f"{node.op} has no meaning")
        return None


def _requirements(node, value):
    """What holds of every node that computes something. A rule may count on it, and must keep to it."""
    if node.op in ("udiv", "urem", "sdiv", "srem"):
        x, y = map(value, node.args)
        yield truth(y.ne(0) & ~(x.eq(1 << x.width - 1) & y.eq(-1)) if node.op[0] == "s" else y.ne(0))
    elif node.op in ("select", "brcond") and node.args[0].bits > 1:
        yield truth(value(node.args[0]).ult(2))
    elif node.op == "cmp":  # with any other operand it is a `sub_flags`
        yield truth(value(node.args[1]).eq(0))
    elif node.op in ("assert_zext", "assert_sext"):
        low = value(node).trunc(node.value)
        yield truth(value(node).eq((low.zext if node.op == "assert_zext" else low.sext)(node.bits)))


def _below(roots):
    found = dict.fromkeys(roots)
    for node in (pending := list(found)):
        pending += [arg for arg in node.args if found.setdefault(arg, node) is node]
    return list(found)


class Instance:
    """`reader` is a condition that is asked of the root's flags. If it `is_shared`, inner nodes have other users."""

    def __init__(self, shape, target, phases, is_shared, reader, path):
        self.shape, self.target, self.path, self.nodes = shape, target, path, {}
        self.g = _Graph(self, phases)
        self.root = self._node(shape)
        seen = [self.root] if self.root.type is not FLAGS else []
        if reader and self.root.type is FLAGS:
            seen.append(self.g.node("set", 8, self.root, value=reader))
        elif reader and self.root.op.endswith("o"):
            seen.append(self.g.node("overflowed", target.comparison_bits, self.root))
        elif reader:
            seen.append(self.g.node("set", 8, self.g.op("flags", self.root), value=reader))
        if is_shared:
            inner = [each for each in shape.walk() if each is not shape and each.type.bits and not each.one_use]
            seen += [self._node(each) for each in inner if each.op != "const"]
        self.seen = [self.g.add(Node("copy_to_reg", OTHER, (each,), at)) for at, each in enumerate(seen)]
        self.before = {node: node.args for node in _below(self.seen)}
        self.looks_beneath = False

    def _node(self, shape):
        if shape.op == "const" and shape.value is not None:
            return self.g.constant(shape.type, shape.value)
        key = shape.name, shape.type
        if key not in self.nodes:
            value, args = shape.value, tuple(map(self._node, shape.operands))
            if shape.op in ("const", "hoisted"):
                value = self._constant(shape)
            is_leaf = shape.op == "leaf"
            node = (_Leaf if is_leaf else _Unknown)(
                self, shape.name, shape.op, shape.type, args, shape.name if is_leaf else value
            )
            node.accesses = (
                (MemOperand(len(self.nodes), False, value, version=len(self.nodes)),) if shape.op in LOADS else ()
            )
            self.nodes[key] = self.g.add(node)
        return self.nodes[key]

    def _constant(self, shape):
        number = self.path.unsigned(z3.BitVec(shape.name, shape.type.bits))
        return int(number) if self.path.pins else number

    def fold(self, node):
        """Stands for the function of that name, which takes only true numbers."""
        value = _Values("", {})
        return self.path.unsigned(
            z3.substitute(term(value(node)), *((term(each), term(each.like(0))) for each, _ in value.junk.values()))
        )

    def apply(self, matcher):
        """Whether the rule fires."""
        result = matcher(self.root, self.g)
        self.looked_beneath = self.looks_beneath
        if result is not None and result is not True:
            result = result if isinstance(result, Node) else self.g.constant(self.root.type, result)
            if result.type is not self.root.type:
                raise TypeError(f"{self.root} becomes {result}")
            self.g.replace(self.root, result)
        return result is not None

    def claim(self):
        """When the rewrite is wrong; the old DAG's junk, any choice of which may excuse it; and guesses for that."""
        changed = [each for each in self.seen if any(self.before.get(own) != own.args for own in _below([each]))]
        after = {node: node.args for node in _below(changed)}
        new = _Values("new", {})
        old = _Values("old", new.numbers)
        results = [new(each.args[0]) for each in changed]
        kept = [each for node in after for each in _requirements(node, new)]
        for node, args in self.before.items():
            node.args = args
        wanted = [old(each.args[0]) for each in changed]
        given = []
        for node in self.before:
            given += _requirements(node, old)
            given += node.facts(old) if isinstance(node, _Unknown) else ()
            if node.op in SHIFTS:  # or else it is poison
                given.append(truth(old(node.args[1]).zext(72).ult(node.bits)))
        for node, args in after.items():
            node.args = args
        right = z3.And(*kept, *(term(a) == term(b) for a, b in zip(wanted, results)))
        free = [each for name, (each, node) in old.junk.items() if name not in new.junk and node.op not in SHIFTS]
        sources = [*results[:1], *(each for each, _ in new.junk.values())]
        guesses = [[each.like(0) for each in free], [each.like(-1) for each in free]]
        guesses += [
            [
                source.zext(max(source.width, each.width)).field(max(source.width - each.width, 0), each.width)
                for each in free
            ]
            for source in sources
        ]
        return z3.And(*given, z3.Not(right)), list(map(term, free)), [list(map(term, each)) for each in guesses]
