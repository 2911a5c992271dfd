from iseldiff.model.ir.parser import parse_module
from opcode_samples import fill

# F is a float type, or a vector of one. I is the integer type as wide, and K that of a comparison.
_BINARY = [
    *(f"%r = {op} F %a, %b" for op in ("fadd", "fsub", "fmul", "fdiv")),
    *(f"%r = call F @llvm.{op}(F %a, F %b)" for op in ("minnum", "maxnum", "minimum", "maximum")),
    *(
        f"%k = fcmp {predicate} F %a, %b; %r = select K %k, F %a, F %b"
        for predicate in ("olt", "ogt", "oeq", "uge", "oge")
    ),
]
_OTHERS = [
    *(
        f"%r = call F @llvm.{op}(F %a)"
        for op in ("fabs", "sqrt", "floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven")
    ),
    "%r = fneg F %a",
    "%m = fmul F %a, %b; %r = fneg F %m",
    *(
        f"%n = fneg F %a; %m = fneg F %c; %r = call F @llvm.fma(F {factor}, F %b, F {addend})"
        for factor in ("%a", "%n")
        for addend in ("%c", "%m")
    ),
    *(f"%i = {there} F %a to I; %r = bitcast I %i to F" for there in ("fptosi", "fptoui")),
    *(f"%i = bitcast F %a to I; %r = {back} I %i to F" for back in ("sitofp", "uitofp")),
    "%i = bitcast F %a to I; %j = mul I %i, %i; %r = bitcast I %j to F",
]
_SCALAR = [
    *(
        f"define i1 @f(F %a, ptr %p) {{ %b = load F, ptr %p; %k = fcmp {predicate} F %a, {other}; ret i1 %k }}"
        for predicate in ("oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une")
        for other in ("%b", "0.0")[: 1 + (predicate == "olt")]
    ),
    "define i32 @f(F %a, F %b, F %c, i32 %d) { %k = fcmp olt F %a, %b; %l = fcmp uge F %c, %b; %m = and i1 %k, %l;"
    "%r = select i1 %m, i32 %d, i32 7; ret i32 %r }",
    *(f"define F @f() {{ ret F {number} }}" for number in ("0.0", "1.25", "-0.125", "31.0", "0x3FB99999A0000000")),
    "define F @f(i1 %k) { %r = select i1 %k, F 3.0, F 100.0; ret F %r }",
    *(
        f"define {gives} @f({takes} %a, ptr %p) {{ %v = load {takes}, ptr %p; %r = {op} {takes} {value} to {gives};"
        f"ret {gives} %r }}"
        for integer in ("i32", "i64")
        for sign in "su"
        for op, takes, gives in ((f"fpto{sign}i", "F", integer), (f"{sign}itofp", integer, "F"))
        for value in ("%a", "%v")
    ),
    "define void @f(F %a, ptr %p) { %r = fadd F %a, %a; store F %r, ptr %p; ret void }",
    "define F @f(ptr %p) minsize { %v = load F, ptr %p; %r = call F @llvm.sqrt(F %v); ret F %r }",
]
_WHOLE = [
    "define <4 x i32> @f(<4 x float> %a, ptr %p) { %b = load <4 x float>, ptr %p; %k = fcmp olt <4 x float> %a, %b;"
    "%r = sext <4 x i1> %k to <4 x i32>; ret <4 x i32> %r }",
    "define <2 x double> @f(<2 x double> %a, <2 x double> %b) optsize {"
    "%r = shufflevector <2 x double> %a, <2 x double> %b, <2 x i32> <i32 2, i32 1>; ret <2 x double> %r }",
    "define double @f(float %a) { %r = fpext float %a to double; ret double %r }",
    "define float @f(double %a) { %r = fptrunc double %a to float; ret float %r }",
    *(
        f"define <2 x double> @f(<2 x double> %a, ptr %p) {{ %e = load double, ptr %p; %s = fadd <2 x double> %a, %a;"
        f"%r = insertelement <2 x double> %s, double %e, i32 {lane}; ret <2 x double> %r }}"
        for lane in (0, 1)
    ),
    "define void @f(<2 x double> %a, ptr %p) { %s = fadd <2 x double> %a, %a;"
    "%e = extractelement <2 x double> %s, i32 1; store double %e, ptr %p; ret void }",
    *(
        f"define <{lanes} x {lane}> @f(<{lanes} x {lane}> %a, <{lanes} x {lane}> %b) {{"
        f"%r = shufflevector <{lanes} x {lane}> %a, <{lanes} x {lane}> %b,"
        f"<{lanes} x i32> <{', '.join(f'i32 {at}' for at in mask)}>; ret <{lanes} x {lane}> %r }}"
        for lane, masks in (("float", ("4123", "0415", "2637", "3065")), ("double", ("21", "02", "13", "12")))
        for mask in masks
        for lanes in [len(mask)]
    ),
    *(
        f"define void @f(ptr %p, ptr %q) {{ %a = load <2 x double>, ptr %p{one}; %r = fadd <2 x double> %a, %a;"
        f"store <2 x double> %r, ptr %q{other}; ret void }}"
        for one, other in (("", ", align 1"), (", align 1", ""))
    ),
]


def float_functions():
    yield from _WHOLE
    for lanes, lane, bits in (
        (0, "float", 32),
        (0, "double", 64),
        (2, "float", 32),
        (4, "float", 32),
        (2, "double", 64),
    ):
        types = {
            name: f"<{lanes} x {own}>" if lanes else own
            for name, own in {"F": lane, "I": f"i{bits}", "K": "i1"}.items()
        }
        templates = [f"define F @f(F %a, F %b, F %c) {{ {body}; ret F %r }}" for body in _BINARY + _OTHERS]
        templates += [
            f"define F @f(F %a, ptr %p) {{ %b = load F, ptr %p; {body}; ret F %r }}" for body in _BINARY[1::9]
        ]
        templates += [] if lanes else _SCALAR
        templates += ["define F @f() { ret F splat (L 1.5) }"] if lanes else []
        yield from (fill(each, L=lane, **types) for each in templates)


_CALLEES = """
@table = global [4 x i32] [i32 1, i32 20, i32 300, i32 4000], align 4
@near = dso_local global i64 7, align 8
@pointer = dso_local global ptr @inner, align 8
declare i32 @outer(ptr, i8 signext, double)
declare i64 @many(i64, i64, i64, i64, i64, i64, i64, i64, i64, i32)
define i32 @inner(i32 %a, float %b) { %c = fptosi float 2.5 to i32; %r = sub i32 %a, %c; ret i32 %r }
"""
PROGRAMS = [
    "i32 @f(i64 %i, i32 %v) { %j = and i64 %i, 3; %p = getelementptr inbounds i32, ptr @table, i64 %j;"
    "%r = load i32, ptr %p; store i32 %v, ptr %p; ret i32 %r }",
    "ptr @f(i64 %v) { %o = load i64, ptr @near; %s = add i64 %o, %v; store i64 %s, ptr @near; ret ptr @near }",
    "i32 @f(i64 %i, i32 %v) { %s = alloca [2 x i32]; store i64 77, ptr %s, align 4; %j = and i64 %i, 1;"
    "%p = getelementptr inbounds i32, ptr %s, i64 %j; store i32 %v, ptr %p; %r = load i32, ptr %s; ret i32 %r }",
    "i32 @f(i8 %a, double %b) { %s = alloca i32; store i32 5, ptr %s;"
    "%c = call i32 @outer(ptr %s, i8 signext %a, double %b); %v = load i32, ptr %s; %r = sub i32 %c, %v; ret i32 %r }",
    "i64 @f(i64 %a, i32 %b) { %r = call i64 @many(i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8, i64 %a,"
    "i32 %b); ret i64 %r }",
    *(
        f"i32 @f(i32 %a, float %b, ptr %q) {{ %p = load ptr, ptr @pointer; %c = add i32 %a, 9;"
        f"%r = {tail} call i32 {callee}(i32 %c, float %b); ret i32 %r }}"
        for tail in ("", "tail")
        for callee in ("@inner", "%p", "%q")
    ),
    "i32 @f(i32 %a, float %b, ptr %q) { %p = load ptr, ptr %q; %r = tail call i32 %p(i32 %a, float %b); ret i32 %r }",
]


def with_callees(toolchain, text):
    module = f"{_CALLEES}define {text}".replace(";", "\n")
    return parse_module(toolchain.build.normalize(module.encode()))[-1]


def program_functions(toolchain):
    return [with_callees(toolchain, text) for text in PROGRAMS]
