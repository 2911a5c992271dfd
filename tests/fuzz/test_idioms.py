import pytest

from iseldiff.fuzz.batches.generated import GeneratedBatch
from iseldiff.fuzz.batches.optimized import NOT_OPTIMIZED, optimized
from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.idioms import options_for, ordinary_type, without_waste
from iseldiff.fuzz.generate.idioms.composer import Composer
from iseldiff.fuzz.generate.idioms.from_rules import rule_tables
from iseldiff.fuzz.generate.idioms.notation import Table
from iseldiff.fuzz.generate.idioms.scope import Scope
from iseldiff.fuzz.generate.idioms.tables import IDIOMS, OPERANDS, USERS
from iseldiff.fuzz.generate.loops import REDUCTIONS
from iseldiff.fuzz.generate.near_miss import near_miss
from iseldiff.fuzz.generate.options import GeneratorOptions, parse_type, vary
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.fuzz.plan.workloads import plan
from iseldiff.fuzz.profile import from_options, load_profile
from iseldiff.fuzz.reduce.unusual import is_default, is_ordinary_type, unusual_types
from iseldiff.model.ir.flow import has_loop
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import join_entities, print_function
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine
from iseldiff.oracles.llvm.units import compatible_groups, unit_of
from iseldiff.oracles.toolchain import toolchain_for


def sample(generator, count, options=GeneratorOptions((1, 12))):  # noqa: B008
    choices, own = seeded_choices("idioms"), GENERATORS[generator]
    return [own.build(choices, vary(options, choices) if own.swarms else options) for _ in range(count)]


def verify(build, functions):
    units = [unit_of(function, f"f{index}") for index, function in enumerate(functions)]
    for group in compatible_groups(units):
        build.normalize(join_entities({name: text for at in group for name, text in units[at].items()}).encode())


class Bare(Composer):
    def supply(self, type_):
        return self.parameter(type_)

    def flags(self, operation):
        return ()


def expanded(idiom, type_, choices):
    builder = Bare(choices, options_for(type_, choices, GeneratorOptions()))
    with builder.attempt():
        value = builder.expand(idiom, Scope(builder, type_))
        builder.store_results()
        return without_waste(builder.finish(value))
    return None


def workloads(toolchain, **options):
    given = from_options(options)
    return plan("hunt", load_profile("hunt"), given, toolchain.compiler, lambda _: None)


def test_every_idiom_gives_valid_code_on_some_type(toolchain):
    choices, functions = seeded_choices("every idiom"), []
    types = [ordinary_type(choices, GeneratorOptions()) for _ in range(400)]
    for table in dict.fromkeys((*IDIOMS, *OPERANDS, *USERS, *REDUCTIONS)):
        gives_conditions = table in OPERANDS and table.lanes == "condition"
        suited = [each for each in types if (each.bits > 1 if gives_conditions else table.suits(each))]
        for idiom in table.idioms():
            tries = (expanded(idiom, choices.pick(suited), choices) for _ in range(40))
            functions.append(next(filter(None, tries), None))
            assert functions[-1], idiom.name
    verify(toolchain.build, functions)


def test_the_patterns_of_the_models_rules_are_idioms_too(toolchain):
    [table], choices = rule_tables(), seeded_choices("rules")
    functions = {each.name: expanded(each, parse_type("i32"), choices) for each in table.idioms()}
    assert [each.op for each in functions["not-plus-one"].instructions()] == ["xor", "add", "ret"]
    built = list(filter(None, functions.values()))
    assert len(built) > 150
    verify(toolchain.build, built)


def test_an_idiom_is_signed_or_unsigned_throughout():
    [idiom] = Table("int", "any", "high: (trunc (shr (mul e=(ext:i32 x) e) {w}))").idioms()
    choices = seeded_choices("sign")
    found = [expanded(idiom, parse_type("<4 x i16>"), choices) for _ in range(12)]
    assert {tuple(each.op for each in function.instructions()) for function in found} == {
        ("zext", "mul", "lshr", "trunc", "ret"),
        ("sext", "mul", "ashr", "trunc", "ret"),
    }
    assert "i32 16" in print_function(found[0])


def test_idioms_are_valid_ordinary_and_mostly_defined(toolchain):
    functions = sample("idioms", 800)
    verify(toolchain.build, functions)
    types = {operand.type for function in functions for each in function.instructions() for operand in each.operands}
    assert {each.text for each in types if each.bits and not is_ordinary_type(each)} <= {"i2", "i4"}  # masks, as bits
    assert sum(Subject(each).is_defined for each in functions[:100]) > 90


def test_an_old_llvm_accepts_them():
    old = GeneratorOptions((1, 12), llvm=14)
    functions = sample("idioms", 500, old) + sample("loops", 50, old) + sample("singles", 300, old)
    verify(toolchain_for("llvmlite==0.43.0").build, functions + sample("relays", 20, old._replace(target="x86_64")))


def test_idioms_on_odd_types_are_valid(toolchain):
    functions = sample("odd-idioms", 400)
    verify(toolchain.build, functions)
    assert sum(bool(unusual_types(each)) for each in functions) > 300


def test_singles_are_valid_tiny_and_seldom_alike(toolchain):
    functions = sample("singles", 1000)
    verify(toolchain.build, functions)
    pairs = {(each.op, each.type) for function in functions for each in function.instructions()}
    assert sum(each.size for each in functions) < 5000 and len(pairs) > 1200
    assert sum(Subject(each).is_defined for each in functions[:50]) > 42


@pytest.mark.parametrize("target", ["x86_64", "aarch64"])
def test_relays_are_valid_and_defined_and_often_end_in_a_jump(toolchain, target):
    programs = sample("relays", 100, GeneratorOptions(target=target))
    verify(toolchain.build, programs)
    tails = [each.site.tail for program in programs for own in program.definitions for each in own.instructions()]
    assert tails.count("tail") > 30 and "musttail" in tails
    assert sum(Subject(each, 4, target=target).is_defined for each in programs[:10]) >= 8


def test_near_misses_of_any_function_are_valid_and_differ(toolchain):
    parents = sample("wide", 500) + sample("programs", 30, GeneratorOptions(target="x86_64")) + sample("sve", 30)
    choices = seeded_choices("misses")
    misses = [near_miss(each, choices, GeneratorOptions()) for each in parents]
    verify(toolchain.build, misses)
    assert sum(miss != parent for miss, parent in zip(misses, parents)) > 450


def test_a_clamp_is_missed_in_each_way_but_not_where_it_is_spared():
    clamp = parse_function(
        "define i32 @f(i32 %x) {\n%c = icmp slt i32 %x, 255\n%r = select i1 %c, i32 %x, i32 255\nret i32 %r\n}"
    )
    choices = seeded_choices("clamp")
    texts = "".join(print_function(near_miss(clamp, choices, GeneratorOptions())) for _ in range(300))
    for wanted in ("%x, 256", "i32 254", "icmp ult", "icmp sle", "samesign", "i32 255, i32 %x", "store", "trunc"):
        assert wanted in texts
    assert near_miss(clamp, choices, GeneratorOptions(), clamp.instructions()) == clamp


@pytest.mark.parametrize("target", ["x86_64", "aarch64"])
def test_loops_are_vectorized_and_then_executed(toolchain, target):
    configuration = Configuration(target)
    functions = optimized(sample("loops", 12), toolchain.build, configuration)
    assert len(functions) == 12
    assert sum(any(each.type.lanes for each in function.instructions()) for function in functions) >= 4
    trials = examine(toolchain, list(map(Subject, functions)), configuration, ["execution"])
    assert sum(each.executed for each in trials) >= 10


def test_jumps_end_and_leave_the_optimizer_with_many_blocks(toolchain):
    functions = optimized(sample("jumps", 12), toolchain.build, Configuration("x86_64"))
    assert sum(len(each.blocks) > 3 for each in functions) >= 5 and any(map(has_loop, functions))
    assert all(Subject(each, 4).is_defined for each in functions)


def test_the_last_lane_mask_of_a_vectorized_loop_may_have_a_limit_of_zero(toolchain):
    function = parse_function(
        "define i32 @f(i64 %i) {\n%m = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i64(i64 %i, i64 0)\n"
        "%on = extractelement <4 x i1> %m, i64 0\nbr i1 %on, label %again, label %done\n"
        "again:\nret i32 1\ndone:\nret i32 0\n}"
    )
    [trial] = examine(toolchain, [Subject(function)], Configuration("aarch64", features="+sve"), ["execution"])
    assert trial.executed and not trial.findings


def test_a_crash_in_the_optimizer_is_a_counted_skip(wrapped_llc, tmp_path):
    opt = tmp_path / "wrapped-opt"
    # It crashes on the batch, on its first half and on its first function.
    opt.write_text(
        '#!/bin/bash\necho >> "$0.calls"\n(( $(wc -l < "$0.calls") <= 3 )) && kill -ABRT $$\nexec opt-22 "$@"\n'
    )
    opt.chmod(0o755)
    spec = wrapped_llc('exec llc-22 "$@"')
    options = {"generator": "optimized", "target": "x86_64", "cpu": "", "features": "", "checks": "crash"}
    [workload] = workloads(toolchain_for(spec), **options)
    counts = GeneratedBatch(spec, workload, "1/0", 1, 4).run().counts
    assert (counts.functions, counts.skipped[NOT_OPTIMIZED], counts.checks) == (4, 1, 3)


def test_the_hunt_is_mostly_ordinary_and_keeps_a_selector_that_is_asked_for(toolchain):
    every, choices = workloads(toolchain), seeded_choices("selectors")
    ordinary = [each for each in every if GENERATORS[each.generator].ordinary]
    run = [each for each in every if not GENERATORS[each.generator].compiled_only]
    samples = {each: sample(each.generator, 20, each.options._replace(target=each.matrices[0].target)) for each in run}
    usual = sum(each.weight * sum(not unusual_types(own) for own in samples[each]) / 20 for each in run)
    assert usual > 2 / 3 * sum(each.weight for each in every)
    assert sum(is_default(matrix.draw(choices)) for matrix in ordinary[0].matrices * 100) > 160
    asked = [each for each in workloads(toolchain, selector="global") if each.generator == "idioms"]
    assert {matrix.draw(choices).selector for matrix in asked[0].matrices * 20} == {"global"}
