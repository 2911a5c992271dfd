import pytest
from tampering import trial_of

from iseldiff.model.address_space import BUFFERS
from iseldiff.model.ir.abi import Layout, Place
from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.execution.address_space import CODE
from iseldiff.oracles.execution.machines import MACHINES
from iseldiff.oracles.execution.runner import Call, Executable
from iseldiff.oracles.execution.values import JUNK
from iseldiff.oracles.execution.witness import Witness

TARGETS = ("x86_64", "aarch64")


def word(number):
    return number.to_bytes(4, "little")


XOR = "define i32 @f(i32 %a, i32 %b) {\n%r = xor i32 %a, %b\nret i32 %r\n}"
WIDEN = "define i64 @f(i32 %a) {\n%r = zext i32 %a to i64\nret i64 %r\n}"
LOAD = "define i8 @f(ptr %p) {\n%r = load i8, ptr %p, align 1\nret i8 %r\n}"
STORE = "define void @f(ptr %p, i8 %a) {\nstore i8 %a, ptr %p, align 1\nret void\n}"


@pytest.mark.parametrize(
    ("target", "text", "old", "new", "actual"),
    [
        ("x86_64", XOR, b"\x31\xf0", b"\x09\xf0", "0x"),  # xor becomes or
        ("aarch64", XOR, word(0x4A010000), word(0x2A010000), "0x"),
        ("x86_64", WIDEN, b"\x89\xf8\xc3", b"\x57\x58\xc3", "0x"),  # a 64-bit move
        ("aarch64", WIDEN, word(0x2A0003E0), word(0xAA0003E0), "0x"),
        ("x86_64", LOAD, b"\x0f\xb6\x07", b"\x0f\xb7\x07", "SIGSEGV"),  # one byte too many
        ("aarch64", LOAD, word(0x39400000), word(0x79400000), "invalid memory read"),
        ("x86_64", STORE, b"\x40\x88\x37", b"\x40\x88\x3f", "void; [0x"),  # another register
        ("aarch64", STORE, word(0x39000001), word(0x39000000), "void; [0x"),
        ("x86_64", XOR, b"\x31\xf0", b"\xf7\xf2", "SIGFPE"),  # div edx, whose quotient never fits
        ("x86_64", XOR, b"\x31\xf0", b"\xeb\xfe", "endless loop"),
    ],
)
def test_a_fault_planted_in_the_object_is_caught(toolchain, target, text, old, new, actual):
    clean = trial_of(toolchain, text, target)
    assert clean.executed and not clean.findings
    [finding] = trial_of(toolchain, text, target, code=(old, new)).findings
    assert finding.verdict == "miscompile"
    assert finding.evidence["actual"].startswith(actual)
    assert ("with junk" in finding.summary) == (text is WIDEN)


@pytest.mark.parametrize("target", TARGETS)
def test_a_pointer_far_past_its_alloca_is_no_fault(toolchain, target):
    text = "define ptr @f() {\n%a = alloca i64, align 8\n%r = getelementptr i8, ptr %a, i64 1000000\nret ptr %r\n}"
    trial = trial_of(toolchain, text, target)
    assert trial.executed and not trial.findings


def test_a_wild_store_does_not_spoil_later_runs(toolchain):
    through_the_return_address = word(0x2A0003E0), word(0xF90003DF)  # str xzr, [x30]
    assert trial_of(toolchain, WIDEN, "aarch64", code=through_the_return_address).findings
    assert not trial_of(toolchain, XOR, "aarch64").findings


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    "signature",
    [
        "i128 %a, i128 %b",
        "<4 x i32> %a, <4 x i32> %b",
        "<3 x i7> %a, <3 x i7> %b",
        "i256 %a, i256 %b",
        "i16 %a, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g, i64 %h, i64 %i, i8 %j, i16 %b",
    ],
)
def test_every_kind_of_signature_is_called(toolchain, target, signature):
    type_ = signature.partition(" %a")[0]
    text = f"define {type_} @f({signature}) {{\n%r = sub {type_} %a, %b\nret {type_} %r\n}}"
    clean = trial_of(toolchain, text, target)
    assert clean.executed and not clean.findings
    assert trial_of(toolchain, text, target, ir=(" sub ", " add ")).findings


@pytest.mark.parametrize("target", TARGETS)
def test_library_calls_are_served(toolchain, target):
    text = "define i128 @f(i128 %a, i128 %b) {\n%r = sdiv i128 %a, %b\nret i128 %r\n}"
    clean = trial_of(toolchain, text, target)
    assert clean.executed and not clean.findings
    assert trial_of(toolchain, text, target, ir=("sdiv", "udiv")).findings


@pytest.mark.parametrize(
    ("target", "features", "code", "expected"),
    [
        ("x86_64", "+avx", "c4637d19f801 c4e1f97ec0 c3", [*JUNK, 0]),  # vextractf128 xmm0, ymm15, 1; vmovq rax, xmm0
        ("x86_64", "+avx512bw", "62637d4819f803 c4e1f97ec0 c3", [*JUNK, 0]),  # the same for the top of zmm31
        ("x86_64", "+avx512bw", "c4e1fb93c7 c3", [*JUNK, 0]),  # kmovq rax, k7
        ("x86_64", "", "0f93c0 0fb6c0 c3", [1, 1, 1, 1, 0]),  # setae al; movzx eax, al
        ("aarch64", "", "e0379f9a c0035fd6", [1, 1, 1, 1, 0]),  # cset x0, hs
    ],
)
def test_what_code_reads_unset_comes_from_the_junk_and_not_from_an_earlier_call(
    toolchain, target, features, code, expected
):
    function, configuration = parse_function(XOR), Configuration(target, features=features)
    lacked = MACHINES[target].lacked_instruction(bytes.fromhex(code))
    if obstacle := toolchain.runner.obstacle(function, configuration) or lacked:
        pytest.skip(obstacle)
    layout, bits = Layout((), (Place("integer", 0, 0, 64),)), toolchain.runner.vector_bits_for(function, configuration)
    call = Call(CODE, layout, [], [*JUNK, 0], vector_bits=bits)
    [reply] = toolchain.runner.run(Executable(target, CODE, bytes.fromhex(code), {}), [call])
    assert reply.results == [expected]


def test_a_function_is_not_blamed_for_its_caller(toolchain):
    """The result comes back through memory, and LLVM 22 loads this type wrongly."""
    trial = trial_of(toolchain, "define <6 x i20> @f(<6 x i20> %a) {\nret <6 x i20> %a\n}", "x86_64")
    assert not trial.findings
    assert trial.skipped[0] == "result not judged: LLVM's own caller garbles values of its types"


FROZEN = "define i8 @f(i8 %a) {\n%p = shl i8 %a, 9\n%any = freeze i8 %p\n%r = and i8 %any, 15\nret i8 %r\n}"


@pytest.mark.parametrize(("result", "wrong"), [(11, False), (16, True)])
def test_frozen_poison_may_be_any_one_value(toolchain, result, wrong):
    assert bool(trial_of(toolchain, FROZEN, "x86_64", ir=("ret i8 %r", f"ret i8 {result}")).findings) == wrong


def test_poison_and_the_payloads_of_computed_nans_are_not_compared(toolchain):
    poison = "define i8 @f(i8 %a) {\n%r = shl i8 %a, 9\nret i8 %r\n}"
    nan = "define double @f() {\n%r = fadd double 1.0, 0x7FF8000000000001\nret double %r\n}"
    for trial in (
        trial_of(toolchain, poison, "x86_64", ir=("%r\n", "77\n")),
        trial_of(toolchain, nan, "x86_64", ir=("01\n", "02\n")),
    ):
        assert trial.executed and not trial.findings


def test_a_byte_that_holds_a_poison_lane_is_not_compared(toolchain):
    text = "define void @f(ptr %p) {\nstore <4 x i4> <i4 poison, i4 1, i4 2, i4 3>, ptr %p, align 1\nret void\n}"
    beside, apart = (trial_of(toolchain, text, "x86_64", ir=(lane, "i4 7")) for lane in ("i4 1", "i4 2"))
    assert (bool(beside.findings), bool(apart.findings)) == (False, True)


def test_what_cannot_run_is_skipped_with_its_reason(toolchain):
    never = Subject(parse_function("define i8 @f(i8 %a) {\n%r = udiv i8 %a, 0\nret i8 %r\n}"))
    [undefined] = examine(toolchain, [never], Configuration("x86_64"), ["execution"])
    [soft] = examine(
        toolchain, [Subject(parse_function(XOR))], Configuration("aarch64", features="-neon"), ["execution"]
    )
    assert (undefined.executed, undefined.skipped) == (False, ["not executed: no input for which the IR is defined"])
    assert (soft.executed, soft.skipped) == (False, ["not executed: a CPU feature changes the ABI"])


def test_a_witness_cannot_pass_the_address_of_an_alloca(toolchain):
    """A reduction gives one when it turns a pointer into a parameter."""
    body = "%s = alloca i8, align 1\nstore i8 1, ptr %s, align 1\n%r = load i8, ptr %p, align 1"
    function = parse_function(f"define i8 @f(ptr %p) {{\n{body}\nret i8 %r\n}}")
    address = Subject(function).expectation.outcome.values["%s"][0].bits.at(0)
    subject = Subject(function, witness=Witness({"%p": (address,)}, {}, 0))
    [trial] = examine(toolchain, [subject], Configuration("aarch64"), ["execution"])
    assert trial.executed and not trial.findings


@pytest.mark.parametrize(
    ("target", "code", "saved"),
    [
        # mov rax, rdi; cmp rdi, 700; jne +3; xor rbx, rdi; ret
        ("x86_64", "4889f8 4881ffbc020000 7503 4831fb c3", "rbx"),
        # cmp x0, #700; b.ne +8; eor x19, x19, x0; ret
        ("aarch64", "1ff00af1 41000054 730200ca c0035fd6", "x19"),
    ],
)
def test_each_of_more_inputs_than_the_queue_holds_is_run_and_judged_alone(toolchain, target, code, saved):
    if obstacle := toolchain.runner.obstacle(parse_function(XOR), Configuration(target)):
        pytest.skip(obstacle)
    first = Place("integer", 0, 0, 64)
    calls = [Call(CODE, Layout((first,), (first,)), [list(range(rows))], [*JUNK] * (rows // 4)) for rows in (700, 900)]
    sound, broken = toolchain.runner.run(Executable(target, CODE, bytes.fromhex(code), {}), calls)
    assert sound.results == [list(range(700))]
    assert (broken.row, broken.instead_of) == (700, f"{saved} to be preserved")


def test_a_stray_store_among_inputs_that_share_their_memory_is_traced_to_its_input(toolchain):
    code = bytes.fromhex(
        "3f1801f1 41000054 010000f9 000040f9 c0035fd6"
    )  # store x1 at x0 if it is 70; then load from x0
    pointer, number = (Place("integer", at, 0, 64) for at in (0, 1))
    arguments, memory = [[BUFFERS[0]] * 90, list(range(90))], [{BUFFERS[0]: bytes(16)}] * 90
    call = Call(CODE, Layout((pointer, number), (pointer,)), arguments, [0] * 90, memory, may_write=False)
    [returned] = toolchain.runner.run(Executable("aarch64", CODE, code, {}), [call])
    assert returned.results == [[70 * (row == 70) for row in range(90)]]
    assert returned.changed == {70: {BUFFERS[0]: (70).to_bytes(16, "little")}}


def test_a_trap_in_the_emulator_is_traced_to_its_input(toolchain):
    code = bytes.fromhex("1ff00af1 41000054 000040f9 c0035fd6")  # cmp x0, #700; b.ne +8; ldr x0, [x0]; ret
    call = Call(CODE, Layout((Place("integer", 0, 0, 64),), ()), [list(range(900))], [0] * 900)
    [stopped] = toolchain.runner.run(Executable("aarch64", CODE, code, {}), [call])
    assert (stopped.row, stopped.reason) == (700, "invalid memory read")
