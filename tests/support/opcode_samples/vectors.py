from opcode_samples import fill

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
    *(
        f"define V @f(V %a, V %b) {{ %r = call V @llvm.{op}(V %a, V %b); ret V %r }}"
        for op in ("smin", "smax", "umin", "umax", "sadd.sat", "ssub.sat", "uadd.sat", "usub.sat")
    ),
    *(
        f"define V @f(V %a, V %b) {{ %k = icmp {predicate} V %a, %b; %r = sext <N x i1> %k to V; ret V %r }}"
        for predicate in ("eq", "ne", "sgt", "sge", "ugt", "uge")
    ),
    *(
        f"define V @f(V %a) {{ %r = {op} V %a, splat (E 3); ret V %r }}"
        for op in ("shl", "lshr", "ashr", "add", "mul", "or")
    ),
    *(
        f"define V @f(V %a, V %b) {{ %n = xor V %b, splat (E -1); %r = {op} V %a, %n; ret V %r }}"
        for op in ("and", "or")
    ),
    "define V @f(V %a) { %r = and V %a, splat (E -4); ret V %r }",
    "define V @f(V %a) { %n = call V @llvm.abs(V %a, i1 false); %r = sub V zeroinitializer, %n; ret V %r }",
    "define V @f(V %a, V %b, V %c) { %k = icmp sgt V %a, %c; %r = select <N x i1> %k, V %b, V %c; ret V %r }",
    *(f"define V @f() {{ ret V splat (E {number}) }}" for number in (0, -1, 77, -77)),
]
WHOLE = [
    "define <2 x i64> @f(<2 x i64> %a) { %b = lshr <2 x i64> %a, splat (i64 32);"
    "%r = mul <2 x i64> %b, <i64 77777, i64 5>; ret <2 x i64> %r }",
    *(
        f"define {type_} @f() {{ ret {type_} splat (i32 {number}) }}"
        for type_ in ("<2 x i32>", "<4 x i32>")
        for number in (0x12FF, ~0x12FF, 0x120000, -0xFFFF01)
    ),
    *(
        f"define void @f(ptr %p, ptr %q) {{ %a = load {type_}, ptr %p, align 1; %b = load {type_}, ptr %q, align 1;"
        f"%r = {op} {type_} %a, %b; store {type_} %r, ptr %p; ret void }}"
        for op, type_ in (("sub", "<8 x i32>"), ("xor", "<4 x i64>"), ("fsub", "<4 x double>"))
    ),
    *(
        f"define <8 x i16> @f(<8 x i16> %a) {{ %r = shufflevector <8 x i16> %a, <8 x i16> poison,"
        f"<8 x i32> <{', '.join(f'i32 {lane}' for lane in lanes)}>; ret <8 x i16> %r }}"
        for lanes in ("30214567", "01236475")
    ),
    "define <4 x i32> @f(ptr %p) { %a = load <4 x i32>, ptr %p;"
    "%r = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> <i32 3, i32 0, i32 2, i32 1>; ret <4 x i32> %r }",
    "define <4 x i32> @f(<4 x i32> %a, ptr %p) { %b = load <4 x i32>, ptr %p; %s = add <4 x i32> %a, %a;"
    "%r = shufflevector <4 x i32> %s, <4 x i32> %b, <4 x i32> <i32 0, i32 4, i32 1, i32 5>; ret <4 x i32> %r }",
    "define <2 x i64> @f(<2 x i64> %a) {"
    "%r = shufflevector <2 x i64> %a, <2 x i64> zeroinitializer, <2 x i32> <i32 0, i32 2>; ret <2 x i64> %r }",
    "define <2 x i64> @f(<2 x i64> %a) { %r = shl <2 x i64> %a, splat (i64 1);"
    "%s = shufflevector <2 x i64> %r, <2 x i64> zeroinitializer, <2 x i32> <i32 2, i32 0>; ret <2 x i64> %s }",
    "define i32 @f(<4 x i32> %a, ptr %p) { %e = extractelement <4 x i32> %a, i32 0; store i32 %e, ptr %p; ret i32 0 }",
    "define i64 @f(<2 x i64> %a, ptr %p) { %b = add <2 x i64> %a, %a; %e = extractelement <2 x i64> %b, i32 0;"
    "store i64 %e, ptr %p; ret i64 0 }",
]


def vector_functions():
    yield from WHOLE
    for lanes, bits in ((8, 8), (16, 8), (4, 16), (8, 16), (2, 32), (4, 32), (2, 64)):
        type_, wide, half = f"<{lanes} x i{bits}>", f"<{lanes} x i{2 * bits}>", lanes // 2
        templates = [each for each in VECTOR if "SEXT" not in each or bits < (64 if "i64 @" in each else 32)]
        zipped = [lane for index in range(lanes) for lane in (index, lanes + index)]
        for mask in (
            zipped[:lanes],
            zipped[2 * half :],
            range(0, 2 * lanes, 2),
            range(1, 2 * lanes, 2),
            range(1, lanes + 1),
        ):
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
