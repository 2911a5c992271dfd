"""The model emits only correct code: its output is proved on a sample that fires every selection rule."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import count, islice
from random import Random
from unittest.mock import patch

import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.recipe import Recipe
from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.parser import parse_module
from iseldiff.model.ir.printer import print_function
from iseldiff.model.mir import refinement
from iseldiff.model.mir.printer import print_machine_function
from iseldiff.model.mir.semantics import INSTRUCTION_SETS
from iseldiff.model.selection import MODELLED_TARGETS, Declined, backend_of, predict, rule_names
from iseldiff.oracles.checks.proof import counterexample

MAX_FUNCTIONS = 20_000
PROOFS_PER_RULE = 2  # if it fires so often; one function may not show what is wrong with it
WIDTHS = (8, 16, 32, 32, 64, 64)
BINARY = ("add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr")
PREDICATES = ("eq", "ne", "eq", "ne", "ult", "ugt", "ule", "uge", "slt", "sgt")

# What gives rise to the nodes that have no operation of their own in the IR, in the rules' own notation.
ORIGINS = {
    "rotl": ["(or (shl x #k) (lshr x #j))", "(or (shl x (and y #top)) (lshr x (and (sub 0 y) #top)))"],
    "extr": ["(or (shl x #k) (lshr y #j))"],
    "bfm": ["(or (and x #hole) (and (shl|lshr y #k) #run))", "(or (and x #hole) (and y #run))"],
    "bit_test": ["(cmp (and x (shl 1 y)) 0)", "(cmp (and x #bit) 0)"],
    "adc": ["(add (add x y) (set))", "(add x (set))"],
    "sbb": ["(sub (sub x y) (set))", "(sub x (set))"],
    "borrow_mask": ["(sub 0 (set))", "(cmov -1 y)"],
}
ORIGINS["rotr"] = ORIGINS["rotl"]
# Shapes that a rule asks for in its condition, where its pattern does not show them.
CONTEXTS = [
    "(and|xor (shl 1 y) (xor x -1))",
    "(and x (xor (shl 1 y) -1))",
    "(add|sub:64 z (mul (zext|sext x:32) (zext|sext y:32)))",
    "(and|or|xor:64 (zext (shl:32 x #k)) #c)",
    "(or (and x #hole) #fill)",
    "(and|or (set) (set))",
    "(add|sub|and|or|xor x (shl|lshr|ashr y #k))",
    *(origin for origins in ORIGINS.values() for origin in origins),
]


def parse_pattern(text):
    """The pattern that begins the text, as a nested list."""
    stack = [[]]
    for token in re.findall(r"[()]|[^\s()]+", re.sub(r"\w+=(?=[(#])", "", text)):
        if token == "(":
            stack.append([])
        else:
            finished = stack.pop() if token == ")" else token
            stack[-1].append(finished)
        if len(stack) == 1:
            return stack[0][0]
    raise AssertionError(text)


class Instance:
    """A random function in the shape of a pattern. It only has to fire the rule now and then."""

    def __init__(self, random, pattern):
        self.random, self.parameters, self.lines, self.named = random, ["ptr %p"], [], {}
        self.shift, self.low, self.high = (random.random() for _ in range(3))
        bits = self.width(pattern, WIDTHS)
        result = self.value(pattern, bits)
        body = "\n".join([*self.lines, f"ret i{bits} {result}"])
        [self.function] = parse_module(f"define i{bits} @f({', '.join(self.parameters)}) {{\n{body}\n}}")

    def emit(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def width(self, term, allowed):
        stated = re.search(r":([\d|]+)", term[0] if isinstance(term, list) else term)
        return self.random.choice([each for each in allowed if stated and str(each) in stated[1].split("|")] or allowed)

    def value(self, term, bits):
        if isinstance(term, list):
            op = self.random.choice(re.match(r"(?:\w+=)?([\w|]+)", term[0])[1].split("|"))
            return self.operation(op.removesuffix("_flags"), [*term[1:], "_", "_", "_"], bits)
        name = re.match(r"[-#\w]+", term)[0]
        if name.lstrip("-").isdigit():
            return int(name) % (1 << bits)
        if name == "_" or (name, bits) not in self.named:
            self.named[name, bits] = self.constant(name[1:], bits) % (1 << bits) if name[0] == "#" else self.leaf(bits)
        return self.named[name, bits]

    def operation(self, op, operands, bits):
        random, (first, second, *_) = self.random, operands
        narrower, wider = [each for each in WIDTHS if each < bits], [each for each in WIDTHS if each > bits]
        if op in ORIGINS:
            return self.value(parse_pattern(random.choice(ORIGINS[op])), bits)
        if op in BINARY:
            second = "#k" if op.startswith(("sh", "ls", "as")) and str(second).startswith("#") else second
            return self.emit(f"{op} i{bits} {self.value(first, bits)}, {self.value(second, bits)}")
        if op == "sext_inreg" and narrower:
            return self.refit(first, bits)
        if op == "anyext" and narrower and random.random() < 0.5:  # as when a narrow operation is promoted
            return self.operation("zext", [[random.choice(BINARY[:6]), first, "_"], "_"], bits)
        if (op.endswith("ext") and narrower) or (op == "trunc" and wider):
            own, op = self.width(first, wider if op == "trunc" else narrower), op if op in ("sext", "trunc") else "zext"
            return self.emit(f"{op} i{own} {self.value(first, own)} to i{bits}")
        if op.endswith("load"):
            return self.load(bits) if op == "load" else self.operation(op[0] + "ext", [["load"], "_"], bits)
        if op in ("cmp", "set", "cmov"):
            compared, own = (
                (operands if op == "cmp" else ["_", random.choice(("_", "#c", "0"))]),
                self.width(first, WIDTHS),
            )
            left, right = (self.value(each, own) for each in compared[:2])
            condition = self.emit(f"icmp {random.choice(PREDICATES)} i{own} {left}, {right}")
            arms = [self.value(each, bits) for each in (operands[:2] if op == "cmov" else ("1", "0"))]
            if op == "cmov":
                return self.emit(f"select i1 {condition}, i{bits} {arms[0]}, i{bits} {arms[1]}")
            return self.emit(f"zext i1 {condition} to i{bits}")
        return self.value("#c" if op == "const" else "_", bits)

    def refit(self, term, bits):
        narrow = self.random.choice([each for each in WIDTHS if each < bits])
        part = self.emit(f"trunc i{bits} {self.value(term, bits)} to i{narrow}")
        return self.emit(f"sext i{narrow} {part} to i{bits}")

    def constant(self, name, bits):
        random, low = self.random, int(self.low * (bits - 1))
        shift, run = max(int(self.shift**2 * bits), 1), (2 << low + int(self.high * (bits - 1 - low))) - (1 << low)
        known = {"k": shift, "j": bits - shift, "top": bits - 1, "bit": 1 << low, "run": run, "hole": ~run}
        known["fill"] = random.getrandbits(bits) & run
        others = (1, -1, 128, 255, 65535, bits, run >> low, random.getrandbits(random.randint(1, bits)), -(1 << low))
        return known[name] if name in known else random.choice([*known.values(), *others])

    def leaf(self, bits):
        kind = self.random.random()
        if kind < 0.3 and len(self.lines) < 6:
            return self.operation(self.random.choice((*BINARY, "zext", "sext", "set")), ["_", "#c"], bits)
        if kind < 0.45 or len(self.parameters) == 6:
            return self.load(bits)
        extension = self.random.choice(("", "", "zeroext ", "signext ")) if bits < 32 else ""
        self.parameters.append(f"i{bits} {extension}%a{len(self.parameters)}")
        return self.parameters[-1].split()[-1]

    def load(self, bits):
        address = self.emit(f"getelementptr i8, ptr %p, i64 {8 * self.random.randrange(-4, 40)}")
        return self.emit(f"load i{bits}, ptr {address}, align {self.random.choice((1, bits // 8, 8))}")


def functions(target, proved):
    """From the core generator, and aimed at each selection rule that is not yet among those `proved`."""
    random = Random(0)
    choices = Choices(byte for _ in count() for byte in random.randbytes(4096))
    patterns = {rule.name: parse_pattern(rule.text) for rule in backend_of(target).selection.rules}
    while True:
        yield GENERATORS["core"].build(choices, Recipe((1, 4)))
        yield Instance(random, parse_pattern(random.choice(CONTEXTS))).function
        for _ in range(2):
            yield Instance(
                random, random.choice([each for name, each in patterns.items() if name not in proved])
            ).function


def traits(prediction):
    """The rules that fired, and the opcodes that each gave. A rule on its own is best: nothing can hide its fault."""
    alone = len(set(prediction.rules) - {"argument", "return"}) == 1
    emitted = zip(prediction.rules, prediction.mir.instructions())
    return {*prediction.fired, *((rule, each.opcode, alone) for rule, each in emitted)}


@cache
def proved_sample(target):
    """The search ends once every selection rule has fired. On the way, whatever has a new trait is proved."""
    wanted, tried, proved, sample = set(rule_names(target, selection_only=True)), set(), Counter(), []
    for function in islice(functions(target, proved), MAX_FUNCTIONS):
        try:
            prediction = predict(function, target)
            fired, opcodes = set(prediction.fired), {each.opcode for each in prediction.mir.instructions()}
            assert opcodes <= INSTRUCTION_SETS[target].opcodes.keys(), "the model emits an opcode without a meaning"
            if traits(prediction) <= tried and all(proved[name] >= PROOFS_PER_RULE for name in fired & wanted):
                continue
            tried |= traits(prediction)
            with patch.object(refinement, "EFFORT", 200_000):  # another function will do, if this one is hard
                witness = counterexample(function, prediction.mir, target)
        except (Declined, Unsupported):
            continue
        assert not witness, f"{print_function(function)}{print_machine_function(prediction.mir)}{prediction.fired}"
        sample.append((function, prediction))
        proved.update(fired)
        if wanted <= proved.keys():
            break
    return sample, wanted - proved.keys()


@pytest.mark.parametrize("target", MODELLED_TARGETS)
def test_every_selection_rule_is_proved_on_some_function(target):
    sample, unfired = proved_sample(target)
    print(f"{target}: {len(sample)} proved functions fire {len({name for _, p in sample for name in p.fired})} rules")
    assert not unfired, f"nothing fires {sorted(unfired)}: delete such a rule, or add its shape to CONTEXTS"


def is_refuted(function, target):
    try:
        return bool(counterexample(function, predict(function, target).mir, target))
    except Unsupported:
        return False


@pytest.mark.parametrize(
    ("target", "right", "broken"),
    [
        ("x86_64", "(MOV32rr x)", "x"),
        ("x86_64", "x -128)", "x 128)"),
        ("x86_64", "(CMOV{w}rr y x", "(CMOV{w}rr x y"),
        ("aarch64", "(ORRWrs $wzr x 0)", "x"),
        ("aarch64", "(EON{SIZE[w]}rr", "(EOR{SIZE[w]}rr"),
        ("aarch64", "rri x y c)", "rri y x c)"),
    ],
)
def test_a_broken_rule_is_refuted(monkeypatch, request, target, right, broken):
    sample, _ = proved_sample(target)
    selection = backend_of(target).selection
    names = {rule.name for rule in selection.rules if right in rule.text}
    assert names
    monkeypatch.setattr(
        selection, "rules", [replace(each, text=each.text.replace(right, broken)) for each in selection.rules]
    )
    selection.clear()  # of the matchers made from the rules
    request.addfinalizer(selection.clear)
    affected = [function for function, prediction in sample if names.intersection(prediction.fired)]
    assert any(is_refuted(function, target) for function in affected)
