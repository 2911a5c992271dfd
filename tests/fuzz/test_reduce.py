from itertools import islice, pairwise
from random import Random

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions, vary
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.reading import read_functions
from iseldiff.fuzz.reduce import reduce
from iseldiff.fuzz.reduce.passes import PASSES, isolate
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import THOROUGH_ROWS, Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine

CHECKS = ("crash", "execution", "zext")
X86 = Configuration("x86_64")
LOST_ZERO_EXTENSION = """
  %low = trunc i64 %in to i32
  %keep = and i32 %low, -256
  %byte = load i8, ptr %p
  %ext = zext i8 %byte to i32
  %merged = or i32 %keep, %ext
  %out = zext i32 %merged to i64
"""


def buried(core, seed):
    """Amid 30 more instructions."""
    random = Random(seed)

    def noise(first, prefix, last, others):
        names = [first, *(f"%{prefix}{index}" for index in range(14)), last]
        return "".join(
            f"  {name} = {random.choice(('add', 'xor', 'sub'))} i64 {previous}, {random.choice(others)}\n"
            for previous, name in pairwise(names)
        )

    body = noise("%b", "x", "%in", ("%a", 77)) + core + noise("%out", "y", "%r", ("%in", "%b", -5))
    return f"define i64 @f(i64 %a, i64 %b, ptr %p) {{\n{body}  ret i64 %r\n}}\n"


def case_of(toolchain, text, configuration=X86):
    [function] = read_functions(text.encode(), toolchain.build)
    [trial] = examine(toolchain, [Subject(function, THOROUGH_ROWS)], configuration, CHECKS)
    return Case.of(trial.findings[0], function, configuration, toolchain.build)


def test_a_buried_fault_is_dug_out(toolchain):
    cases = [
        reduce(toolchain, case_of(toolchain, buried(LOST_ZERO_EXTENSION, seed)), checks=CHECKS) for seed in range(3)
    ]
    # In the other two a later pass hides it.
    assert [each.verdict for each in cases] == ["miscompile", "unsound-zext", "unsound-zext"]
    assert all(parse_function(each.ir).size <= 6 for each in cases) and cases[1].id == cases[2].id


def test_a_crash_reduces_past_instructions_that_only_llvm_understands(toolchain):
    core = """
  %old = atomicrmw add ptr %p, i64 %in seq_cst
  %called = call i64 @elsewhere(i64 %old)
  %wide = zext i64 %called to i192
  %rotated = call i192 @llvm.fshl.i192(i192 %wide, i192 %wide, i192 %wide)
  %out = trunc i192 %rotated to i64
"""
    original = case_of(toolchain, "declare i64 @elsewhere(i64)\n" + buried(core, 0))
    case = reduce(toolchain, original)
    assert case.cause == original.cause
    assert [each.op for each in parse_function(case.ir).instructions()] == ["fshl", "ret"]
    assert "elsewhere" not in case.ir


def test_it_drops_needless_features_and_moves_to_a_level_that_is_on_offer(toolchain):
    fancy = X86._replace(opt=3, features="+avx2")
    case = case_of(toolchain, buried(LOST_ZERO_EXTENSION, 0), fancy)
    assert [reduce(toolchain, case, alternatives).configuration for alternatives in ((), (X86, fancy))] == [
        X86._replace(opt=3),
        X86,
    ]


def test_a_finding_that_does_not_reproduce_is_dropped(toolchain):
    case = case_of(toolchain, buried(LOST_ZERO_EXTENSION, 0))
    assert reduce(toolchain, case.model_copy(update={"configuration": Configuration("aarch64")})) is None


def test_candidates_are_valid_ir(toolchain):
    choices = seeded_choices("candidates")
    functions = [GENERATORS["wide"].build(choices, vary(GeneratorOptions((2, 8)), choices)) for _ in range(60)]
    candidates = [each for make in (isolate, *PASSES) for own in functions for each in islice(make(own, {}), 25)]
    module = print_module(each._replace(name=f"f{index}") for index, each in enumerate(candidates))
    assert toolchain.build.normalize(module.encode()).count("define ") == len(candidates) > 2000
