import pytest
from tampering import Tampered

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.recipe import Recipe
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.ir.parser import parse_function
from iseldiff.oracles.checks.accesses import TABLE
from iseldiff.oracles.checks.base import Bench, Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine

VOLATILE, ACQUIRE = "%r = load volatile i32, ptr %p, align 4", "%r = load atomic i32, ptr %p acquire, align 4"
UPDATE = "%r = atomicrmw add ptr %p, i32 5 acq_rel, align 4"


@pytest.mark.parametrize(
    ("access", "instead", "cause"),
    [
        (VOLATILE, "%r = load i32, ptr %p, align 4", "volatile load dropped"),
        (VOLATILE, f"{VOLATILE}\n{VOLATILE.replace('%r', '%s')}", "volatile load doubled"),
        (VOLATILE, "%s = load volatile i8, ptr %p, align 4\n%r = zext i8 %s to i32", "volatile load dropped"),
        (ACQUIRE, ACQUIRE.replace("acquire", "monotonic"), "acquire load weakened"),
        (ACQUIRE, f"{ACQUIRE}\n{ACQUIRE.replace('%r', '%s')}", "atomic load doubled"),
        (UPDATE, UPDATE.replace("acq_rel", "acquire"), "release store weakened"),
    ],
)
@pytest.mark.parametrize("selector", ["dag", "global"])
def test_a_planted_fault_is_caught(bench, access, instead, cause, selector):
    subject = Subject(parse_function(f"define i32 @f(ptr %p) {{\n{access}\nret i32 %r\n}}"))
    clean, faulty = (
        examine(each, [subject], Configuration("aarch64", selector), ["accesses"])[0]
        for each in (bench, Bench(Tampered(bench.build, ir=(access, instead))))
    )
    assert clean.tallies[TABLE, "checked"] and not clean.findings
    assert [each.cause for each in faulty.findings] == [cause]


@pytest.mark.parametrize(
    "configuration",
    [
        Configuration("x86_64", features="+cx16"),
        Configuration("x86_64", "fast", 0),
        Configuration("aarch64"),
        Configuration("aarch64", "global", features="+lse"),
    ],
    ids=str,
)
def test_llvm_keeps_the_accesses_of_generated_functions(bench, configuration):
    choices, recipe = (
        seeded_choices("accesses"),
        Recipe((1, 4), ("atomics", "arithmetic"), ("native", "i128", "double")),
    )
    subjects = [Subject(GENERATORS["wide"].build(choices, recipe)) for _ in range(48)]
    trials = examine(bench, subjects, configuration, ["accesses"])
    assert [each.findings for each in trials if each.findings] == []
    assert any(each.tallies[TABLE, "checked"] for each in trials)
