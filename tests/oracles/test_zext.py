"""The audit, on what LLVM really selects and on that MIR with a fault planted in it."""

import re

import pytest

from iseldiff.model.ir.parser import parse_module
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.mir.zext import CLEARED, SUSPECT, UNCLASSIFIED, UNREAD, UNSOUND, Audit
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Subject, Trial
from iseldiff.oracles.checks.zext import sites_by_class
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.execution.witness import Witness
from iseldiff.oracles.llvm.compiler import SELECTED, Compiled

ZEXT = CHECKS["zext"]
X86, ARM = Configuration("x86_64"), Configuration("aarch64")
AVX, ARM_FAST, ARM_GLOBAL = (
    X86._replace(features="+avx"),
    ARM._replace(selector="fast", opt=0),
    ARM._replace(selector="global"),
)

MERGE_A_BYTE = """i64 @f(i64 %wide, ptr %source) { %low = trunc i64 %wide to i32; %keep = and i32 %low, -256;
    %byte = load i8, ptr %source; %ext = zext i8 %byte to i32; %merged = or i32 %keep, %ext;
    %r = zext i32 %merged to i64; ret i64 %r }"""
PROMISED = "i64 @f(i16 zeroext %a) { %r = zext i16 %a to i64; ret i64 %r }"
ARGUMENT = "i64 @f(i32 %a) { %r = zext i32 %a to i64; ret i64 %r }"
SUM = "i64 @f(i32 %a, i32 %b) { %s = add i32 %a, %b; %r = zext i32 %s to i64; ret i64 %r }"
ADDRESS = """i8 @f(i32 %a, ptr %p) { %z = zext i32 %a to i64; %k = xor i64 %z, 5555555555; %m = mul i64 %k, %k;
    %i = lshr i64 %m, 58; %g = getelementptr i8, ptr %p, i64 %i; %r = load i8, ptr %g; ret i8 %r }"""
BEHIND_A_PHI = """i64 @f(i32 %a, i32 %b, i1 %c) { entry: %s = add i32 %a, %b; br i1 %c, label %then, label %end;
    then: %t = udiv i32 %s, 77; br label %end; end: %v = phi i32 [OTHER, %entry], [%t, %then];
    %r = zext i32 %v to i64; ret i64 %r }"""
WIDEN_XMM = """void @f(<2 x i64> %a, ptr %p) {
    %w = shufflevector <2 x i64> %a, <2 x i64> zeroinitializer, <4 x i32> <i32 0, i32 1, i32 2, i32 3>;
    store volatile <4 x i64> %w, ptr %p; ret void }"""
WIDEN_D = """<4 x i32> @f(<2 x i32> %a) {
    %w = shufflevector <2 x i32> %a, <2 x i32> zeroinitializer, <4 x i32> <i32 0, i32 1, i32 2, i32 3>;
    ret <4 x i32> %w }"""


def function_of(toolchain, text):
    [function] = parse_module(toolchain.build.normalize(("define " + text.replace(";", "\n")).encode()))
    return function


def audit(toolchain, text, configuration):
    [trial] = examine(toolchain, [Subject(function_of(toolchain, text))], configuration, ["zext"])
    assert not trial.executed
    return trial


def edited(toolchain, trial, pattern, replacement):
    dump, changes = re.subn(pattern, replacement, trial.code.dumps[SELECTED])
    assert changes, trial.code.dumps[SELECTED]
    again = Trial(trial.subject, trial.configuration, Compiled("f", b"", "", dumps={SELECTED: dump}))
    ZEXT.apply(toolchain, [again])
    return again


def without_moves(toolchain, trial):
    return edited(toolchain, trial, r"(?:MOV32rr|ORRWrs \$wzr,|VMOV\w+rr|FMOVDr) ((?:killed )?%[\w:]+).*", r"COPY \1")


def classes(trial):
    return {
        status: sorted(name.partition(" ")[2] for name in found)
        for status, found in sites_by_class(trial.tallies).items()
        if found
    }


@pytest.mark.parametrize(
    ("text", "configuration", "cause"),
    [(MERGE_A_BYTE, X86, "junk above sub_32bit"), (PROMISED, ARM_FAST, "junk above sub_32")],
)
def test_faults_of_llvm_are_found_without_execution(toolchain, text, configuration, cause):
    trial = audit(toolchain, text, configuration)
    [finding] = trial.findings
    assert (finding.verdict, finding.cause) == ("unsound-zext", cause)
    assert "SUBREG_TO_REG" in finding.evidence["instruction"] and finding.evidence["instruction"] in finding.summary
    assert UNSOUND in ZEXT.explain(toolchain, trial)


def test_the_object_code_bears_out_the_demonstration(toolchain):
    [finding] = audit(toolchain, PROMISED, ARM_FAST).findings
    subject = Subject(function_of(toolchain, PROMISED), rows=1, witness=Witness.from_evidence(finding.evidence))
    [trial] = examine(toolchain, [subject], ARM_FAST, ["execution"])
    assert trial.findings[0].evidence["actual"] == finding.evidence["actual"]


@pytest.mark.parametrize(
    ("text", "configuration"),
    [
        *(
            (f"i64 @f(i64 %a, i32 %n) {{ %e = {op} i32 %n to i64; %r = shl i64 %a, %e; ret i64 %r }}", configuration)
            for op in ("zext", "sext")
            for configuration in (ARM, ARM_GLOBAL)
        ),
        (ARGUMENT, ARM_FAST),
        (ARGUMENT.replace("zext", "sext"), ARM_FAST),
        ("float @f(bfloat %a) { %r = fpext bfloat %a to float; ret float %r }", ARM),
        ("i16 @f(half %a) { %r = bitcast half %a to i16; ret i16 %r }", ARM_GLOBAL),
    ],
)
def test_junk_that_nothing_reads_raises_no_alarm(toolchain, text, configuration):
    trial = audit(toolchain, text, configuration)
    assert classes(trial) == {UNREAD: ["argument"]}
    assert not trial.findings and not trial.skipped


@pytest.mark.parametrize(
    ("text", "configuration", "producer"),
    [
        (SUM, X86, "ADD32rr"),
        (SUM.replace("add", "urem"), X86, "DIV32r"),
        (
            MERGE_A_BYTE.replace("trunc i64 %wide to i32", "trunc i64 %wide to i32; %big = mul i32 %low, %low").replace(
                "and i32 %low", "and i32 %big"
            ),
            X86,
            "IMUL32rr",
        ),
        (ARGUMENT, ARM, "ORRWrs"),
        ("i32 @f(i32 %a) { %r = call i32 @llvm.ctpop.i32(i32 %a); ret i32 %r }", ARM, "FMOVWSr"),
        (WIDEN_D, ARM, "FMOVDr"),
        (WIDEN_XMM, AVX, "VMOVDQArr"),
    ],
)
def test_producers_that_clear(toolchain, text, configuration, producer):
    assert classes(audit(toolchain, text, configuration)) == {CLEARED: [producer]}


@pytest.mark.parametrize(
    ("text", "configuration"),
    [
        *(
            (text, each)
            for text in (ARGUMENT, ADDRESS, BEHIND_A_PHI.replace("OTHER", "%a"))
            for each in (X86, ARM_GLOBAL)
        ),
        (WIDEN_D, ARM),
        (WIDEN_XMM, AVX),
    ],
)
def test_a_missing_move_is_unsound(toolchain, text, configuration):
    trial = audit(toolchain, text, configuration)
    assert not trial.findings
    [finding] = without_moves(toolchain, trial).findings
    assert finding.evidence["producer"] in ("argument", "subregister")


@pytest.mark.parametrize("configuration", [X86, ARM])
def test_producers_are_traced_through_a_phi_into_other_blocks(toolchain, configuration):
    trial = audit(
        toolchain, BEHIND_A_PHI.replace("OTHER", "%s").replace("udiv i32 %s, 77", "udiv i32 %s, %b"), configuration
    )
    assert "zeroing move that was not needed" in ZEXT.explain(toolchain, trial)
    assert set(classes(without_moves(toolchain, trial))) == {CLEARED}


def test_a_needed_move_is_not_called_needless(toolchain):
    assert "not needed" not in ZEXT.explain(toolchain, audit(toolchain, ARGUMENT, X86))


def test_a_bit_scan_passes_on_the_upper_bits_of_its_fall_through(toolchain):
    text = """i64 @f(i32 %a, i32 %b) { %z = call i32 @llvm.ctlz.i32(i32 %a, i1 true); %x = xor i32 %z, 31;
        %k = icmp eq i32 %a, 0; %s = select i1 %k, i32 %b, i32 %x; %r = zext i32 %s to i64; ret i64 %r }"""
    [finding] = without_moves(toolchain, audit(toolchain, text, X86)).findings
    assert finding.evidence["producer"] == "BSR32rr"
    assert finding.evidence["arguments"]["%a"] == "0x0"


def test_inline_assembly_is_not_trusted(toolchain):
    mir = """INLINEASM &"", 0, 2359306, def %0:gr32
        %1:gr64 = SUBREG_TO_REG 0, %0:gr32, %subreg.sub_32bit
        $rax = COPY %1
        RET 0, $rax"""
    [site] = Audit(function_of(toolchain, ARGUMENT), parse_machine_function(mir), "x86_64").sites
    assert (site.status, site.producer) == (SUSPECT, "INLINEASM")


def test_junk_is_followed_round_a_loop(toolchain):
    mir = """bb.0:
        %0:gr32 = COPY $edi
        %9:gr64 = MOV32ri64 0
        bb.1:
        %1:gr64 = PHI %9, %bb.0, %3, %bb.1
        %2:gr64 = STEP
        %3:gr64 = SUBREG_TO_REG 0, %0, %subreg.sub_32bit
        JCC_1 %bb.1, 4, implicit $eflags
        bb.2:
        $rax = COPY %2
        RET 0, $rax"""
    function = function_of(toolchain, ARGUMENT)
    for step, status in (("SHR64ri %1, 32", SUSPECT), ("SHL64ri %1, 32", UNREAD)):
        [site] = Audit(function, parse_machine_function(mir.replace("STEP", step)), "x86_64").sites
        assert site.status == status


def test_the_form_without_an_immediate_is_read(toolchain):
    assert edited(toolchain, audit(toolchain, MERGE_A_BYTE, X86), "SUBREG_TO_REG 0,", "SUBREG_TO_REG").findings
    assert classes(edited(toolchain, audit(toolchain, SUM, X86), "SUBREG_TO_REG 0,", "SUBREG_TO_REG")) == {
        CLEARED: ["ADD32rr"]
    }


def test_what_cannot_be_shown_is_counted_and_not_reported(toolchain):
    unknown_producer = edited(toolchain, audit(toolchain, SUM, X86), "ADD32rr", "MYSTERY32rr")
    unknown_opcode = edited(toolchain, audit(toolchain, PROMISED, ARM_FAST), "RET_ReallyLR", "MYSTERY\n  RET_ReallyLR")
    for trial in (unknown_producer, unknown_opcode):
        assert set(classes(trial)) == {UNCLASSIFIED}
        assert trial.skipped and not trial.findings


def test_a_result_that_frozen_poison_excuses_is_no_fault(toolchain):
    [anything] = parse_module("define i64 @f(i32 %a) {\n %r = freeze i64 poison\n ret i64 %r\n}")
    trial = audit(toolchain, ARGUMENT, X86)
    trial.subject = Subject(anything)
    assert not without_moves(toolchain, trial).findings


def test_the_summary_counts_by_class_and_producer(toolchain):
    assert ZEXT.summarize(audit(toolchain, SUM, X86).tallies) == ["SUBREG_TO_REG cleared: 1 (x86_64 ADD32rr 1)"]
