import re
from itertools import product

from opcode_samples import fill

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
