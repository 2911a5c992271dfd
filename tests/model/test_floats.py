"""What LangRef leaves open about floats, and what it does not."""

import math

import pytest

from iseldiff.model.batch_memory import BatchMemory, Contents
from iseldiff.model.bits import Bits
from iseldiff.model.ir.floats import decode, encode
from iseldiff.model.ir.interpreter import interpret
from iseldiff.model.ir.lanes import Lane, free_sign, permits
from iseldiff.model.ir.literals import in_new_spelling
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_module
from iseldiff.model.ir.types import FLOAT

SIGNALLING, QUIET = "0x7FF4000000000000", "0x7FF8000000000000"
STRICT = 'metadata !"fpexcept.strict") strictfp'


def outcome_of(body, type_="float", attributes="", parameter="", arguments=()):
    lines = body.replace("; ", "\n")
    function = parse_function(f"define {type_} @f({parameter}) {attributes} {{\n{lines}\nret {type_} %r\n}}")
    return interpret(function, arguments, BatchMemory([Contents()])), function.returns


def result_of(*text, **details):
    outcome, type_ = outcome_of(*text, **details)
    if outcome.undefined.at(0):
        return next(iter(outcome.left_out), "undefined")
    [lane] = outcome.result
    if lane.poison.at(0):
        return "either zero" if free_sign(lane).at(0) else "poison"
    return repr(float(decode(lane.bits.at(0), type_))) if type_.kind == "float" else lane.bits.at(0)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("%r = fdiv nnan float 0.0, 0.0", "poison"),
        ("%r = fdiv nnan float 1.0, 0.0", "inf"),
        ("%r = fdiv ninf float 1.0, 0.0", "poison"),
        ("%r = fmul nsz float 3.0, -0.0", "either zero"),
        ("%r = fdiv nsz float 1.0, 0.0", "poison"),
        ("%z = fneg nsz float 0.0; %r = fadd float %z, 2.0", "2.0"),
        ("%z = fneg nsz float 0.0; %r = fmul float %z, 2.0", "either zero"),
        ("%z = fneg nsz float 0.0; %r = call float @llvm.fabs.f32(float %z)", "0.0"),
        ("%z = fneg nsz float 0.0; %r = call float @llvm.copysign.f32(float 1.0, float %z)", "poison"),
        ("%c = fcmp nnan nsz olt float -0.0, 0.0; %r = select i1 %c, float -0.0, float 0.0", "0.0"),
        ("%r = select nsz i1 true, float -0.0, float 1.0", "either zero"),
        (f"%r = select nnan i1 true, float 1.0, float {QUIET}", "poison"),
        ("%r = fadd reassoc float 3.0, 0.25", "3.25"),
        ("%r = fadd reassoc float 16777216.0, -16777216.0", "poison"),
        ("%r = fmul contract float 4097.0, 4097.0", "poison"),
        ("%r = fdiv arcp float 3.0, 4.0", "0.75"),
        ("%r = fdiv arcp float 3.0, 3.0", "poison"),
        ("%r = call afn float @llvm.sqrt.f32(float 4.0)", "poison"),
        ("%r = call float @llvm.minnum.f32(float 0.0, float -0.0)", "either zero"),
        (
            "%r = call float @llvm.vector.reduce.fmin.v3f32(<3 x float> <float 0.0, float -0.0, float -0.0>)",
            "either zero",
        ),
        (f"%r = call float @llvm.minnum.f32(float 1.0, float {SIGNALLING})", "poison"),
        (f"%r = call float @llvm.minimumnum.f32(float 1.0, float {SIGNALLING})", "1.0"),
        (f"%r = call float @llvm.minimum.f32(float 1.0, float {QUIET})", "nan"),
        ("%r = call float @llvm.minimum.f32(float 0.0, float -0.0)", "-0.0"),
        ("%r = call float @llvm.powi.f32.i32(float 3.0, i32 3)", "27.0"),
        ("%r = call float @llvm.powi.f32.i32(float 3.0, i32 -1)", "poison"),
        (
            "%r = call float @llvm.vector.reduce.fadd.v2f32(float 16777216.0, <2 x float> splat (float 1.0))",
            "16777216.0",
        ),
        ("%r = call nofpclass(ninf zero) float @llvm.floor.f32(float 0.5)", "poison"),
        ("%r = call nofpclass(nzero) float @llvm.floor.f32(float 0.5)", "0.0"),
        ("%r = call noundef nofpclass(3) float @llvm.sqrt.f32(float -1.0)", "undefined"),
        ("%r = call nsz noundef float @llvm.floor.f32(float 0.5)", "either zero"),
        ("%x = bitcast i80 302231454903657293676544 to x86_fp80; %r = fptrunc x86_fp80 %x to float", "poison"),
    ],
)
def test_what_is_left_open(body, expected):
    assert result_of(body) == expected


@pytest.mark.parametrize(
    ("attribute", "body", "expected"),
    [
        ('"no-nans-fp-math"="true"', "%r = fdiv float 0.0, 0.0", "poison"),
        ('"no-nans-fp-math"="false"', "%r = fdiv float 0.0, 0.0", "nan"),
        ('"no-signed-zeros-fp-math"="true"', "%r = select i1 true, float 0.0, float 1.0", "either zero"),
        ('"denormal-fp-math"="preserve-sign,preserve-sign"', "%r = fadd float f0x00000001, 1.0", "poison"),
        ('"denormal-fp-math"="ieee,ieee"', "%r = fadd float f0x00000001, 1.0", "1.0"),
    ],
)
def test_attributes_count_as_flags(attribute, body, expected):
    assert result_of(body, attributes=attribute) == expected


@pytest.mark.parametrize(
    ("mode", "attributes", "expected"),
    [
        ("dynamic", "strictfp", "3.0"),
        ("upward", "strictfp", "a rounding mode other than the default"),
        ("dynamic", "", "a constrained intrinsic in a function that is not strictfp"),
    ],
)
def test_constrained_operations_run_only_in_the_default_environment(mode, attributes, expected):
    call = (
        f'call float @llvm.experimental.constrained.fadd.f32(float 1.0, float 2.0, metadata !"round.{mode}", {STRICT}'
    )
    assert result_of(f"%r = {call}", attributes=attributes) == expected


@pytest.mark.parametrize(("mask", "expected"), [(3, 1), (1, "poison"), (2, "poison"), (1020, 0)])
def test_arithmetic_may_or_may_not_quiet_a_nan(mask, expected):
    body = f"%n = fmul float {SIGNALLING}, 1.0; %r = call i1 @llvm.is.fpclass.f32(float %n, i32 {mask})"
    assert result_of(body, "i1") == expected


@pytest.mark.parametrize(
    ("body", "permitted"),
    [
        (f"%r = fneg float {SIGNALLING}", [0xFFA00000]),
        (f"%r = fadd float {SIGNALLING}, 1.0", [0xFFA00000, 0x7FC00000]),
        (f"%r = fadd float {QUIET}, 1.0", [0x7FC00000]),
        (f"%r = call float @llvm.canonicalize.f32(float {SIGNALLING})", [0x7FC00000]),
        ("%r = fneg nsz float 0.0", [0, 0x80000000]),
    ],
)
def test_which_results_are_permitted(body, permitted):
    [lane] = outcome_of(body)[0].result
    results = [0xFFA00000, 0x7FC00000, 0, 0x80000000, 1, encode(math.inf, FLOAT)]
    assert [each for each in results if permits(lane, Bits(32, each), FLOAT).at(0)] == permitted


@pytest.mark.parametrize(("type_", "expected"), [("half", "poison"), ("bfloat", repr(2.0**125))])
def test_half_and_bfloat_differ(type_, expected):
    given = {"parameter": f"{type_} nofpclass(nan) %a", "arguments": [[Lane(Bits(16, 0x7E00))]]}
    assert result_of(f"%r = fpext {type_} %a to float", **given) == expected


@pytest.mark.parametrize(
    ("type_", "old", "bits", "others"),
    [
        ("half", "0xHC100", 0xC100, ["-2.5", "0xC004000000000000", "-0x1.4p+1"]),
        ("bfloat", "0xR7FA0", 0x7FA0, ["+snan(0x20)", "0x7FF4000000000000"]),
        ("x86_fp80", "0xK3FFBCCCCCCCCCCCCCCCD", 0x3FFB_CCCCCCCCCCCCCCCD, ["1.0e-01"]),
        ("x86_fp80", "0xKFFFF8000000000000000", 0xFFFF_8000000000000000, ["-inf"]),
        ("fp128", "0xL999999999999999A3FFB999999999999", 0x3FFB999999999999_999999999999999A, ["0.1"]),
    ],
)
def test_literals_in_both_spellings(type_, old, bits, others):
    new = f"f0x{bits:X}"
    texts = [f"define {type_} @f() {{\n  ret {type_} {each}\n}}\n" for each in (old, new, *others)]
    for text in texts:
        function = parse_function(text)
        assert next(function.instructions()).operands[0].bits == bits
        assert print_module([function]) == texts[0]
    assert in_new_spelling(texts[0]) == texts[1]
