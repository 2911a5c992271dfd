from collections import Counter
from random import Random

import pytest
from hypothesis import Phase, find, given, seed, settings, target
from hypothesis.database import InMemoryExampleDatabase

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.mutation import mutate
from iseldiff.fuzz.generate.options import OPERATION_GROUPS, OPERATION_NAMES, GeneratorOptions, vary
from iseldiff.fuzz.generate.strategies import functions, seeded_choices
from iseldiff.fuzz.reading import read_functions
from iseldiff.model.ir.edits import tidy
from iseldiff.model.ir.flow import has_loop
from iseldiff.model.ir.printer import print_function, print_module
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.toolchain import toolchain_for


def sample(generator, count, options=GeneratorOptions((1, 12))):  # noqa: B008
    choices, own = seeded_choices("sample"), GENERATORS[generator]
    built = [own.build(choices, vary(options, choices) if own.swarms else options) for _ in range(count)]
    return [function._replace(name=f"f{index}") for index, function in enumerate(built)]


@pytest.mark.parametrize("generator", ["core", "wide", "sve"])
def test_functions_are_valid_have_no_dead_code_and_survive_llvms_printer(toolchain, generator):
    generated = sample(generator, 600)
    read_back = read_functions(print_module(generated).encode(), toolchain.build)
    assert [tidy(each) for each in generated] == generated
    assert [each.size for each in read_back] == [each.size for each in generated]
    assert [print_function(each).partition("\n")[2] for each in read_back] == [
        print_function(each).partition("\n")[2] for each in generated
    ]


def test_mutants_are_valid_and_differ(toolchain):
    choices, parents = seeded_choices("mutants"), sample("wide", 400)
    mutants = [mutate(parent, choices, GeneratorOptions()) for parent in parents]
    assert len(read_functions(print_module(mutants).encode(), toolchain.build)) == len(parents)
    assert sum(mutant != parent for mutant, parent in zip(mutants, parents)) > 300


@settings(max_examples=150)
@given(functions("core", GeneratorOptions((3, 5))))
def test_core_functions_keep_to_the_subset(function):
    instructions = list(function.instructions())
    assert len(function.blocks) == 1 and len(function.parameters) <= 6
    assert 3 <= sum(each.op not in ("icmp", "getelementptr", "ret") for each in instructions) <= 5
    assert {each.type.text for each in instructions} <= {"i1", "i8", "i16", "i32", "i64", "ptr", "void"}


def test_the_wide_generator_reaches_every_operation():
    generated = sample("wide", 3500)
    generated += sample(
        "wide", 500, GeneratorOptions(operations=("floating-point",), types=("floating", "floating-vector", "native"))
    )
    seen = Counter(each.op for function in generated for each in function.instructions())
    flags = {flag for function in generated for each in function.instructions() for flag in each.flags}
    no_instructions = {"loop", "fast-math", "constrained", "atomic-load", "atomic-store", "atomic-test"}
    no_instructions |= {"debug-info", "libm", "prefetching"}
    no_instructions |= {*OPERATION_GROUPS["vector-parts"], *OPERATION_GROUPS["repetition"]}
    assert set(OPERATION_NAMES) - set(seen) == {*no_instructions, "vector.splice"} and any(map(has_loop, generated))
    assert "experimental.constrained.fadd" in seen
    assert flags >= {"nsw", "nuw", "exact", "disjoint", "nneg", "samesign", "nnan", "reassoc"}


@pytest.mark.parametrize(
    ("operation", "type_", "features", "opcode"),
    [
        ("interleaved-load", "<8 x i16>", None, "LD3Threev8h"),
        ("interleaved-store", "<8 x i16>", None, "ST4Fourv8h"),
        ("adjacent-stores", "i64", None, "STRXui"),
        ("concatenation", "<8 x i32>", "+avx2", "VINSERTI128"),
        ("lane-by-lane", "<16 x i8>", "+ssse3", "PSHUFBrr"),
        ("splat", "<8 x i32>", "+avx2", "VPBROADCASTD"),
        ("atomic-test", "i32", "", "LOCK_BT"),
        ("libm", "double", "", "sin"),
    ],
)
def test_longer_forms_are_what_back_ends_look_for(toolchain, operation, type_, features, opcode):
    configuration = Configuration("aarch64") if features is None else Configuration("x86_64", features=features)
    subjects = [Subject(each, 4) for each in sample("wide", 40, GeneratorOptions((1, 1), (operation,), (type_,)))]
    trials = examine(toolchain, subjects, configuration, {"crash", "execution"})
    assert not any(each.findings for each in trials) and sum(each.executed for each in trials) > 30
    assert opcode in trials[0].compiled.log


def test_a_options_aims_the_generator():
    generated = sample("wide", 100, GeneratorOptions((1, 4), ("fshl", "ctpop"), ("i24",)))
    assert {each.op for function in generated for each in function.instructions()} <= {
        *("fshl", "ctpop", "and", "ret", "insertvalue")
    }
    assert {each.returns.text for each in generated} <= {"i24", "{ i24, i24 }"}


def test_an_old_llvm_gets_only_ir_that_it_accepts():
    build, generated = toolchain_for("llvmlite==0.43.0").build, sample("wide", 600, GeneratorOptions((1, 12), llvm=14))
    assert len(read_functions(print_module(generated).encode(), build)) == 600
    assert "@llvm.ucmp." not in print_module(generated)


def test_a_failing_property_shrinks_to_one_instruction():
    def smallest(seed):
        options = settings(max_examples=500, derandomize=False, phases=[Phase.generate, Phase.shrink])
        return find(
            functions("core"), lambda each: " mul " in print_function(each), settings=options, random=Random(seed)
        )

    assert sum(smallest(seed).size == 1 for seed in range(20)) >= 19


def test_the_example_database_replays_a_failing_function():
    tried = []

    @settings(database=InMemoryExampleDatabase(), derandomize=False, phases=[Phase.reuse, Phase.generate])
    @given(functions("core"))
    def has_no_shift(function):
        tried.append(function)
        assert " shl " not in print_function(function)

    for _ in range(2):
        tried.clear()
        with pytest.raises(AssertionError):
            has_no_shift()
    assert " shl " in print_function(tried[0])


def test_target_steers_the_strategy():
    def most_shifts(steers):
        counts = []

        @seed(1)
        @settings(database=None, max_examples=300, deadline=None, phases=[Phase.generate, Phase.target])
        @given(functions("core"))
        def count_shifts(function):
            counts.append(print_function(function).count(" shl "))
            if steers:
                target(counts[-1])

        count_shifts()
        return max(counts), sum(counts)

    steered, blind = most_shifts(True), most_shifts(False)
    assert steered[0] > blind[0] and steered[1] > 2 * blind[1]


def test_a_seed_gives_the_same_functions_whatever_else_is_loaded(iseldiff):
    short, long, other = (
        iseldiff("gen", "core", "--cases", n, "--seed", seed).stdout for n, seed in ((70, 3), (90, 3), (70, 4))
    )
    choices = seeded_choices("3/0")
    choices.bits(256)
    assert long.startswith(short) and other != short and short.count("define") == 70
    assert print_function(GENERATORS["core"].build(choices, GeneratorOptions())._replace(name="f0")) in short
