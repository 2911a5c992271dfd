"""Whole programs run, agree with their IR, and stop agreeing when LLVM is given something slightly different."""

import re

import pytest

from iseldiff.fuzz.reading import read_functions
from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.execution.machines.aarch64 import RUNTIME
from iseldiff.oracles.execution.machines.aarch64_assembler import assemble
from iseldiff.oracles.execution.machines.aarch64_qemu import GUEST
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.toolchain import Toolchain

MODULE = """
@counter = global i32 7
@own = thread_local global i64 1
@near = internal thread_local(localexec) global i64 2
@elsewhere = external global ptr
@handlers = private constant [2 x ptr] [ptr @twice, ptr @get]
declare i32 @get(i32)
declare void @put(ptr, i8 signext)
declare i32 @printf(ptr, ...)
declare i32 @pure(i32) memory(none) nounwind willreturn
declare void @panic(i32) noreturn
declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)
declare void @copy(ptr byval([3 x i64]), i128, i128, i128, i128)
declare void @make(ptr sret([3 x i64]))
declare preserve_mostcc { i64, double } @rare(i64, <4 x i32>)
declare i32 @personality(...)
define internal i32 @twice(i32 %a) {
  %r = shl i32 %a, 1
  ret i32 %r
}
define internal i32 @second(i32 %n, ...) {
  %list = alloca [4 x i64]
  call void @llvm.va_start(ptr %list)
  %copy = alloca [4 x i64]
  call void @llvm.memcpy(ptr %copy, ptr %list, i64 32, i1 false)
  call void @put(ptr %copy, i8 0)
  ret i32 %n
}
define internal i32 @forwarding(ptr %p, ...) {
  %r = musttail call i32 (ptr, ...) @printf(ptr %p, ...)
  ret i32 %r
}
define internal win64cc i32 @windows(i32 %n, ...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %slots = load ptr, ptr %list
  %slot = getelementptr i64, ptr %slots, i64 1
  %r = load i32, ptr %slot
  ret i32 %r
}
define internal swiftcc void @failing(ptr swifterror %error, ptr %p) {
  store ptr %p, ptr %error
  ret void
}
"""
# A body that gives %r, a change to it, and what the finding then says.
PROGRAMS = {
    "result of a stub": ("%v = call i32 @get(i32 %a); %r = sub i32 %v, %a", ("sub i32", "xor i32"), "expected 0x"),
    "argument": ("%r = call i32 @get(i32 5)", ("i32 5", "i32 6"), "0x5 as argument 1 of @get, got 0x6"),
    "extension": (
        "%b = trunc i32 %a to i8; call void @put(ptr null, i8 signext %b); %r = add i32 0, 0",
        ("signext", "zeroext"),
        "as argument 2 of @put",
    ),
    "order": (
        "call void @put(ptr null, i8 0); %r = call i32 @get(i32 0)",
        ("call void @put(ptr null, i8 0)", ""),
        "expected a call to @put, got a call to @get",
    ),
    "escaping alloca": (
        "%s = alloca [2 x i32], align 64; store i32 9, ptr %s; call void @put(ptr %s, i8 0); "
        "%e = getelementptr i32, ptr %s, i64 1; %r = load i32, ptr %e",
        ("store i32 9", "store i32 8"),
        "where @put can see it",
    ),
    "written by a stub": (
        "%s = alloca i32; store i32 9, ptr %s; call void @put(ptr %s, i8 0); %r = load i32, ptr %s",
        ("%r = load i32, ptr %s, align 4", "%r = add i32 9, 0"),
        "got 0x9",
    ),
    "global": (
        "%r = load i32, ptr @counter; store i32 %a, ptr @counter",
        ("store i32 %a", "store i32 3"),
        "[@counter+0x",
    ),
    "thread-local": (
        "%v = load i64, ptr @own; store i64 %v, ptr @near; %r = trunc i64 %v to i32",
        ("store i64 %v", "store i64 0"),
        "[@near+0x",
    ),
    "address of a global": (
        "store ptr @counter, ptr @elsewhere; %r = add i32 0, 0",
        ("ptr @iseldiff.0.0,", "ptr null,"),
        "[@elsewhere",
    ),
    "linked data": (
        "%n = load ptr, ptr %p; %m = load ptr, ptr %n; %r = load i32, ptr %m; store i32 1, ptr %m",
        ("store i32 1", "store i32 2"),
        "= 01",
    ),
    "function pointers": (
        "%i = and i32 %a, 1; %s = getelementptr ptr, ptr @handlers, i32 %i; %f = load ptr, ptr %s; "
        "%v = call i32 %f(i32 3); %g = load ptr, ptr %p; %r = call i32 %g(i32 %v)",
        ("shl i32 %a, 1", "shl i32 %a, 2"),
        "0x6 as argument 1 of @outside.",
    ),
    "variadic": (
        "%v = call i32 (i32, ...) @second(i32 1, double 2.0); "
        "%r = call i32 (ptr, ...) @printf(ptr %p, double 1.0, i32 %v)",
        ("double 0x3FF0", "double 0x4000"),
        "as argument 2 of @printf",
    ),
    "forwarded": ("%r = call i32 (ptr, ...) @forwarding(ptr %p, double 1.0, i32 5)", ("i32 5", "i32 6"), "argument 3"),
    "win64cc": ("%r = call win64cc i32 (i32, ...) @windows(i32 0, i64 1, i32 5)", ("i32 5", "i32 6"), "0x5, got 0x6"),
    "swifterror": (
        "%e = alloca swifterror ptr; store ptr null, ptr %e; call swiftcc void @failing(ptr swifterror %e, ptr %p); "
        "%q = load ptr, ptr %e; %r = load i32, ptr %q",
        ("store ptr %p, ptr %error", "store ptr null, ptr %error"),
        "expected 0x",
    ),
    "pure": ("%u = call i32 @pure(i32 1); %r = call i32 @pure(i32 %a)", ("(i32 %a)", "(i32 77)"), "of @pure"),
    "no return": (
        "%c = icmp eq i32 %a, 123456; br i1 %c, label %x, label %y; x:; store i8 1, ptr %p; "
        "call void @panic(i32 %a); unreachable; y:; %r = add i32 0, 0",
        ("store i8 1", "store i8 2"),
        "a call to @panic, which does not return; [",
    ),
    "heap": (
        "%h = call ptr @malloc(i64 4); store i32 %a, ptr %h; %g = call ptr @realloc(ptr %h, i64 8); "
        "%e = getelementptr i8, ptr %g, i64 4; store i32 1, ptr %e; %r = load i32, ptr %g",
        ("ptr %g, i64 4", "ptr %g, i64 8"),
        "expected 0x",
    ),
    "byval, sret and the stack": (
        "%s = alloca [3 x i64]; call void @make(ptr sret([3 x i64]) %s); %r = load i32, ptr %s; "
        "call void @copy(ptr byval([3 x i64]) %s, i128 1, i128 2, i128 3, i128 4)",
        ("i128 4", "i128 5"),
        "0x4 as argument 5 of @copy",
    ),
    "another convention": (
        "%v = call preserve_mostcc { i64, double } @rare(i64 1, <4 x i32> <i32 1, i32 2, i32 3, i32 4>); "
        "%w = extractvalue { i64, double } %v, 0; %t = trunc i64 %w to i32; %r = add i32 %t, %a",
        ("i32 3,", "i32 9,"),
        "0x3 as lane 2 of argument 2 of @rare",
    ),
    "invoke": (
        "%r = invoke i32 @get(i32 4) to label %y unwind label %x; x:; "
        "%l = landingpad { ptr, i32 } cleanup; ret i32 0; y:",
        ("(i32 4)", "(i32 2)"),
        "of @get",
    ),
    "recursion": (
        "%c = icmp ult i32 %a, 2; br i1 %c, label %y, label %x; x:; %d = lshr i32 %a, 4; "
        "%v = call i32 @f(i32 %d, ptr %p); %w = add i32 %v, 3; ret i32 %w; y:; %r = add i32 0, 0",
        ("%v, 3", "%v, 4"),
        "expected 0x",
    ),
}


class Misreading:
    """A real LLVM that is given other IR than we think."""

    def __init__(self, build, old, new):
        self.build, self.change = build, (old, new)

    def __getattr__(self, name):
        return getattr(self.build, name)

    def emit(self, text, *arguments):
        return self.build.emit(text.replace(*self.change), *arguments)


def program(toolchain, body):
    lines = body.replace("; ", "\n")
    text = f"{MODULE}define i32 @f(i32 %a, ptr %p) personality ptr @personality {{\n{lines}\nret i32 %r\n}}"
    return read_functions(text.encode(), toolchain.build)[-1]


def trials(toolchain, subjects, configuration):
    if obstacle := toolchain.runner.obstacle(subjects[0].function, configuration):
        pytest.skip(obstacle)
    return examine(toolchain, subjects, configuration, ["crash", "execution"])


@pytest.mark.parametrize("target", ["x86_64", "aarch64"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_changed_program_is_caught_and_its_witness_replays(toolchain, target, name):
    body, change, says = PROGRAMS[name]
    faulty, function = Toolchain(Misreading(toolchain.build, *change)), program(toolchain, body)
    faulty.runner = toolchain.runner
    [trial] = trials(faulty, [Subject(function, 64)], Configuration(target))
    assert says in "expected {expected}, got {actual}".format(**trial.findings[0].evidence)
    alone = Subject(function, 1, Witness.from_evidence(trial.findings[0].evidence))
    assert trials(faulty, [alone], Configuration(target))[0].findings[0].summary == trial.findings[0].summary


@pytest.mark.parametrize(
    "configuration",
    [
        Configuration("x86_64"),
        Configuration("x86_64", "fast", 0, reloc="static"),
        Configuration("x86_64", features="+avx2", code_model="large"),
        Configuration("aarch64"),
        Configuration("aarch64", "fast", 0, reloc="static"),
    ],
    ids=str,
)
def test_right_code_passes(toolchain, configuration):
    subjects = [Subject(program(toolchain, body), 64) for body, _, _ in PROGRAMS.values()]
    found = {
        name: (each.executed, each.skipped, each.findings)
        for name, each in zip(PROGRAMS, trials(toolchain, subjects, configuration))
    }
    assert found == dict.fromkeys(PROGRAMS, (True, [], []))


def test_inputs_are_steered_through_callees_memory_and_stubs(toolchain):
    steps = [
        "%v0 = call i32 @twice(i32 %a); %c0 = icmp eq i32 %v0, 246912",
        "%n = load ptr, ptr %p; %b = load i32, ptr %n; "
        "%v1 = call i32 @llvm.bswap(i32 %b); %c1 = icmp eq i32 %v1, 19088743",
        "%v2 = call i32 @get(i32 0); %w = add i32 %v2, %b; %c2 = icmp eq i32 %w, 55555",
    ]
    body = "".join(f"{step}; br i1 %c{n}, label %b{n}, label %out; b{n}:; " for n, step in enumerate(steps))
    function = program(toolchain, f"{body}br label %out; out:; %r = add i32 0, 0")
    quick, thorough = (len(Subject(function, rows).expectation.reached) for rows in (32, 512))
    assert quick < thorough == 5


def test_an_alloca_without_an_alignment_has_that_of_its_type(toolchain):
    function = parse_function("define void @f(ptr %a) {\n%x = alloca i32\nstore ptr %x, ptr %a\nret void\n}")
    [trial] = trials(toolchain, [Subject(function)], Configuration("x86_64"))
    assert (trial.executed, trial.findings) == (True, [])


def test_only_the_inputs_that_meet_something_unknown_are_left_out(toolchain):
    unknown = 'call void asm "nop", ""()'
    avoidable = (
        f"%c = icmp eq i32 %a, 0; br i1 %c, label %x, label %y; x:; {unknown}; br label %y; y:; %r = add i32 0, 0"
    )
    assert len(Subject(program(toolchain, avoidable)).expectation.reached) == 2
    assert Subject(program(toolchain, f"{unknown}; %r = add i32 0, 0")).expectation == "inline assembly"


def test_the_aarch64_runtime_is_what_llvm_would_assemble(tool):
    lines = [line for routine in (*RUNTIME.values(), GUEST) for line in routine]
    listing = tool("llvm-mc-22", "-triple=aarch64", "-mattr=+sve", "-show-encoding", input="\n".join(lines))
    assert bytes(int(each, 16) for each in re.findall(r"(?<=[\[,])0x\w\w(?=[,\]])", listing)) == assemble(lines)


def test_a_musttail_call_need_not_hand_back_an_sret_pointer_that_it_does_not_forward(toolchain):
    text = """@other = global i64 0
    declare void @g(ptr sret(i64))
    define void @f(ptr sret(i64) %result) {
      musttail call void @g(ptr sret(i64) @other)
      ret void
    }"""
    [trial] = examine(toolchain, [Subject(parse_function(text))], Configuration("x86_64"), ["execution"])
    assert trial.executed and not trial.findings
