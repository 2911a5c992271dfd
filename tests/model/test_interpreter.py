import weakref

import llvmlite.binding as llvm
import pytest

from iseldiff.fuzz.generate import GENERATORS
from iseldiff.fuzz.generate.options import OPERATION_GROUPS, GeneratorOptions
from iseldiff.fuzz.generate.strategies import seeded_choices
from iseldiff.model.address_space import BUFFERS
from iseldiff.model.batch_memory import BatchMemory, Contents
from iseldiff.model.bits import Bits, Unsupported
from iseldiff.model.ir.edits import substitute
from iseldiff.model.ir.float_classes import is_nan, is_noncanonical
from iseldiff.model.ir.function import Aggregate, Constant, Local
from iseldiff.model.ir.interpreter import interpret
from iseldiff.model.ir.lanes import Lane
from iseldiff.model.ir.operations import OPERATIONS
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_module
from iseldiff.model.ir.types import scalars
from iseldiff.oracles.checks.base import Subject

FOLDABLE = GeneratorOptions((1, 4), tuple(name for name in OPERATION_GROUPS if name not in ("memory", "branches")))


def run(text, *arguments):
    function = parse_function(text)
    lanes = [[Lane(Bits(each.value.type.bits, value))] for each, value in zip(function.parameters, arguments)]
    outcome = interpret(function, lanes, BatchMemory([Contents([bytes(4096)])]))
    if outcome.left_out:
        raise Unsupported(*outcome.left_out)
    if outcome.undefined.at(0):
        return "undefined"
    return ["poison" if lane.poison.at(0) else lane.bits.at(0) for lane in outcome.result]


def folded_by_llvm(function):
    """The lanes that LLVM's constant folder gives the result, or None if it leaves some of the work undone."""
    llvm.initialize_native_target()
    machine = llvm.Target.from_default_triple().create_target_machine()
    passes = llvm.create_new_module_pass_manager()
    passes.add_instruction_combine_pass()
    with llvm.create_context() as context, llvm.parse_assembly(print_module([function]), context) as module:
        passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
        [first, *_] = parse_function(str(module)).instructions()
    if first.op != "ret" or isinstance(first.operands[0], Local):
        return None

    def lanes(value):
        if isinstance(value, Aggregate):
            return [lane for element in value.elements for lane in lanes(element)]
        if isinstance(value, Constant):
            return [value.bits]
        return [value.text] * len(scalars(value.type))

    result = lanes(first.operands[0])
    return result if all(isinstance(lane, int) or lane in ("poison", "undef") for lane in result) else None


def disagreements(count, options=FOLDABLE):
    """With the number of lanes compared, and the operations that they came through."""
    choices, wrong, compared, operations = seeded_choices("folder"), [], 0, set()
    for number in range(count):
        function = GENERATORS["wide"].build(choices, options)
        expectation = Subject(function).expectation
        if any(each.value.type.kind == "ptr" for each in function.parameters) or not expectation.rows:
            continue
        if expectation.outcome.chose:
            continue
        row, constants = expectation.rows[number % len(expectation.rows)], {}
        for (value, _), lanes in zip(function.parameters, expectation.inputs.arguments):
            elements = tuple(Constant(value.type.scalar, lane.bits.at(row)) for lane in lanes)
            constants[value.name] = Aggregate(value.type, elements) if value.type.lanes else elements[0]
        closed = substitute(function, constants)._replace(parameters=())
        for scalar, ours, theirs in zip(
            scalars(function.returns), expectation.outcome.result, folded_by_llvm(closed) or ()
        ):
            if ours.poison.at(row) or (scalar.kind == "float" and is_noncanonical(ours.bits, scalar).at(row)):
                continue
            compared += 1
            operations |= {each.op for each in function.instructions()}
            both = [Bits(scalar.bits, each) for each in (ours.bits.at(row), theirs) if isinstance(each, int)]
            if ours.bits.at(row) != theirs and not (
                scalar.kind == "float" and [is_nan(each, scalar).at(0) for each in both] == [1, 1]
            ):
                wrong.append(print_module([closed]))
    return wrong, compared, operations


def test_it_agrees_with_llvms_constant_folder():
    wrong, compared, operations = disagreements(2500)
    assert wrong == []
    assert compared > 1000
    assert len(operations) > 65


def test_it_agrees_with_the_folder_in_every_float_format():
    types = ("short-floating", "long-floating", "floating", "rare-floating-vector", "native", "boolean")
    wrong, compared, operations = disagreements(900, GeneratorOptions((1, 1), ("floating-point",), types))
    assert wrong == []
    assert compared > 600
    assert operations >= {"fdiv", "frem", "fma", "minimum", "maximumnum", "ldexp", "frexp", "is.fpclass", "fptrunc"}


def test_the_constant_folder_catches_a_wrong_meaning(monkeypatch):
    monkeypatch.setitem(OPERATIONS, "ashr", OPERATIONS["ashr"]._replace(meaning=OPERATIONS["lshr"].meaning))
    assert disagreements(200, FOLDABLE._replace(operations=("shifts", "arithmetic", "casts")))[0]


@pytest.mark.parametrize(
    ("body", "a", "expected"),
    [
        ("%r = add nsw i8 %a, 1", 127, ["poison"]),
        ("%r = add nuw i8 %a, 1", 127, [128]),
        ("%r = shl i8 1, %a", 8, ["poison"]),
        ("%r = lshr exact i8 %a, 1", 3, ["poison"]),
        ("%r = or disjoint i8 %a, 1", 1, ["poison"]),
        ("%r = sdiv i8 %a, -1", 128, "undefined"),
        ("%r = urem i8 1, %a", 0, "undefined"),
        ("%p = shl i8 1, %a\n%r = udiv i8 1, %p", 9, "undefined"),
        ("%p = shl i8 1, %a\n%c = icmp ult i8 %a, 8\n%r = select i1 %c, i8 %p, i8 7", 9, [7]),
        ("%v = insertelement <2 x i8> poison, i8 %a, i32 1\n%r = extractelement <2 x i8> %v, i32 1", 5, [5]),
        ("%v = insertelement <2 x i8> poison, i8 %a, i32 1\n%r = extractelement <2 x i8> %v, i32 0", 5, ["poison"]),
        ("%r = call i8 @llvm.ctlz.i8(i8 %a, i1 true)", 0, ["poison"]),
    ],
)
def test_poison_and_undefined_behaviour(body, a, expected):
    assert run(f"define i8 @f(i8 %a) {{\n{body}\nret i8 %r\n}}", a) == expected


@pytest.mark.parametrize(("offset", "expected"), [(0xFFC, [0]), (0xFFE, "undefined"), (0x1000, "undefined")])
def test_loads_stay_aligned_and_inside_their_buffer(offset, expected):
    address = BUFFERS[0] + offset
    assert run("define i32 @f(ptr %p) {\n%r = load i32, ptr %p, align 4\nret i32 %r\n}", address) == expected


def test_a_branch_on_poison_is_undefined():
    text = "define i8 @f(i8 %a) {\n%c = trunc nuw i8 %a to i1\nbr i1 %c, label %x, label %x\nx:\nret i8 1\n}"
    assert (run(text, 1), run(text, 2)) == ([1], "undefined")


def test_an_unknown_attribute_stops_execution():
    with pytest.raises(Unsupported, match="attribute inalloca"):
        run("define i8 @f(ptr inalloca(i8) %a) {\nret i8 1\n}", 1)


@pytest.mark.parametrize("element", ["i129", "{ i8, i128 }"])
def test_a_layout_that_llvm_versions_disagree_on_stops_execution(element):
    with pytest.raises(Unsupported, match="layout differs"):
        run(f"define ptr @f(ptr %p) {{\n%r = getelementptr {element}, ptr %p, i64 1\nret ptr %r\n}}", 0)


def test_a_batch_gives_what_its_inputs_give_one_by_one():
    choices = seeded_choices("batch")
    for _ in range(150):
        function = GENERATORS["wide"].build(choices, GeneratorOptions((1, 10)))
        whole = Subject(function).expectation
        for row in (0, 9, 30):
            one = type(whole)(function, whole.inputs.only(row))
            assert bool(one.rows) == (row in whole.rows)
            if one.rows and not whole.outcome.chose:
                assert not whole.wrong_results([row], [[lane.bits.at(0)] for lane in one.outcome.result])
                assert not whole.wrong_bytes(row, {each.start: each.data for each in one.memory.shared_objects(0)})


SEARCH_THEN_WORK = """define i32 @f(i32 %n, ptr %p) {
entry:
  br label %head
head:
  %i = phi i32 [0, %entry], [%next, %body]
  %goes_on = icmp ult i32 %i, %n
  br i1 %goes_on, label %body, label %after
body:
  %next = add i32 %i, 1
  br label %head
after:
  %twice = shl i32 %i, 1
  store i32 %twice, ptr %p
  ret i32 %twice
}"""


def search_then_work(counts, watch=None):
    arguments = [[Lane(Bits(32, counts))], [Lane(Bits(64, BUFFERS[0]))]]
    memory = BatchMemory([Contents()] * len(counts))
    return interpret(parse_function(SEARCH_THEN_WORK), arguments, memory, watch=watch)


def test_inputs_that_leave_a_loop_at_different_times_go_on_together():
    computed = []
    outcome = search_then_work([3, 0, 9, 9, 5], lambda name, *_: computed.append(name))
    assert outcome.result[0].bits.numbers == [6, 0, 18, 18, 10]
    assert outcome.values["%i"][0].bits.numbers == [3, 0, 9, 9, 5]
    assert computed.count("%twice") == 1


def test_a_run_is_freed_without_the_garbage_collector():
    memory = weakref.ref(search_then_work([1, 2]).frame.memory)
    assert memory() is None
