"""Every opcode's meaning is held against the real machine: the MIR and its object code run on the same inputs."""

from collections import defaultdict

import pytest
from opcode_samples.integers import WHOLE, scalar_functions
from opcode_samples.others import float_functions, program_functions
from opcode_samples.vectors import vector_functions

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.bits import Bits, Unsupported
from iseldiff.model.ir.operations import OPERATIONS
from iseldiff.model.ir.parser import parse_module
from iseldiff.model.ir.types import DOUBLE, FLOAT, I1, integer
from iseldiff.model.mir.parser import parse_machine_function
from iseldiff.model.mir.semantics import INSTRUCTION_SETS, floats
from iseldiff.model.mir.semantics.generic import GENERIC
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.execution import values
from iseldiff.oracles.llvm.selector_input import selected_code
from iseldiff.oracles.simulation import is_wrong, simulate

FEATURES = {"x86_64": "+bmi,+bmi2,+lzcnt,+popcnt,+movbe,+fast-bextr,+sbb-dep-breaking,+avx2", "aarch64": "+cssc"}
FEATURED_OPERATIONS = {
    "x86_64": ("and", "xor", "lshr", "ctlz", "cttz", "ctpop", "bswap", "fshl", "sext"),
    "aarch64": ("smin", "smax", "umin", "umax", "abs", "cttz", "ctpop"),
}

# The alternatives that no function here makes LLVM 22 select. Most are selected by older versions only.
UNREACHED = {
    "x86_64": {
        "{ADD,SUB,ADC,SBB,AND,OR,XOR}{8,16,32,64}{rr,ri,ri8,ri32,rm,mr,mi,mi8,mi32}": "mi8 ri8",
        "{CMP,TEST}{8,16,32,64}{rr,ri,ri8,ri32,rm,mr,mi,mi8,mi32}": "mi8 ri8",
        "ADD{8,16,32,64}{rr,ri,ri8,ri32}_DB": "16 ri8",
        "IMUL{16,32,64}r{ri,ri8,ri32,mi,mi8,mi32}": "mi8 ri8",
        "MULX{32,64}{,H}r{r,m}": "32",
        "{SHL,SHR,SAR,ROL,ROR}{8,16,32,64}{r,m}{i,1,CL}": "1",
        "BLS{I,R,MSK}{32,64}r{r,m}": "m",
        "JMP64m": "JMP64m",  # in static code only
        "{TCRETURN}{di,ri,mi}64": "mi",
    },
    "aarch64": {},
}


def subjects_of(toolchain, texts):
    module = "\n".join(text.replace("@f(", f"@f{at}(").replace(";", "\n") for at, text in enumerate(texts))
    return [Subject(function) for function in parse_module(toolchain.build.normalize(module.encode()))]


def compare(toolchain, subjects, configuration):
    """The opcodes of the functions that ran both ways, and the functions on which the two ways disagree."""
    reached, disagreeing = set(), []
    for trial in examine(toolchain, subjects, configuration, ["execution"]):
        expectation = trial.subject.expectation
        if not trial.compiled or isinstance(expectation, str) or not expectation.rows:
            continue
        try:
            suspects = simulate(selected_code(trial.function, trial.code), configuration.target, expectation)
            wrong = any(is_wrong(expectation, *each) for each in suspects.items())
        except Unsupported:
            continue
        reached.update(each.opcode for each in trial.code.mir.instructions())
        if wrong != bool(trial.findings):
            disagreeing.append(trial.code.dumps)
    return reached, disagreeing


def uses_features(subject, target):
    instructions = list(subject.function.instructions())
    has_vectors = target == "x86_64" and any(
        own.type.lanes or own.type.kind == "float" for each in instructions for own in (each, *each.operands)
    )
    return has_vectors or any(each.op in FEATURED_OPERATIONS[target] for each in instructions)


def untested_choices(target, reached):
    """For each family, the alternatives in its pattern that no reached opcode takes."""
    wanted, taken = defaultdict(set), defaultdict(set)
    for name, opcode in INSTRUCTION_SETS[target].opcodes.items():
        if name in GENERIC and name not in ("COPY", "SUBREG_TO_REG", "INSERT_SUBREG", "IMPLICIT_DEF"):
            continue
        choices = set(enumerate(opcode.choices)) or {(0, name)}
        wanted[opcode.family] |= choices
        taken[opcode.family] |= choices if name in reached else set()
    missing = {family: sorted(wanted[family] - taken[family]) for family in wanted}
    return {family: " ".join(choice for _, choice in each) for family, each in missing.items() if each}


def compare_in_batches(toolchain, subjects, configuration):
    reached = set()
    for start in range(0, len(subjects), 128):
        opcodes, disagreeing = compare(toolchain, subjects[start : start + 128], configuration)
        assert not disagreeing, configuration
        reached |= opcodes
    return reached


@pytest.mark.parametrize(("target", "widths"), [("x86_64", (8, 16, 32, 64)), ("aarch64", (32, 64))])
def test_every_family_agrees_with_the_machine(toolchain, target, widths):
    aimed = subjects_of(toolchain, [*scalar_functions(widths), *WHOLE, *vector_functions(), *float_functions()])
    aimed += map(Subject, program_functions(toolchain))
    featured = [each for each in aimed if uses_features(each, target)]
    reached = compare_in_batches(toolchain, aimed, Configuration(target))
    reached |= compare_in_batches(toolchain, featured, Configuration(target, features=FEATURES[target]))
    reached |= compare_in_batches(toolchain, aimed[::7], Configuration(target, "fast", 0))
    reached |= compare_in_batches(toolchain, aimed[::-7], Configuration(target, "global", 2))
    print(f"{target}: {len(reached & INSTRUCTION_SETS[target].opcodes.keys())} opcodes of the table were reached")
    assert untested_choices(target, reached) == UNREACHED[target]


@pytest.mark.parametrize("target", INSTRUCTION_SETS)
def test_generated_functions_agree_with_the_machine(toolchain, target):
    choices, options = (
        seeded_choices("semantics"),
        GeneratorOptions(types=("native", "native", "boolean", "odd", "wide")),
    )
    subjects = [Subject(GENERATORS["wide"].build(choices, options)) for _ in range(64)]
    subjects += [Subject(GENERATORS["everyday"].build(choices, GeneratorOptions())) for _ in range(48)]
    for selector, opt in (("dag", 2), ("fast", 0), ("global", 2)):
        assert compare_in_batches(toolchain, subjects, Configuration(target, selector, opt))


@pytest.mark.parametrize(
    ("target", "opcode", "taken_for"), [("x86_64", "SAR32rCL", "SHR32rCL"), ("aarch64", "ASRVWr", "LSRVWr")]
)
def test_a_wrong_meaning_is_noticed(toolchain, monkeypatch, target, opcode, taken_for):
    opcodes = INSTRUCTION_SETS[target].opcodes
    monkeypatch.setitem(opcodes, opcode, opcodes[taken_for])
    subjects = subjects_of(toolchain, ["define i32 @f(i32 %a, i32 %b) { %r = ashr i32 %a, %b; ret i32 %r }"])
    assert compare(toolchain, subjects, Configuration(target))[1]


def test_a_register_narrower_than_its_operand_has_no_meaning(toolchain):
    [subject] = subjects_of(toolchain, ["define i64 @f(i64 %a) { ret i64 %a }"])
    listing = "%0:gpr64 = COPY $x0\n%1:fpr128 = ORRv16i8 SOURCE, SOURCE\n$x0 = COPY %0\nRET_ReallyLR implicit $x0"
    assert not simulate(parse_machine_function(listing.replace("SOURCE", "$q0")), "aarch64", subject.expectation)
    with pytest.raises(Unsupported, match="register narrower than its operand"):
        simulate(parse_machine_function(listing.replace("SOURCE", "%0")), "aarch64", subject.expectation)


@pytest.mark.parametrize("lanes", [(0, -1), (0, 4), (-1, 0), (4, 0)])
def test_a_lane_that_does_not_exist_has_no_meaning(toolchain, lanes):
    [subject] = subjects_of(toolchain, ["define i64 @f(i64 %a) { ret i64 %a }"])
    listing = "%0:gpr64 = COPY $x0\n%1:fpr128 = INSvi32lane $q0, {}, $q1, {}\n$x0 = COPY %0\nRET_ReallyLR implicit $x0"
    assert not simulate(parse_machine_function(listing.format(3, 3)), "aarch64", subject.expectation)
    with pytest.raises(Unsupported, match="lane outside its register"):
        simulate(parse_machine_function(listing.format(*lanes)), "aarch64", subject.expectation)


@pytest.mark.parametrize("type_", [FLOAT, DOUBLE])
def test_what_the_solver_is_told_of_floats_is_true(type_):
    edges = values.boundaries(type_) + values.mixed(type_)[:40]
    a, b = (
        Bits(type_.bits, edges * 9),
        Bits(type_.bits, edges * 2 + edges[1:] + edges[:1] + edges[::-1] + values.mixed(type_)[: 5 * len(edges)]),
    )
    questions = [("fcmp", I1, type_, [a, b], predicate) for predicate in OPERATIONS["fcmp"].predicates]
    questions += [(op, integer(bits), type_, [b]) for op in ("fptosi", "fptoui") for bits in (1, 8, 32, 64, 128)]
    rows = range(len(a.numbers))
    for question in questions:
        told, true = floats.for_the_solver(*question), floats.operate(*question)
        assert [each.at_each(rows) for each in told] == [each.at_each(rows) for each in true], question[:2]
