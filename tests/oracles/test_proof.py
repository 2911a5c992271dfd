"""The prover, on what LLVM selects for a function and on what it selects for a slightly different one."""

import pytest
from opcode_samples.others import PROGRAMS, with_callees

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.mir import refinement
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Subject, Trial
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.execution.witness import Witness

TARGETS = ("x86_64", "aarch64")
ONE_INPUT = 0x9E3779B97F4A7C15
each_target = pytest.mark.parametrize("target", TARGETS)


def function_of(toolchain, text):
    return with_callees(toolchain, text)


def answer(trial):
    [key] = (key for table, key in trial.tallies if table == "proof")
    return key


def prove(toolchain, text, target, compiled_instead="", checks=("prove",)):
    """A fault is planted by handing over the code of another function."""
    configuration = Configuration(target)
    [code] = toolchain.compiler.compile([function_of(toolchain, compiled_instead or text)], configuration)
    trial = Trial(Subject(function_of(toolchain, text)), configuration, code)
    for name in checks:
        CHECKS[name].apply(toolchain, [trial])
    return trial


@each_target
@pytest.mark.parametrize("selector", ["dag", "fast", "global"])
def test_most_core_functions_are_proved(toolchain, target, selector):
    choices = seeded_choices("proof")
    subjects = [Subject(GENERATORS["core"].build(choices, GeneratorOptions())) for _ in range(20)]
    trials = [
        each for each in examine(toolchain, subjects, Configuration(target, selector), ["prove"]) if each.compiled
    ]
    assert sum(answer(each) == "proved" for each in trials) >= 0.9 * len(trials) > 0


@each_target
def test_a_fault_on_one_input_in_2_to_the_64_is_found_and_replays_without_the_solver(toolchain, target):
    right = "i64 @f(i64 %a) { %r = add i64 %a, 7; ret i64 %r }"
    wrong = f"""i64 @f(i64 %a) {{ %k = icmp eq i64 %a, {ONE_INPUT}; %s = add i64 %a, 7;
        %r = select i1 %k, i64 0, i64 %s; ret i64 %r }}"""
    assert not prove(toolchain, right, target, wrong, ["execution"]).findings
    trial = prove(toolchain, right, target, wrong)
    [finding] = trial.findings
    assert answer(trial) == "counterexample"
    assert (finding.verdict, finding.check) == ("miscompile", "execution")
    assert finding.evidence["arguments"] == {"%a": hex(ONE_INPUT)}
    replay = Trial(
        Subject(trial.function, witness=Witness.from_evidence(finding.evidence)), trial.configuration, trial.compiled
    )
    CHECKS["execution"].apply(toolchain, [replay])
    assert replay.findings == [finding]


@each_target
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        pytest.param(
            "i64 @f(ptr %p) { %v = load i64, ptr %p; ret i64 %v }",
            f"""i64 @f(ptr %p) {{ %v = load i64, ptr %p; %k = icmp eq i64 %v, {ONE_INPUT};
                %r = select i1 %k, i64 0, i64 %v; ret i64 %r }}""",
            id="one content of memory",
        ),
        pytest.param(
            "void @f(ptr %p, ptr %q) { store i8 1, ptr %p; store i8 2, ptr %q; ret void }",
            "void @f(ptr %p, ptr %q) { store volatile i8 2, ptr %q; store volatile i8 1, ptr %p; ret void }",
            id="stores that may overlap",
        ),
        pytest.param(
            "i8 @f(ptr %p) { %v = load i8, ptr %p; ret i8 %v }",
            "i8 @f(ptr %p) { %v = load volatile i64, ptr %p, align 1; %r = trunc i64 %v to i8; ret i8 %r }",
            id="a load that runs into the next page",
        ),
        pytest.param(
            "i32 @f(i8 %a) { %r = zext i8 %a to i32; ret i32 %r }", "i32 @f(i32 %a) { ret i32 %a }", id="junk"
        ),
        pytest.param(
            "i32 @f(i32 %a) { %r = add i32 %a, 1; ret i32 %r }",
            "i32 @f(i32 %a) { %r = add i32 %a, 1; %k = icmp eq i32 %a, 777; br i1 %k, label %odd, label %end;"
            "odd: %v = udiv i32 %r, %a; ret i32 %v; end: ret i32 %r }",
            id="one side of a branch",
        ),
    ],
)
def test_planted_faults_are_confirmed_by_the_object_code(toolchain, target, right, wrong):
    assert answer(prove(toolchain, right, target)) == "proved"
    assert [each.verdict for each in prove(toolchain, right, target, wrong).findings] == ["miscompile"]


@each_target
@pytest.mark.parametrize(
    ("text", "other"),
    [
        (
            "i1 @f(i32 %a) { %s = add nsw i32 %a, 1; %r = icmp sgt i32 %s, %a; ret i1 %r }",
            "i1 @f(i32 %a) { ret i1 true }",
        ),
        ("i32 @f(i32 %a, i32 %b) { %s = add nuw i32 %a, %b; %r = freeze i32 %s; ret i32 %r }", ""),
        ("i32 @f(i32 %a, i32 %b) { %r = sdiv i32 %a, %b; ret i32 %r }", ""),
        (
            "i8 @f(ptr %p) { %v = load i8, ptr %p, align 8; ret i8 %v }",
            "i8 @f(ptr %p) { %v = load volatile i64, ptr %p, align 8; %r = trunc i64 %v to i8; ret i8 %r }",
        ),
    ],
)
def test_code_may_use_the_freedom_that_the_ir_gives(toolchain, target, text, other):
    assert answer(prove(toolchain, text, target, other)) == "proved"


def test_a_counterexample_that_the_object_code_gets_right_is_no_finding(toolchain):
    right, wrong = (f"i32 @f(i32 %a) {{ %r = add i32 %a, {step}; ret i32 %r }}" for step in (7, 8))
    trial = prove(toolchain, right, "aarch64", checks=())
    trial.code.mir = prove(toolchain, wrong, "aarch64", checks=()).code.mir
    CHECKS["prove"].apply(toolchain, [trial])
    assert answer(trial) == "unknown: a counterexample that the object code gets right"
    assert not trial.findings


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("void @f() { entry: br label %loop; loop: br label %loop }", "loop"),
        (
            "float @f(float %a) { %r = fmul float %a, 2.0; ret float %r }",
            "a counterexample that counts on what floats or callees might give",
        ),
        ("i128 @f(i128 %a, i128 %b) { %r = udiv i128 %a, %b; ret i128 %r }", "a library routine"),
        ("i32 @f(i32 %a, i32 %b) { %s = shl i32 %a, %b; %r = freeze i32 %s; ret i32 %r }", "frozen poison"),
        ("i64 @f(i64 %a) { %r = udiv i64 %a, 7777; ret i64 %r }", "too hard for the solver"),
    ],
)
def test_unknown_comes_with_its_reason(toolchain, monkeypatch, text, reason):
    monkeypatch.setattr(refinement, "EFFORT", 5_000)
    trial = prove(toolchain, text, "x86_64")
    assert answer(trial) == f"unknown: {reason}"
    assert CHECKS["prove"].summarize(trial.tallies) == [
        f"Proof: 0 proved, 0 with a counterexample, 1 unknown ({reason} 1)"
    ]


_RARE = f"%k = icmp eq i64 %a, {ONE_INPUT}; %b = select i1 %k, i64 0, i64 %a;"


@each_target
@pytest.mark.parametrize(
    "body",
    [
        pytest.param("store i64 %b, ptr @near; ret i64 0", id="global"),
        pytest.param(
            "%s = alloca i64; store volatile i64 %b, ptr %s; %r = load volatile i64, ptr %s; ret i64 %r", id="alloca"
        ),
        pytest.param(
            "%r = call i64 @many(i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8, i64 %b, i32 0); ret i64 %r",
            id="stack argument",
        ),
        pytest.param(
            "store i64 %b, ptr %p; %c = call i32 @outer(ptr %p, i8 signext 1, double 0.5); store i64 0, ptr %p;"
            "ret i64 0",
            id="memory that only a callee sees",
        ),
        pytest.param(
            "%f = bitcast i64 %b to double; %k2 = fcmp olt double %f, 0.0; %r = zext i1 %k2 to i64; ret i64 %r",
            id="float",
        ),
        pytest.param(
            "%v = insertelement <2 x i64> <i64 3, i64 4>, i64 %b, i32 1; %w = add <2 x i64> %v, <i64 5, i64 6>;"
            "store <2 x i64> %w, ptr %p; ret i64 0",
            id="vector",
        ),
        pytest.param(
            "%n = and i64 %a, 3; br label %loop; loop: %i = phi i64 [0, %entry], [%j, %loop];"
            "%s = phi i64 [1, %entry], [%t, %loop]; %t = xor i64 %s, %b; %j = add i64 %i, 1;"
            "%e = icmp ult i64 %j, %n; br i1 %e, label %loop, label %end; end: ret i64 %t",
            id="short loop",
        ),
    ],
)
def test_a_rare_fault_is_found_beyond_scalar_integers(toolchain, target, body):
    right, wrong = (f"i64 @f(i64 %a, ptr %p) {{ entry: {b} {body} }}" for b in ("%b = add i64 %a, 0;", _RARE))
    assert answer(prove(toolchain, right, target)) == "proved"
    assert [each.verdict for each in prove(toolchain, right, target, wrong).findings] == ["miscompile"]


@each_target
def test_globals_allocas_and_calls_are_proved(toolchain, target):
    assert [answer(prove(toolchain, text, target)) for text in PROGRAMS] == ["proved"] * len(PROGRAMS)


def test_a_phi_may_take_a_register_of_the_other_bank(toolchain):
    text = (
        "i32 @f(i32 %b, i1 %c, <4 x i32> %w) { entry: br i1 %c, label %x, label %end;"
        "x: %v = extractelement <4 x i32> %w, i32 1; br label %end;"
        "end: %r = phi i32 [%b, %entry], [%v, %x]; ret i32 %r }"
    )
    [trial] = examine(
        toolchain, [Subject(function_of(toolchain, text))], Configuration("aarch64", "global", 0), {"prove"}
    )
    assert answer(trial) == "proved"
