from collections import Counter

import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.mir.zext import CLEARED, UNCLASSIFIED, UNREAD, UNSOUND
from iseldiff.model.subreg_to_reg.descriptions import DESCRIPTIONS
from iseldiff.oracles.checks import CHECKS
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.checks.targets import PREDICTIONS, RIGHT, SITES, WRONG
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine


def trial_of(toolchain, target, parameters, body):
    wide, lines = f"i{2 * DESCRIPTIONS[target].narrow}", body.replace(";", "\n")
    function = parse_function(f"define {wide} @f({parameters}) {{\n{lines}\nret {wide} %z\n}}\n")
    return examine(toolchain, [Subject(function)], Configuration(target), CHECKS)[0]


SELECT = "%x = select i1 %c, i8 %a, i8 7;%z = zext i8 %x to i16"


@pytest.mark.parametrize(
    ("target", "parameters", "body", "classes"),
    [
        ("bpf", "ptr %p", "%x = load i32, ptr %p, align 4;%z = zext i32 %x to i64", [CLEARED]),
        ("bpf", "i32 %a", "%x = add i32 %a, 1;%z = zext i32 %x to i64", [CLEARED]),
        ("bpf", "i32 %a", "%z = zext i32 %a to i64", []),
        ("msp430", "i8 %a", "%x = add i8 %a, 3;%z = zext i8 %x to i16", [CLEARED]),
        ("msp430", "i8 %a, i8 %b", "%x = and i8 %a, %b;%z = zext i8 %x to i16", []),
        ("msp430", "i8 %a, i1 %c", SELECT.replace("zext", "sext"), [UNREAD]),
        ("msp430", "i8 zeroext %a, i1 %c", SELECT, [UNCLASSIFIED]),
        ("mips64", "i64 %a, i64 %b, i64 %d", "%c = icmp sgt i64 %a, 5;%z = select i1 %c, i64 %d, i64 %b", [CLEARED]),
        ("ppc64", "i32 %a", "%x = add i32 %a, 1;%z = zext i32 %x to i64", []),
        ("arm", "i32 %a", "%x = add i32 %a, 1;%z = zext i32 %x to i64", []),
    ],
)
def test_integer_sites_are_predicted_and_classified(toolchain, target, parameters, body, classes):
    trial = trial_of(toolchain, target, parameters, body)
    assert [key.split(": ")[1] for table, key in trial.tallies if table == SITES] == classes
    assert not trial.findings
    assert trial.tallies[PREDICTIONS, f"{target}: {RIGHT}"]
    assert f"not executed: {target} is compiled only" in trial.skipped
    assert "compiled, not executed" in CHECKS["targets"].explain(toolchain, trial)


def test_msp430_returns_the_junk_above_a_selected_argument(toolchain):
    """A real fault: the code is a test, a branch and `ret`, with nothing that clears the top of r12."""
    trial = trial_of(toolchain, "msp430", "i8 %a, i1 %c", SELECT)
    assert [each.verdict for each in trial.findings] == ["unsound-zext"]
    assert trial.tallies[SITES, f"msp430: {UNSOUND}: argument"]


def test_an_arm_that_no_input_takes_is_not_blamed(toolchain):
    never = "%m = mul i8 %a, %a;%k = and i8 %m, 3;%c = icmp eq i8 %k, 3;"  # no square is 3 modulo 4
    assert "unsound-zext" not in [
        each.verdict for each in trial_of(toolchain, "msp430", "i8 %a", never + SELECT).findings
    ]


@pytest.mark.parametrize("target", DESCRIPTIONS)
def test_generated_functions_have_sites(toolchain, target):
    choices = seeded_choices(target)
    subjects = [
        Subject(GENERATORS["extensions"].build(choices, GeneratorOptions((1, 4), target=target))) for _ in range(64)
    ]
    trials = examine(toolchain, subjects, Configuration(target), ["targets"])
    tallies = sum((each.tallies for each in trials), Counter())
    classes = Counter(key.split(": ")[1] for table, key in tallies.elements() if table == SITES)
    assert classes[CLEARED] + classes[UNREAD] >= 10
    assert target == "msp430" or not classes[UNSOUND]
    assert tallies[PREDICTIONS, f"{target}: {RIGHT}"] >= 9 * tallies[PREDICTIONS, f"{target}: {WRONG}"]
    assert CHECKS["targets"].summarize(tallies)[1].startswith(f"  {target}: {classes.total()} sites")


@pytest.mark.parametrize("profile", ["known-bits", "hexagon", "targets"])
def test_the_profiles_run(iseldiff, profile):
    done = iseldiff("run", profile, "--cases", 12, "--seed", 1, "--jobs", 1, "--checks", profile, "--json")
    assert (done.returncode, done.json["functions"]) == (0, 12)
    assert any(table.startswith(profile.replace("-", " ")) for table in done.json["tables"])
