from collections import Counter

import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.bits import Unsupported
from iseldiff.model.hexagon import combines
from iseldiff.model.hexagon.values import first_change
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.checks.hexagon import FUNCTIONS, PAIRS, SEEN
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine

SYMBOL = "ptrtoint (ptr @g to i32)"


def returning(low, high, attributes=""):
    return Subject(
        parse_function(
            f"@g = external global i32\ndefine {{ i32, i32 }} @f(i32 %a, i32 %b, i32 %c, i32 %d) {attributes} {{\n"
            f"%x = insertvalue {{ i32, i32 }} poison, i32 {low}, 0\n"
            f"%y = insertvalue {{ i32, i32 }} %x, i32 {high}, 1\nret {{ i32, i32 }} %y\n}}\n"
        )
    )


@pytest.mark.parametrize(
    ("opt", "low", "high", "attributes", "form"),
    [
        (2, "%d", "%c", "", "A2_combinew"),
        (2, 5, "%c", "", "A4_combineri"),
        (2, "%c", SYMBOL, "", "A4_combineir"),
        (2, 31, 1000, "", "A2_combineii"),
        (2, 32, 1000, "", None),
        (2, 32, 1000, "optsize", "A2_combineii"),
        (2, 1000, 1, "", "A4_combineii"),
        (2, SYMBOL, 1, "", "A4_combineii"),
        (2, 100000, -100000, "optsize", "CONST64"),
        (2, 100000, SYMBOL, "optsize", None),
        (2, 1, 2, "noinline optnone", None),
        (3, 127, -128, "", "A2_combineii"),
        (3, 128, "%c", "", None),
    ],
)
def test_forms(toolchain, opt, low, high, attributes, form):
    [trial] = examine(toolchain, [returning(low, high, attributes)], Configuration("hexagon", opt=opt), ["hexagon"])
    assert not trial.findings
    assert [key for table, key in +trial.tallies if table == SEEN] == [form] * bool(form)


def test_generated_functions_are_predicted_and_show_every_form(toolchain):
    choices, tallies = seeded_choices("hexagon"), Counter()
    for opt in 2, 3:
        subjects = [Subject(GENERATORS["transfers"].build(choices, GeneratorOptions((1, 7)))) for _ in range(80)]
        for trial in examine(toolchain, subjects, Configuration("hexagon", opt=opt), ["crash", "hexagon"]):
            assert {each.verdict for each in trial.findings} <= {"mismatch"}
            tallies += trial.tallies
    assert tallies[FUNCTIONS, "predicted"] >= 0.95 * 160
    assert all(tallies[SEEN, form.opcode] for form in combines.FORMS if form.opcode != "CONST64")
    assert all(tallies[PAIRS, each] for each in (combines.HOISTED, combines.SUNK, combines.BLOCKED, combines.DEPENDENT))
    assert "not executed" in CHECKS["hexagon"].summarize(tallies)[0]


def test_the_other_checks_stay_silent_and_explain_gives_the_reason(toolchain):
    [trial] = examine(toolchain, [returning(32, 1000)], Configuration("hexagon"), CHECKS)
    assert not trial.findings
    assert "not executed: hexagon is compiled only" in trial.skipped
    assert "apart, no form holds both" in CHECKS["hexagon"].explain(toolchain, trial)


def test_a_mismatch_is_the_models_only_if_llvm_still_gives_the_same(toolchain):
    [trial] = examine(toolchain, [returning(1, 2)], Configuration("hexagon"), ["hexagon"])
    same = {"predicted": "", "after": "bb.0:\n  $d0 = A2_combineii 2, 1\n  PS_jmpret $r31\n"}
    assert CHECKS["hexagon"].llvm_is_unchanged(same, trial)
    assert not CHECKS["hexagon"].llvm_is_unchanged(same | {"after": ""}, trial)


def mir(text, live="$r0, $r1"):
    body = text.replace(";", "\n")
    return parse_machine_function(f"bb.0:\nsuccessors: %bb.1\n{body}\nbb.1:\nliveins: {live}\nPS_jmpret $r31\n")


@pytest.mark.parametrize(
    ("before", "after", "changed"),
    [
        ("$r0 = A2_tfr $r2;$r1 = A2_tfrsi -1", "$d0 = A4_combineir 4294967295, $r2", None),
        ("$r0 = A2_tfrsi -2;$r1 = A2_tfrsi 1", "$d0 = CONST64 8589934590", None),
        ("$r2 = A2_tfr $r4;$r3 = A2_tfr $r5", "$d1 = A2_combinew $r4, $r5", None),  # both are dead
        ("$r0 = A2_tfr undef $r4;$r1 = A2_tfr $r5", "$d0 = A2_combinew $r5, $r5", None),
        ("$r0 = A2_tfr $r2;$r1 = A2_tfr $r0", "$d0 = A2_combinew $r0, $r2", "$r1"),
        (
            "$r0 = A2_tfr $r2;$r3 = A2_addi $r1, 1;$r1 = A2_tfrsi 0",
            "$d0 = A4_combineir 0, $r2;$r3 = A2_addi $r1, 1",
            "$r1",
        ),
        (
            "$r0 = A2_tfr $r2;$r2 = A2_addi $r4, 1;$r1 = A2_tfrsi 0",
            "$r2 = A2_addi $r4, 1;$d0 = A4_combineir 0, $r2",
            "$r0",
        ),
        (
            "$r0 = A2_tfrsi 1;J2_call @g, <regmask $d8>;$r1 = A2_tfrsi 2",
            "$d0 = A2_combineii 2, 1;J2_call @g, <regmask $d8>",
            "$r1",
        ),
    ],
)
def test_live_values(before, after, changed):
    change = first_change(mir(before), mir(after))
    assert (change and change.register) == changed


def test_a_change_to_other_instructions_is_not_judged():
    with pytest.raises(Unsupported):
        first_change(mir("$r0 = A2_tfr $r2"), mir("$r0 = A2_addi $r2, 0"))
