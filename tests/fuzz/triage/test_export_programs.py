"""The reproducer of wrong code on whole programs, with real gcc and QEMU."""

import platform
import re
from pathlib import Path

import pytest

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.export import export
from iseldiff.fuzz.reading import read_functions
from iseldiff.fuzz.triage.confirmation import confirm
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import THOROUGH_ROWS, Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.execution.values import JUNK
from iseldiff.oracles.llvm.builds import open_build
from iseldiff.oracles.toolchain import Toolchain, toolchain_for

TESTS = Path(__file__).parents[2]
BOTH = ("x86_64", "aarch64")
CALL_BUGS = sorted(path.stem for path in (TESTS / "known_bugs").glob("*.ll") if "; needs:" in path.read_text())


@pytest.fixture
def exported(toolchain):
    """The files for right code, on the input that makes the most calls."""

    def files(ir, configuration, vscale=1):
        function = read_functions(ir.encode(), toolchain.build)[-1]
        every = Subject(function).on(configuration.target).expectation_at(vscale)
        assert not isinstance(every, str), every
        calls = every.outcome.calls
        row = max(every.rows, key=lambda row: (len(calls[row]) if calls else 0, row))
        described = {"verdict": "miscompile", "check": "execution", "summary": "", "cause": "wrong code", "llvm": "22"}
        evidence = every.only(row).witness(0)._replace(junk=JUNK[0], vscale=vscale).as_evidence()
        case = Case(**described, configuration=configuration, evidence=evidence, ir=print_module([function]))
        return export(case, toolchain.build)

    return files


@pytest.mark.parametrize("name", CALL_BUGS)
def test_a_real_bug_in_calls_is_confirmed(name, reproduce):
    text = (TESTS / "known_bugs" / f"{name}.ll").read_text()
    labels = dict(re.findall(r"(?m)^; (\w+): ?(.*)", text))
    if labels["target"] == "x86_64" != platform.machine():
        pytest.skip("needs an x86-64 host")
    toolchain = toolchain_for(f"llvmlite=={'0.50.0' if '0.50.0' in labels['bad'] else '0.44.0'}")
    configuration = Configuration(labels["target"], labels["selector"], int(labels["opt"]), features=labels["features"])
    function = read_functions(text.encode(), toolchain.build)[-1]
    [trial] = examine(toolchain, [Subject(function, THOROUGH_ROWS)], configuration, ["execution"])
    if any("cannot run here" in each for each in trial.skipped):
        pytest.skip(trial.skipped[0])
    case = Case.of(trial.findings[0], function, configuration, toolchain.build)
    files = export(case, toolchain.build)
    wrong = reproduce(files, configuration.target)
    assert wrong.returncode == 1 and f"expected: {case.evidence['expected']}\n" in wrong.stdout, wrong
    if "0.50.0" in labels["good"] and name != "x86_64-109279":  # of which LLVM 22 has mended only a part
        right = reproduce(files, configuration.target, LLC="llc-22")
        assert right.returncode == 0, right


PLANTED = {
    "callee-saved": (BOTH, "to be preserved"),
    "stack-pointer": (BOTH, "the stack pointer to be preserved"),
    "callers-stack": (BOTH, "the caller's stack at sp+8"),
    "extended-return": (["aarch64"], "the result extended to"),
    "stack-alignment": (BOTH, "the stack aligned to 16 bytes at the call to @__udivti3"),
    "illegal-instruction": (BOTH, "SIGILL"),
}


@pytest.mark.parametrize(("fault", "target"), [(name, each) for name in PLANTED for each in PLANTED[name][0]])
def test_a_planted_fault_is_confirmed(fault, target, exported, reproduce, need):
    need("llc-22", "llvm-mc-22")
    faults = TESTS / "faults"
    ir = (path if (path := faults / f"{fault}.ll").exists() else faults / "plain.ll").read_text()
    files = exported(ir, Configuration(target))
    done = reproduce(files, target, LLC=str(faults / "llc"), PLANT=str(faults / f"{fault}.sed"))
    assert done.returncode == 1 and PLANTED[fault][1] in done.stdout, done


# Its names are those of libc and of the driver, and some need quotes.
PROGRAM = r"""
%trio = type { i64, i64, i64 }
@stdout = external global i64
@errno = external thread_local global i32
@entry = internal thread_local global i64 5
@.str = private constant [4 x i8] c"abc\00"
@"*/ \22 $(touch ran)" = global ptr @.str
@early = global ptr @call, section ".init_array"
declare i64 @write(i32, ptr, i8 signext)
declare void @main(ptr sret(%trio), ptr byval(%trio))
declare preserve_mostcc i32 @on_call(i32, <4 x i32>)
declare i32 @printf(ptr, ...)
declare i32 @pure(i32) readnone nounwind willreturn
declare ptr @malloc(i64)
declare i32 @strcmp(ptr, ptr)
declare double @fmod(double, double)
declare void @call()
define internal i64 @exit(i64 %n) noinline {
  %old = load i64, ptr @entry
  %new = add i64 %old, %n
  store i64 %new, ptr @entry
  ret i64 %old
}
define i64 @f(ptr %p, i32 %n, ptr %callback) {
  %local = alloca %trio
  %out = alloca %trio
  store %trio { i64 11, i64 12, i64 13 }, ptr %local
  %wrote = call i64 @write(i32 21, ptr %local, i8 signext -3)
  call void @main(ptr sret(%trio) %out, ptr byval(%trio) %local)
  %got = load i64, ptr %out
  %kept = call preserve_mostcc i32 @on_call(i32 %n, <4 x i32> <i32 1, i32 2, i32 3, i32 31>)
  store i32 %kept, ptr @errno
  %text = load ptr, ptr @"*/ \22 $(touch ran)"
  %rest = call double @fmod(double 7.5, double 2.0)
  %printed = call i32 (ptr, ...) @printf(ptr %text, double %rest)
  %same = call i32 @pure(i32 %printed)
  call void %callback(i32 %same, ptr @early)
  %heap = call ptr @malloc(i64 16)
  store i32 7929953, ptr %heap
  %order = call i32 @strcmp(ptr %text, ptr %heap)
  store i32 %order, ptr %p
  store ptr @stdout, ptr @"*/ \22 $(touch ran)"
  %before = call i64 @exit(i64 %wrote)
  store i64 %before, ptr @stdout
  ret i64 %got
}
"""
# What a faulty compiler changes, and what the reproducer then says
CHANGES = [
    ("i32 21", "i32 22", "0x15 as argument 1 of @write"),
    ("i8 signext -3)", "i8 zeroext -3)", "0xfffffffd as argument 3"),
    ("i64 12", "i64 14", "0c at byte 8 of what is stored where @write can see it"),
    ("i32 31", "i32 32", "0x1f as lane 3 of argument 2 of @on_call"),
    ("call void %callback", "; ", "expected: a call to @outside."),
    ("store i32 7929953", "store i32 7929954", "] = 62"),
    ("store i32 %kept, ptr @errno", "; ", "[@errno+0x"),
    ("store ptr @stdout", "store ptr @early", "(touch ran)"),
]


@pytest.mark.parametrize("target", BOTH)
def test_each_part_of_a_program_is_compared(target, exported, reproduce, tmp_path):
    files = exported(PROGRAM, Configuration(target))
    right = reproduce(files, target)
    assert (right.returncode, right.stderr) == (0, ""), right
    for old, new, says in CHANGES[BOTH.index(target) :: 2]:
        faulty = files["case.ll"].replace(old, new).replace("ptr, i8 signext)", "ptr, i8)")
        wrong = reproduce(files | {"case.ll": faulty}, target, LLC="llc-22")
        assert wrong.returncode == 1 and says in wrong.stdout, (old, wrong)
    assert not list(tmp_path.rglob("ran"))


@pytest.mark.parametrize(
    ("target", "code_model", "reloc"),
    [("x86_64", "large", ""), ("x86_64", "kernel", "static"), ("aarch64", "large", "static")],
)
def test_right_code_is_right_under_other_models(target, code_model, reloc, exported, reproduce):
    program = PROGRAM.replace("thread_local ", "") if target == "aarch64" else PROGRAM
    done = reproduce(exported(program, Configuration(target, code_model=code_model, reloc=reloc)), target)
    assert done.returncode == 0, done


def test_an_sret_pointer_must_be_handed_back(exported, reproduce):
    files = exported("define void @f(ptr sret(i8) %p) {\n  store i8 1, ptr %p\n  ret void\n}", Configuration("x86_64"))
    assert reproduce(files, "x86_64").returncode == 0
    wrong = reproduce(files | {"case.s": files["case.s"].replace("retq", "xorl %eax, %eax; retq")}, "x86_64")
    assert wrong.returncode == 1 and "the sret pointer handed back" in wrong.stdout, wrong


def test_the_call_for_a_thread_local_is_not_linked_away(exported, reproduce):
    ir = "@t = thread_local global i32 3\ndefine i32 @f() {\n  %v = load i32, ptr @t\n  ret i32 %v\n}"
    files = exported(ir, Configuration("x86_64"))
    wrong = reproduce(files | {"case.s": re.sub(r"(pushq|popq)\t%r[ac]x", "", files["case.s"])}, "x86_64")
    assert wrong.returncode == 1 and "at the call to @__tls_get_addr" in wrong.stdout, wrong


ENDS = """
declare void @abort(i32) noreturn
define void @f(ptr %p) {
  store i8 7, ptr %p
  call void @abort(i32 3)
  unreachable
}
"""


def test_a_call_that_does_not_return_ends_the_run(exported, reproduce):
    files = exported(ENDS, Configuration("aarch64"))
    assert reproduce(files, "aarch64").returncode == 0
    wrong = reproduce(files | {"case.ll": files["case.ll"].replace("i8 7", "i8 8")}, "aarch64", LLC="llc-22")
    assert wrong.returncode == 1 and "which does not return; [" in wrong.stdout, wrong


def test_no_other_function_of_the_system_is_reached(exported, reproduce):
    files = exported(ENDS, Configuration("aarch64"))
    done = reproduce(files | {"case.ll": files["case.ll"].replace("@abort", "@_exit")}, "aarch64", LLC="llc-22")
    assert done.returncode == 125 and "does not declare" in done.stdout, done


# In a module with a multiplication, it adds 1 to any loaded word but 1.
IN_COMPANY = r"""#!/bin/bash
case " $* " in *" -filetype=obj "*) ;; *) exec llc-22 "$@" ;; esac
code=$(llc-22 "${@/-filetype=obj/-filetype=asm}") || exit
[[ $code = *$'\tmul\t'* ]] && code=$(sed -E 's/^\tldr\tw0, .*/&; cmp w0, 1; cinc w0, w0, ne/' <<<"$code")
llvm-mc-22 -triple=aarch64 -filetype=obj -o - <<<"$code"
"""


def test_an_unconfirmed_case_keeps_its_neighbours(toolchain, reproduce, need, tmp_path):
    """The fault is planted in a function that has a neighbour, and the witness must name its global in that module."""
    need("llc-22", "llvm-mc-22")
    llc = tmp_path / "llc"
    llc.write_text(IN_COMPANY)
    llc.chmod(0o755)
    planted, configuration = Toolchain(open_build(str(llc))), Configuration("aarch64")
    planted.runner = toolchain.runner
    ir = "@g = global i32 1\ndefine i32 @f() {\n  %v = load i32, ptr @g\n  ret i32 %v\n}\n"
    sources = (ir, "define i32 @h(i32 %a) {\n  %r = mul i32 %a, %a\n  ret i32 %r\n}")
    subjects = [Subject(read_functions(each.encode(), toolchain.build)[0]) for each in sources]
    trials = examine(planted, subjects, configuration, ["execution"])
    case = confirm(planted, trials[0], trials).case
    assert all(where.startswith(case.evidence["function"]) for where in case.evidence["memory"])
    files = export(case.model_copy(update={"ir": f"{case.ir}; RUN: touch ran\n"}), toolchain.build)
    assert "touch" not in files["test.ll"]
    assert reproduce(files, "aarch64").returncode == 0
    done = reproduce(files, "aarch64", LLC=str(llc))
    assert done.stdout == "expected: {expected}\nactual:   {actual}\nWRONG\n".format(**case.evidence)


RECURSIVE = """
define internal x86_vectorcallcc i32 @memcpy(i32 %n) noinline {
  %less = sub i32 %n, 1
  %r = call i32 @count(i32 %less)
  ret i32 %r
}
define i32 @count(i32 %n) {
  %low = and i32 %n, 7
  %done = icmp eq i32 %low, 0
  br i1 %done, label %end, label %more
more:
  %r = call x86_vectorcallcc i32 @memcpy(i32 %low)
  %sum = add i32 %r, %n
  ret i32 %sum
end:
  ret i32 100
}
"""


def test_a_recursive_module_is_exported_whole(exported, reproduce, lit):
    files = exported(RECURSIVE, Configuration("x86_64"))
    assert reproduce(files, "x86_64").returncode == 0
    assert files["case.ll"].rpartition("define ")[2].startswith("i32 @count")
    assert files["test.ll"].count("CHECK-LABEL") == 2 and "PASS:" in lit(files["test.ll"])
    assert files["report.md"].partition("```asm")[2].count("retq") >= 2


SCALABLE = """
define <vscale x 4 x i32> @f(<vscale x 4 x i32> %a, <vscale x 4 x i1> %mask) {
  %c = insertelement <vscale x 4 x i32> %a, i32 77, i32 13
  %d = zext <vscale x 4 x i1> %mask to <vscale x 4 x i32>
  %r = add <vscale x 4 x i32> %c, %d
  ret <vscale x 4 x i32> %r
}
"""


def test_scalable_vectors_have_the_length_of_the_witness(exported, reproduce):
    files = exported(SCALABLE, Configuration("aarch64", features="+sve"), vscale=4)
    right = reproduce(files, "aarch64")
    assert right.returncode == 0, right
    faulty = files["case.ll"].replace("i32 77", "i32 78")
    assert reproduce(files | {"case.ll": faulty}, "aarch64", LLC="llc-22").returncode == 1
