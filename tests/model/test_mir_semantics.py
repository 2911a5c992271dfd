"""Every opcode's meaning is held against the real machine: the MIR and its object code run on the same inputs."""

import re
from collections import defaultdict
from itertools import product

import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.recipe import Recipe
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.bits import Unsupported
from iseldiff.model.ir.parser import parse_module
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.mir.semantics import INSTRUCTION_SETS
from iseldiff.model.mir.semantics.generic import GENERIC
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.simulation import is_wrong, simulate

FEATURES = {"x86_64": "+bmi,+bmi2,+lzcnt,+popcnt,+movbe,+fast-bextr,+sbb-dep-breaking,+avx2", "aarch64": "+cssc"}
FEATURED_OPERATIONS = {
    "x86_64": ("and", "xor", "lshr", "ctlz", "cttz", "ctpop", "bswap", "fshl", "sext"),
    "aarch64": ("smin", "smax", "umin", "umax", "abs", "cttz", "ctpop"),
}

# The alternatives that no function here makes LLVM 22 select. Most are selected by older versions only.
UNREACHED = {
    "x86_64": {
        "{ADD,SUB,ADC,SBB,AND,OR,XOR}{8,16,32,64}{rr,ri,ri8,ri32,rm,mr,mi,mi8,mi32}": "mi8 ri8",
        "{CMP,TEST}{8,16,32,64}{rr,ri,ri8,ri32,rm,mr,mi,mi8,mi32}": "mi8 ri8",
        "ADD{8,16,32,64}{rr,ri,ri8,ri32}_DB": "16 ri8",
        "IMUL{16,32,64}r{ri,ri8,ri32,mi,mi8,mi32}": "mi8 ri8",
        "MULX{32,64}{,H}r{r,m}": "32",
        "{SHL,SHR,SAR,ROL,ROR}{8,16,32,64}{r,m}{i,1,CL}": "1",
        "BLS{I,R,MSK}{32,64}r{r,m}": "m",
        "JMP64m": "JMP64m",  # in static code only
    },
    "aarch64": {},
}

PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")

# Lines end in `;`, and the last gives the result. T is the type, W one twice as wide, and M the highest bit's number.
# X and Y become parameters, loads or constants.
BINARY = [
    *(f"{op} T X, Y" for op in ("add", "sub", "mul", "and", "or", "xor", "udiv", "sdiv", "urem", "srem")),
    *(f"%n = and T Y, M; {op} T X, %n" for op in ("shl", "lshr", "ashr")),
    *(f"call T @llvm.{op}(T X, T {low}, T Y)" for op in ("fshl", "fshr") for low in ("X", "%c")),
    "call T @llvm.fshr(T %c, T X, T Y)",
    *(f"call T @llvm.{op}(T X, T Y)" for op in ("smin", "smax", "umin", "umax")),
    *(
        f"%s = call {{T, i1}} @llvm.{op}.with.overflow(T X, T Y); %o = extractvalue {{T, i1}} %s, 1;"
        "%v = extractvalue {T, i1} %s, 0; select i1 %o, T %c, T %v"
        for op in ("sadd", "uadd", "ssub", "smul", "umul")
    ),
    *(f"%k = icmp ult T %c, 77; %z = zext i1 %k to T; %s = {op} T X, Y; {op} T %s, %z" for op in ("add", "sub")),
    *(
        f"%u = {op} T X to W; %v = {op} T Y to W; %m = mul W %u, %v; %h = lshr W %m, M; trunc W %h to T"
        for op in ("zext", "sext")
    ),
    "%u = zext T X to W; %v = zext T Y to W; %m = mul W %u, %v; %g = lshr W %m, M; %h = lshr W %g, 1; trunc W %h to T",
    "%k = icmp slt T X, Y; select i1 %k, T %c, T 9",
    "%k = icmp ult T X, Y; sext i1 %k to T",
    "%k = icmp ugt T %c, 99; select i1 %k, T X, T Y",
    "%m = and T X, Y; %k = icmp eq T %m, 0; zext i1 %k to T",
    "%m = shl T %c, 7; %n = and T Y, 127; or T %m, %n",
    *(f"%n = xor T Y, -1; {op} T X, %n" for op in ("and", "or", "xor")),
    *(f"%n = and T Y, M; %t = shl T 1, %n; {op} T X, %t" for op in ("or", "xor")),
    "%n = and T Y, M; %t = shl T 1, %n; %u = xor T %t, -1; and T X, %u",
    "%n = and T Y, M; %t = shl T 1, %n; %u = and T X, %t; %k = icmp ne T %u, 0; zext i1 %k to T",
    "%n = and T Y, M; %t = shl T 1, %n; %u = sub T %t, 1; and T X, %u",
    "%n = and T Y, M; %s = lshr T X, %n; %w = and T %c, 7; %t = shl T 1, %w; %u = sub T %t, 1; and T %s, %u",
    *(
        f"%k = icmp {first} T X, %c; %l = icmp {second} T %c, Y; %m = {op} i1 %k, %l; select i1 %m, T X, T 3"
        for first, second, op in (("slt", "ugt", "and"), ("ule", "eq", "or"))
    ),
    "%k = icmp ult T %c, X; %l = icmp sgt T X, Y; %m = and i1 %l, %k; %n = icmp ne T %c, -3; %o = and i1 %n, %m;"
    "select i1 %o, T X, T 3",
    "%k = icmp ult T %c, Y; %z = sext i1 %k to T; and T X, %z",
]
UNARY = [
    *(f"{op} T X, {constant}" for op, constant in (("add", 1), ("add", -1), ("xor", -1), ("mul", 9), ("lshr", 1))),
    "sub T 0, X",
    "%s = lshr T X, 3; and T %s, 31",
    "store T -5, ptr %q; %k = icmp eq T X, 0; %z = zext i1 %k to i8; store i8 %z, ptr %p; add T %c, 0",
    "%k = icmp ult T X, %c; select i1 %k, T -1, T 8",
    "%k = icmp ult T X, %c; %l = icmp slt T X, 9; %m = and i1 %l, %k; select i1 %m, T X, T 3",
    "%k = icmp ult T X, %c; %l = icmp slt T X, -9; %m = and i1 %l, %k; select i1 %m, T X, T 3",
    *(f"call T @llvm.{op}(T X, i1 false)" for op in ("ctlz", "cttz", "abs")),
    *(f"call T @llvm.{op}(T X)" for op in ("ctpop", "bitreverse")),
    "%v = call T @llvm.ctpop(T X); and T %v, 1",
    "%u = zext T X to W; %v = call W @llvm.bswap(W %u); %w = lshr W %v, M; trunc W %w to T",
    "%n = sub T 0, X; and T X, %n",
    *(f"%n = add T X, -1; {op} T X, %n" for op in ("and", "xor")),
    "%s = ashr T X, M; %v = xor T X, %s; %w = shl T %v, 1; %o = or T %w, 1; call T @llvm.ctlz(T %o, i1 true)",
    "%m = and T X, -16; %n = lshr T %c, 3; %o = and T %n, 15; or T %m, %o",
    "%t = shl T 1, M; %u = lshr T %t, 2; %m = and T X, %u; %k = icmp eq T %m, 0; select i1 %k, T %c, T 5",
    *(f"%k = icmp {predicate} T X, %c; zext i1 %k to T" for predicate in PREDICATES),
    *(
        f"%n = {op}; %k = icmp slt T X, 0; select i1 %k, T %c, T %n"
        for op in ("sub T 0, X", "xor T X, -1", "add T X, 1")
    ),
    *(
        f"%n = {shift} T X, 3; {op} T %c, %n"
        for shift, op in (("shl", "add"), ("lshr", "sub"), ("ashr", "and"), ("shl", "xor"), ("lshr", "or"))
    ),
    *(f"%s = lshr T X, 3; %n = xor T %s, -1; {op} T %c, %n" for op in ("and", "or", "xor")),
    *(f"%s = shl T X, 2; %v = {op} T %c, %s; %k = icmp eq T %v, 0; zext i1 %k to T" for op in ("and", "add")),
    "%m = mul T X, %c; sub T %a, %m",
    *(f"%n = trunc T X to i7; %e = {op} i7 %n to T; add T %c, %e" for op in ("zext", "sext")),
    *(
        f"%m = and T X, {mask}; %k = icmp {predicate} T %m, 0; br i1 %k, label %then, label %end;"
        "then: store T %c, ptr %q; br label %end; end: add T X, %c"
        for mask, predicate in (*product((4, -1), ("eq", "ne")), (-1, "slt"), (-1, "sge"))
    ),
]
WHOLE = [
    *(
        f"define i{wide} @f(ptr %p, i{narrow} %a, i{wide} %b, i32 %i) {{ %j = and i32 %i, 7; %h = sub i32 %j, 3;"
        f"%k = sext i32 %h to i64; %l = or i64 %k, 1; %g = getelementptr i{narrow}, ptr %p, {index};"
        f"%v = load i{narrow}, ptr %g; %w = {op} i{narrow} %v to i{wide}; store i{narrow} %a, ptr %g;"
        f"%x = {op} i{narrow} %a to i{wide}; %y = {use} i{wide} %b, %x; %z = xor i{wide} %w, %y; ret i{wide} %z }}"
        for narrow, wide in ((8, 16), (8, 32), (8, 64), (16, 32), (16, 64), (32, 64), (64, 128))
        for op in ("zext", "sext")
        for index, use in (("i64 3", "add"), ("i64 -3", "sub"), ("i32 %h", "mul"), ("i64 %l", "xor"))
    ),
    *(
        f"define i64 @f(i32 %a, i32 %b, i64 %c) {{ %x = {op} i32 %a to i64; %y = {op} i32 %b to i64;"
        f"%m = mul i64 %x, %y; %r = {use} i64 %c, %m; ret i64 %r }}"
        for op in ("zext", "sext")
        for use in ("add", "sub")
    ),
    *(
        f"define ptr @f(ptr %p, {type_} %a) {{ %g = getelementptr i8, ptr %p, i64 16; {access}; ret ptr %g }}"
        for type_ in ("i8", "i16", "i32", "i64", "float", "double", "<2 x i64>")
        for at in ("%p", "%g")
        for access in (
            f"store {type_} %a, ptr {at}",
            f"%v = load {type_}, ptr {at}; %o = getelementptr i8, ptr %p, i64 -64; store {type_} %v, ptr %o",
        )
    ),
    *(
        f"define {type_} @f({type_} %a, ptr %p) {{ %v = load {type_}, ptr %p;"
        f"%s = call {type_} @llvm.bswap({type_} %a);"
        f"store {type_} %s, ptr %p; %r = call {type_} @llvm.bswap({type_} %v); ret {type_} %r }}"
        for type_ in ("i16", "i32", "i64")
    ),
    *(
        f"define i{bits} @f(i{bits} %a) {{ %s = call i{bits} @llvm.bswap(i{bits} %a);"
        f"%r = call i{bits} @llvm.fshl(i{bits} %s, i{bits} %s, i{bits} {bits // 2}); ret i{bits} %r }}"
        for bits in (32, 64)
    ),
    *(
        f"define i64 @f(ptr %p, ptr %q) {{ %g = getelementptr i8, ptr %p, i64 16; %v = load {type_}, ptr {at};"
        f"store ptr %g, ptr %q; %w = {op} {type_} %v to i64; ret i64 %w }}"
        for type_, op in (("i8", "sext"), ("i16", "zext"), ("i32", "sext"))
        for at in ("%p", "%g")
    ),
    *(
        f"define {type_} @f(ptr %p) {{ %g = getelementptr i8, ptr %p, i64 {offset}; %v = load {lane}, ptr %g;"
        f"%r = insertelement {type_} zeroinitializer, {lane} %v, i32 0; ret {type_} %r }}"
        for lanes, lane in ((16, "i8"), (8, "i16"), (4, "i32"), (2, "i64"))
        for type_, offset in product([f"<{lanes} x {lane}>"], (8, -8))
    ),
    *(
        f"define void @f({type_} %a, ptr %p) {{ %g = getelementptr i8, ptr %p, i64 {offset};"
        f"%e = extractelement {type_} %a, i32 {index}; store {lane} %e, ptr %g; ret void }}"
        for type_, lane in (("<16 x i8>", "i8"), ("<8 x i16>", "i16"))
        for offset, index in product((8, -8), (0, 3))
    ),
    "define void @f(<2 x i32> %a, <4 x i32> %b, ptr %p, ptr %q) {"
    "%x = shufflevector <2 x i32> %a, <2 x i32> zeroinitializer, <4 x i32> <i32 0, i32 1, i32 2, i32 3>;"
    "store <4 x i32> %x, ptr %p; ret void }",
    "define void @f(<2 x i64> %a, ptr %p) {"
    "%x = shufflevector <2 x i64> %a, <2 x i64> zeroinitializer, <4 x i32> <i32 0, i32 1, i32 2, i32 3>;"
    "store volatile <4 x i64> %x, ptr %p; ret void }",
    "define i1 @f(ptr %p) { %v = load i64, ptr %p; %k = icmp eq i64 %v, 0; ret i1 %k }",
    "define <2 x i64> @f(ptr %p) { %g = getelementptr i8, ptr %p, i64 -16; %v = load <2 x i64>, ptr %g;"
    "ret <2 x i64> %v }",
    "define void @f(<8 x i8> %a, ptr %p) { %c = call <8 x i8> @llvm.ctpop(<8 x i8> %a);"
    "%s = call i8 @llvm.vector.reduce.add(<8 x i8> %c); store i8 %s, ptr %p; ret void }",
    "define float @f(<4 x float> %a) { %e = extractelement <4 x float> %a, i32 3; ret float %e }",
    "define double @f(<2 x double> %a) { %e = extractelement <2 x double> %a, i32 1; ret double %e }",
    "define i128 @f(i128 %a, ptr %p) { %v = load volatile i128, ptr %p; store volatile i128 %a, ptr %p; ret i128 %v }",
    "define i128 @f(i128 %a) { %v = call i128 @llvm.ctpop(i128 %a); ret i128 %v }",
    *(
        f"define i128 @f(i128 %a, i128 %b) {{ %v = call i128 @llvm.{op}(i128 %a, i128 %b); ret i128 %v }}"
        for op in ("uadd.sat", "sadd.sat", "ssub.sat", "smin")
    ),
    *(f"define i128 @f(i128 %a, i128 %b) {{ %v = {op} i128 %a, %b; ret i128 %v }}" for op in ("add", "sub", "mul")),
    *(f"define {type_} @f() minsize {{ ret {type_} 77 }}" for type_ in ("i32", "i64")),
    "define void @f(ptr %p, ptr %q) { %v = load <4 x i64>, ptr %p, align 1; store <4 x i64> %v, ptr %q; ret void }",
    "define i32 @f(i32 %a, i64 %b, i8 %c, i8 %d, i8 %e, i8 %f, i8 %g, i8 %h, i16 %i, i32 %j) {"
    "%k = zext i16 %i to i32; %r = sub i32 %k, %j; ret i32 %r }",
    "define i32 @f(i32 %a, i32 %b) { entry: %n = and i32 %a, 7; br label %loop;"
    "loop: %i = phi i32 [0, %entry], [%j, %loop]; %s = phi i32 [%b, %entry], [%t, %loop]; %t = mul i32 %s, 3;"
    "%j = add i32 %i, 1; %k = icmp ult i32 %j, %n; br i1 %k, label %loop, label %end; end: ret i32 %s }",
    "define i32 @f(i32 %a, i32 %b) { %n = and i32 %a, 31; switch i32 %n, label %else ["
    + " ".join(f"i32 {case}, label %case{case}" for case in range(16))
    + "];"
    + "".join(f"case{case}: %v{case} = mul i32 %b, {case + 70}; ret i32 %v{case};" for case in range(16))
    + "else: ret i32 0 }",
]
# V is a vector type of N lanes, and E the type of a lane.
VECTOR = [
    *(
        f"define V @f(V %a, V %b) {{ %r = {op} V %a, %b; ret V %r }}"
        for op in ("add", "sub", "mul", "and", "or", "xor")
    ),
    "define i64 @f(V %a) { %e = extractelement V %a, i32 1; %s = SEXT E %e to i64; ret i64 %s }",
    "define i32 @f(V %a) { %e = extractelement V %a, i32 1; %s = SEXT E %e to i32; ret i32 %s }",
    "define E @f(V %a, E %b) { %e = extractelement V %a, i32 1; %r = udiv E %e, %b; ret E %r }",
    "define V @f(V %a, E %b) { %r = insertelement V %a, E %b, i32 1; ret V %r }",
    "define V @f(V %a, V %b) { %e = extractelement V %b, i32 0; %r = insertelement V %a, E %e, i32 1; ret V %r }",
    "define V @f(V %a, ptr %p) { %e = load E, ptr %p; %r = insertelement V %a, E %e, i32 1; ret V %r }",
    "define ptr @f(V %a, ptr %p) { %e = extractelement V %a, i32 1; store E %e, ptr %p;"
    "%r = getelementptr E, ptr %p, i64 1; ret ptr %r }",
    "define void @f(V %a, ptr %p) { %e = extractelement V %a, i32 1; store E %e, ptr %p; ret void }",
    "define V @f(E %a) { %v = insertelement V poison, E %a, i32 0;"
    "%r = shufflevector V %v, V poison, <N x i32> zeroinitializer; ret V %r }",
    "define V @f(V %a) { %r = shufflevector V %a, V poison, <N x i32> splat (i32 1); ret V %r }",
    "define V @f(V %a, ptr %p) { %v = load V, ptr %p, align 1; store V %a, ptr %p; ret V %v }",
    "define V @f(V %a, ptr %p) { %v = load V, ptr %p; store V %a, ptr %p, align 1; ret V %v }",
]


def fill(template, **words):
    return re.sub(r"\b[A-Z]+\b", lambda word: str(words[word[0]]), template)


def scalar_function(template, bits, x, y, stored):
    *lines, last = template.split(";")
    loads = [f"%{name} = load T, ptr %{at}" for name, at, form in (("x", "p", x), ("y", "q", y)) if form == "load"]
    end = "store T %r, ptr %p; ret T %c" if stored else "ret T %r"
    last = re.sub(r"^\s*(\w+: )?", r"\g<1>%r = ", last)
    text = f"define T @f(T %a, T %b, T %c, ptr %p, ptr %q) {{ {';'.join([*loads, *lines, last, end])} }}"
    operands = {"X": "%x" if x == "load" else "%a", "Y": {"load": "%y", "parameter": "%b"}.get(y, y)}
    return fill(text, T=f"i{bits}", W=f"i{2 * bits}", M=bits - 1, **operands)


def scalar_functions(widths):
    for bits in widths:
        forms = [("parameter", y, False) for y in ("parameter", "load", "5")]
        forms += [("load", "parameter", False), ("load", "6", False)]
        yield from (scalar_function(template, bits, *form) for template in BINARY for form in forms)
        yield from (scalar_function(template, bits, x, "", False) for template in UNARY for x in ("parameter", "load"))
        for template in BINARY + UNARY:
            if template.count(";") < 2 and not re.search("div|rem|mul|icmp|min|max|ct", template):  # may work in memory
                yield from {scalar_function(template, bits, "load", y, True): None for y in ("parameter", "-27")}


def vector_functions():
    for lanes, bits in ((8, 8), (16, 8), (4, 16), (8, 16), (2, 32), (4, 32), (2, 64)):
        type_, wide, half = f"<{lanes} x i{bits}>", f"<{lanes} x i{2 * bits}>", lanes // 2
        templates = [each for each in VECTOR if "SEXT" not in each or bits < (64 if "i64 @" in each else 32)]
        zipped = [lane for index in range(lanes) for lane in (index, lanes + index)]
        for mask in (zipped[:lanes], zipped[2 * half :], range(0, 2 * lanes, 2), range(1, 2 * lanes, 2)):
            indices = ", ".join(f"i32 {index}" for index in mask)
            templates.append(
                f"define V @f(V %a, V %b) {{ %r = shufflevector V %a, V %b, <N x i32> <{indices}>; ret V %r }}"
            )
        if lanes * bits == 64:
            templates.append("define V @f(W %a) { %r = trunc W %a to V; ret V %r }")
            for op, by in (("zext", 1), ("sext", 2), ("zext", bits)):
                shift = f"%r = shl W %e, splat (i{2 * bits} {by})"
                templates.append(f"define W @f(V %a) {{ %e = {op} V %a to W; {shift}; ret W %r }}")
        yield from (fill(each, V=type_, W=wide, E=f"i{bits}", N=lanes, SEXT="sext") for each in templates)


def subjects_of(bench, texts):
    module = "\n".join(text.replace("@f(", f"@f{at}(").replace(";", "\n") for at, text in enumerate(texts))
    return [Subject(function) for function in parse_module(bench.build.normalize(module.encode()))]


def compare(bench, subjects, configuration):
    """The opcodes of the functions that ran both ways, and the functions on which the two ways disagree."""
    reached, disagreeing = set(), []
    for trial in examine(bench, subjects, configuration, ["execution"]):
        expectation = trial.subject.expectation
        if not trial.compiled or isinstance(expectation, str) or not expectation.rows:
            continue
        try:
            suspects = simulate(trial.code.mir, configuration.target, expectation)
            wrong = any(is_wrong(expectation, *each) for each in suspects.items())
        except Unsupported:
            continue
        reached.update(each.opcode for each in trial.code.mir.instructions())
        if wrong != bool(trial.findings):
            disagreeing.append(trial.code.dumps)
    return reached, disagreeing


def uses_features(subject, target):
    instructions = list(subject.function.instructions())
    has_vectors = target == "x86_64" and any(each.type.lanes for each in instructions)
    return has_vectors or any(each.op in FEATURED_OPERATIONS[target] for each in instructions)


def untested_choices(target, reached):
    """For each family, the alternatives in its pattern that no reached opcode takes."""
    wanted, taken = defaultdict(set), defaultdict(set)
    for name, opcode in INSTRUCTION_SETS[target].opcodes.items():
        if name in GENERIC and name not in ("COPY", "SUBREG_TO_REG", "INSERT_SUBREG", "IMPLICIT_DEF"):
            continue
        choices = set(enumerate(opcode.choices)) or {(0, name)}
        wanted[opcode.family] |= choices
        taken[opcode.family] |= choices if name in reached else set()
    missing = {family: sorted(wanted[family] - taken[family]) for family in wanted}
    return {family: " ".join(choice for _, choice in each) for family, each in missing.items() if each}


def compare_in_batches(bench, subjects, configuration):
    reached = set()
    for start in range(0, len(subjects), 128):
        opcodes, disagreeing = compare(bench, subjects[start : start + 128], configuration)
        assert not disagreeing, configuration
        reached |= opcodes
    return reached


@pytest.mark.parametrize(("target", "widths"), [("x86_64", (8, 16, 32, 64)), ("aarch64", (32, 64))])
def test_every_family_agrees_with_the_machine(bench, target, widths):
    aimed = subjects_of(bench, [*scalar_functions(widths), *WHOLE, *vector_functions()])
    featured = [each for each in aimed if uses_features(each, target)]
    reached = compare_in_batches(bench, aimed, Configuration(target))
    reached |= compare_in_batches(bench, featured, Configuration(target, features=FEATURES[target]))
    reached |= compare_in_batches(bench, aimed[::7], Configuration(target, "fast", 0))
    reached |= compare_in_batches(bench, aimed[::-7], Configuration(target, "global", 2))
    print(f"{target}: {len(reached & INSTRUCTION_SETS[target].opcodes.keys())} opcodes of the table were reached")
    assert untested_choices(target, reached) == UNREACHED[target]


@pytest.mark.parametrize("target", INSTRUCTION_SETS)
def test_generated_functions_agree_with_the_machine(bench, target):
    choices, recipe = seeded_choices("semantics"), Recipe(types=("native", "native", "boolean", "odd", "wide"))
    subjects = [Subject(GENERATORS["wide"].build(choices, recipe)) for _ in range(64)]
    for selector, opt in (("dag", 2), ("fast", 0), ("global", 2)):
        assert compare_in_batches(bench, subjects, Configuration(target, selector, opt))


@pytest.mark.parametrize(
    ("target", "opcode", "taken_for"), [("x86_64", "SAR32rCL", "SHR32rCL"), ("aarch64", "ASRVWr", "LSRVWr")]
)
def test_a_wrong_meaning_is_noticed(bench, monkeypatch, target, opcode, taken_for):
    opcodes = INSTRUCTION_SETS[target].opcodes
    monkeypatch.setitem(opcodes, opcode, opcodes[taken_for])
    subjects = subjects_of(bench, ["define i32 @f(i32 %a, i32 %b) { %r = ashr i32 %a, %b; ret i32 %r }"])
    assert compare(bench, subjects, Configuration(target))[1]


def test_a_register_narrower_than_its_operand_has_no_meaning(bench):
    [subject] = subjects_of(bench, ["define i64 @f(i64 %a) { ret i64 %a }"])
    listing = "%0:gpr64 = COPY $x0\n%1:fpr128 = ORRv16i8 SOURCE, SOURCE\n$x0 = COPY %0\nRET_ReallyLR implicit $x0"
    assert not simulate(parse_machine_function(listing.replace("SOURCE", "$q0")), "aarch64", subject.expectation)
    with pytest.raises(Unsupported, match="register narrower than its operand"):
        simulate(parse_machine_function(listing.replace("SOURCE", "%0")), "aarch64", subject.expectation)


@pytest.mark.parametrize("lanes", [(0, -1), (0, 4), (-1, 0), (4, 0)])
def test_a_lane_that_does_not_exist_has_no_meaning(bench, lanes):
    [subject] = subjects_of(bench, ["define i64 @f(i64 %a) { ret i64 %a }"])
    listing = "%0:gpr64 = COPY $x0\n%1:fpr128 = INSvi32lane $q0, {}, $q1, {}\n$x0 = COPY %0\nRET_ReallyLR implicit $x0"
    assert not simulate(parse_machine_function(listing.format(3, 3)), "aarch64", subject.expectation)
    with pytest.raises(Unsupported, match="lane outside its register"):
        simulate(parse_machine_function(listing.format(*lanes)), "aarch64", subject.expectation)
