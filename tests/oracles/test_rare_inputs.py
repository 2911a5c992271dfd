"""A fault that shows on one input in billions is planted, by running the code of a slightly different function."""

import pytest
from opcode_samples.others import with_callees

from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import QUICK_ROWS, THOROUGH_ROWS, Subject, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution import exploration

_SCRAMBLED = (
    "%m = mul i64 %a, 6364136223846793005; %s = call i64 @llvm.fshl(i64 %m, i64 %m, i64 23);"
    "%t = add i64 %s, 1442695040888963407; %u = mul i64 %t, 5; %x = xor i64 %u, %b;"
)
# Each has a part that is right, and what is compiled in its place.
INVERTED = {
    "equality behind a hash": (
        f"i1 @f(i64 %a, i64 %b) {{ {_SCRAMBLED} %r = icmp eq i64 %x, 1234567890123; ret i1 %r }}",
        ("%x, 1234567890123", "%x, 1234567890124"),
    ),
    "a bound that is off by one": (
        f"i1 @f(i64 %a, i64 %b) {{ {_SCRAMBLED} %r = icmp slt i64 %x, 987654321987; ret i1 %r }}",
        ("slt", "sle"),
    ),
    "one lane, from memory": (
        "<4 x i1> @f(ptr %p) { %v = load <4 x i32>, ptr %p; %w = add <4 x i32> %v, <i32 11111, i32 2, i32 333, i32 44>;"
        "%s = shufflevector <4 x i32> %w, <4 x i32> poison, <4 x i32> <i32 3, i32 2, i32 0, i32 1>;"
        "%r = icmp ugt <4 x i32> %s, <i32 5, i32 6, i32 123456789, i32 8>; ret <4 x i1> %r }",
        ("123456789", "123456788"),
    ),
    "a carry that hardly ever comes": (
        f"i1 @f(i64 %a, i64 %b) {{ {_SCRAMBLED} %o = call {{i64, i1}} @llvm.sadd.with.overflow(i64 %x, i64 1);"
        "%r = extractvalue {i64, i1} %o, 1; ret i1 %r }",
        ("%x, i64 1)", "%x, i64 0)"),
    ),
    "a saturation that hardly ever comes": (
        f"i64 @f(i64 %a, i64 %b) {{ {_SCRAMBLED} %r = call i64 @llvm.usub.sat(i64 %x, i64 1); ret i64 %r }}",
        ("call i64 @llvm.usub.sat(i64 %x, i64 1)", "sub i64 %x, 1"),
    ),
    "a tie of floats": (
        "i1 @f(double %a) { %x = fadd double %a, 1000.5; %r = fcmp olt double %x, 77777.25; ret i1 %r }",
        ("olt", "ole"),
    ),
    "a negative zero": (
        f"double @f(i64 %a, i64 %b) {{ {_SCRAMBLED} %y = bitcast i64 %x to double; %k = fcmp olt double %y, 0.0;"
        "%r = select i1 %k, double 0.0, double %y; ret double %r }",
        ("fcmp olt", "fcmp ole"),
    ),
}
# Both sides of the comparison depend on the one parameter.
SOLVED = (
    "i1 @f(i32 %a) { %s = lshr i32 %a, 13; %x = xor i32 %a, %s; %t = shl i32 %x, 7; %y = add i32 %x, %t;"
    "%r = icmp eq i32 %y, 1234567891; ret i1 %r }",
    ("1234567891", "1234567890"),
)


def is_caught(toolchain, text, change, rows):
    assert change[0] in text
    configuration = Configuration("x86_64")
    [code] = toolchain.compiler.compile([with_callees(toolchain, text.replace(*change))], configuration)
    trial = Trial(Subject(with_callees(toolchain, text), rows), configuration, code)
    CHECKS["execution"].apply(toolchain, [trial])
    assert trial.executed
    return bool(trial.findings)


@pytest.mark.parametrize("rows", [QUICK_ROWS, THOROUGH_ROWS])
@pytest.mark.parametrize("name", INVERTED)
def test_working_back_from_a_condition_finds_the_input(toolchain, monkeypatch, name, rows):
    monkeypatch.setattr(exploration, "is_for_the_solver", lambda _: False)
    assert is_caught(toolchain, *INVERTED[name], rows)
    monkeypatch.setattr(exploration, "goals_of", lambda _: [])
    assert not is_caught(toolchain, *INVERTED[name], rows)


@pytest.mark.parametrize("rows", [QUICK_ROWS, THOROUGH_ROWS])
def test_the_solver_finds_what_working_back_does_not(toolchain, monkeypatch, rows):
    monkeypatch.setattr(exploration, "SOLVER_SHARE", 1)
    assert is_caught(toolchain, *SOLVED, rows)
    monkeypatch.setattr(exploration, "is_for_the_solver", lambda _: False)
    assert not is_caught(toolchain, *SOLVED, rows)


def test_a_hint_for_a_member_of_an_aggregate_fits_its_type(toolchain):
    text = (
        "void @f({{i32, i32}, i64} %a, ptr %p) { entry: %m = extractvalue {{i32, i32}, i64} %a, 1;"
        "%c = icmp eq i64 %m, 123456789012345; br i1 %c, label %x, label %end;"
        "x: store i8 0, ptr %p; br label %end; end: ret void }"
    )
    lanes, _ = Subject(with_callees(toolchain, text), THOROUGH_ROWS).expectation.inputs.arguments
    assert all(number >> lane.bits.width == 0 for lane in lanes for number in lane.bits.numbers)
