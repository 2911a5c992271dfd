import re
from functools import cache
from itertools import islice

import pytest

from iseldiff.fuzz.campaign.schedule import Schedule
from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.cases.signature import Signature, shape_of
from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.conventions import CONVENTIONS, C, FrameAttribute, offered
from iseldiff.fuzz.generate.mutation import mutate
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.programs import Definition
from iseldiff.fuzz.generate.prototypes import Prototype, Prototypes
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.generate.systems import system_program
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import from_options, load_profile
from iseldiff.fuzz.reduce import reduce
from iseldiff.fuzz.reduce.agreement import disagreements
from iseldiff.fuzz.reduce.passes import PASSES, isolate
from iseldiff.fuzz.search.corpus import Corpus
from iseldiff.fuzz.search.entry import CorpusEntry
from iseldiff.fuzz.search.parents import Parents
from iseldiff.model.ir.attributes import has
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import join_entities, print_module
from iseldiff.model.ir.types import I64, PTR, VOID
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.llvm.units import compatible_groups, unit_of
from iseldiff.oracles.toolchain import toolchain_for

TARGETS = ("x86_64", "aarch64")


@cache
def programs(target, llvm=22):
    choices, options = seeded_choices(target), GeneratorOptions((1, 12), target=target, llvm=llvm)
    return [GENERATORS["programs"].build(choices, options) for _ in range(250)]


def assert_valid(build, programs):
    units = [unit_of(each, f"f{index}") for index, each in enumerate(programs)]
    for group in compatible_groups(units):
        build.normalize(join_entities({name: text for index in group for name, text in units[index].items()}).encode())


@pytest.mark.parametrize("target", TARGETS)
def test_programs_are_valid_and_share_one_module(toolchain, target):
    assert_valid(toolchain.build, programs(target))
    assert not any(map(disagreements, programs(target)))
    assert len(compatible_groups([unit_of(each, f"f{index}") for index, each in enumerate(programs(target))])) == 1


def test_a_musttail_call_is_given_no_computed_sret_pointer(monkeypatch):
    monkeypatch.setattr(Prototypes, "draw", lambda self, *_: Prototype(C, (self.in_memory("sret"),), VOID))
    monkeypatch.setattr(Definition, "argument", lambda self, *_: self.emit("inttoptr", PTR, [self.leaf(I64)]))
    choices, options = seeded_choices("sret"), GeneratorOptions((1, 2), target="aarch64", llvm=22)
    functions = [each for _ in range(40) for each in GENERATORS["programs"].build(choices, options).definitions]
    functions = [each for each in functions if each.parameters and has(each.parameters[0].attributes, "sret")]
    jumps = [(each, call) for each in functions for call in each.instructions() if call.site.tail == "musttail"]
    assert jumps and not any(made.result == call.arguments[0] for each, call in jumps for made in each.instructions())


def test_loads_are_not_hardened_beside_windows_exceptions(monkeypatch):
    hardening = "speculative_load_hardening"
    monkeypatch.setattr("iseldiff.fuzz.generate.programs.FRAME_ATTRIBUTES", [FrameAttribute(100, (hardening,))])
    for system in ("x86_64-apple-macosx", "x86_64-pc-windows-msvc"):
        program = system_program(
            seeded_choices(system), GeneratorOptions((1, 2), target="x86_64", llvm=22, system=system)
        )
        assert (hardening in print_module([program])) == ("windows" not in system)


def test_an_old_llvm_gets_only_programs_that_it_accepts():
    assert_valid(toolchain_for("llvmlite==0.43.0").build, programs("aarch64", 14))


@pytest.mark.parametrize("target", TARGETS)
def test_programs_have_all_that_their_target_offers_and_nothing_of_the_other(target):
    words = set(re.findall(r"[\w-]+", "".join(print_module([each]) for each in programs(target))))
    own = {each.name for each in offered(GeneratorOptions(target=target), CONVENTIONS)}
    assert {each.name for each in CONVENTIONS} & words == own - {""}
    assert words >= {
        "musttail",
        "invoke",
        "byval",
        "sret",
        "returned",
        "swiftself",
        "thread_local",
        "memmove",
        "minsize",
    }
    assert ("va_arg" in words) == (target == "x86_64")
    assert max(each.size for each in programs(target)) > 300


def test_a_saved_program_keeps_its_callees_in_their_order():
    largest = max(programs("x86_64"), key=lambda each: sum(callee.size for callee in each.definitions[1:]))
    saved = parse_function(print_module([largest]))
    assert [each.name for each in saved.definitions] == [each.name for each in largest.definitions]


@pytest.mark.parametrize("target", TARGETS)
def test_most_programs_are_executed(toolchain, target):
    trials = examine(toolchain, list(map(Subject, programs(target)[:24])), Configuration(target), ["execution"])
    assert sum(each.executed for each in trials) >= 19


def test_mutants_of_programs_are_valid_and_differ(toolchain):
    choices, parents = seeded_choices("mutants"), programs("x86_64")
    mutants = [mutate(parent, choices, GeneratorOptions()) for parent in parents]
    assert_valid(toolchain.build, mutants)
    assert not any(map(disagreements, mutants))
    assert sum(mutant.module != parent.module for mutant, parent in zip(mutants, parents)) > 60


def test_the_corpus_keeps_a_program_for_its_own_target(tmp_path):
    text = print_module([programs("x86_64")[0]])
    Corpus(tmp_path).offer(CorpusEntry(text, features=frozenset({"x86_64:RET"}), shelf="x86_64"))
    reopened = Parents(Corpus(tmp_path), 1, lambda *_: True)
    assert [len(reopened.for_any_machine(2, shelf)) for shelf in ("x86_64", "aarch64", "")] == [2, 0, 0]


def test_the_hunt_draws_models_for_its_programs_unless_they_are_stated(toolchain):
    def models(**options):
        schedule = Schedule(
            plan("hunt", load_profile("hunt"), from_options(options), toolchain.compiler, print), "", 1, None
        )
        batches = [schedule.next_batch()._replace(size=0) for _ in range(120)]
        batches = [each for each in batches if each.workload.generator in ("programs", "wide")]
        drawn = [(batch.workload.generator, each) for batch in batches for _, each in batch.draw()[1]]
        return {(generator, each.code_model) for generator, each in drawn}

    assert models() >= {("wide", ""), ("programs", ""), ("programs", "large")}
    assert {model for _, model in models(code_model="small")} == {""}


def test_every_pass_makes_valid_candidates_of_programs(toolchain):
    small = [each for each in programs("x86_64") if sum(own.size for own in each.definitions) < 70][:40]
    for make in (isolate, *PASSES):
        made = [each for program in small for each in islice(make(program, {}), 0, 12, 3)]
        assert_valid(toolchain.build, [each for each in made if not disagreements(each)])


BYVAL_IN_A_TAIL_CALL = """
@seen = global [4 x i64] zeroinitializer
define tailcc i64 @leaf(i32 signext %n, ptr byval([5 x i8]) %p, double %d) nounwind {
  %byte = load i8, ptr %p
  %wide = zext i8 %byte to i64
  store double %d, ptr @seen
  ret i64 %wide
}
define tailcc i64 @middle(i64 %x, ptr %p) optsize {
  %n = trunc i64 %x to i32
  %r = tail call tailcc i64 @leaf(i32 signext %n, ptr byval([5 x i8]) %p, double 1.0)
  ret i64 %r
}
define i64 @f(i64 %x) {
  %r = call tailcc i64 @middle(i64 %x, ptr @seen)
  %s = xor i64 %r, %x
  ret i64 %s
}
"""


def test_a_fault_in_a_callee_is_dug_out(toolchain):
    program, configuration = parse_function(BYVAL_IN_A_TAIL_CALL), Configuration("aarch64", "global", reloc="static")
    [trial] = examine(toolchain, [Subject(program)], configuration, ["crash"])
    case = reduce(toolchain, Case.of(trial.findings[0], program, configuration, toolchain.build))
    reduced = parse_function(case.ir)
    assert (reduced.name, reduced.size, len(reduced.definitions), case.configuration.reloc) == ("f", 1, 1, "")
    assert shape_of(reduced) == {"call:bool", "tail:abi", "tailcc:abi", "byval:abi"}


def test_wrong_code_in_a_callee_stays_in_the_case(toolchain):
    program = parse_function("""
define coldcc float @scale(i32 %n, float %x) {
  %y = fadd float %x, %x
  ret float %y
}
define i32 @f(i32 %n, float %x) {
  %y = call coldcc float @scale(i32 %n, float %x)
  %r = fptosi float %y to i32
  ret i32 %r
}
""")
    [trial] = examine(toolchain, [Subject(program)], Configuration("x86_64"), ["execution"])
    if not trial.executed:
        pytest.skip("needs an x86-64 host")
    reduced = parse_function(
        reduce(toolchain, Case.of(trial.findings[0], program, trial.configuration, toolchain.build)).ir
    )
    assert [(each.name, each.convention, each.size, each.parameters) for each in reduced.definitions] == [
        ("f", "", 1, ()),
        ("g", "coldcc", 0, ()),
    ]


def test_conventions_are_part_of_a_signature():
    def signature(old="", new=""):
        shape = shape_of(parse_function(BYVAL_IN_A_TAIL_CALL.replace(old, new)))
        return Signature("miscompile", "aarch64 dag", "wrong code", shape)

    changes = ("tailcc", "fastcc"), ("tail call", "call"), ("tail call", "musttail call"), (" byval([5 x i8])", "")
    assert all(signature().id != signature(*change).id for change in changes)
