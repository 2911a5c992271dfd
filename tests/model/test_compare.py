"""Each agreement overlooks just what it is meant to."""

import pytest

from iseldiff.model.mir.alignment import align
from iseldiff.model.mir.compare import compare, compare_blocks, zero_extensions
from iseldiff.model.mir.parser import parse_machine_function

LISTING = """\
%1:gr32 = COPY $esi
%0:gr32 = COPY $edi
%2:gr32 = ADD32rr %0, %1, implicit-def dead $eflags
%3:gr32 = SUB32ri %0, 7, implicit-def $eflags
%4:gr32 = CMOV32rr %1, killed %2, 4, implicit $eflags
%5:gr64 = SUBREG_TO_REG 0, killed %4, %subreg.sub_32bit
$rax = COPY %5
RET 0, $rax
"""
SITE = "%5:gr64 = SUBREG_TO_REG 0, killed %4"
ARGUMENTS = "%1:gr32 = COPY $esi\n%0:gr32 = COPY $edi"
REORDERED = (ARGUMENTS, "%0:gr32 = COPY $edi\n%1:gr32 = COPY $esi")
ADD, SUB = LISTING.splitlines()[2:4]


def changed(*changes):
    text = LISTING
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def against(*changes):
    return parse_machine_function(LISTING), parse_machine_function(changed(*changes))


def test_numbers_and_order_do_not_count():
    sides = against(REORDERED, ("%2", "%9"))
    assert compare(*sides) == (True, True, True, (), None, "")
    assert all(row.same for row in align(*sides))


@pytest.mark.parametrize(
    ("change", "tag", "opcode"),
    [
        (("ADD32rr %0, %1", "ADD32rr %1, %0"), "operand", "ADD32rr"),
        (("%2:gr32", "%2:gr32_nosp"), "register class", "ADD32rr"),
        (("killed %2", "%2"), "kill flag", "CMOV32rr"),
        (("$rax = COPY %5", "%6:gr64 = COPY %5\n$rax = COPY %6"), "copy", "nothing"),
    ],
)
def test_details_count_only_for_the_same_registers(change, tag, opcode):
    found = compare(*against(change))
    assert found[:4] == (True, True, False, (tag,))
    assert found.first_difference[0] == opcode


@pytest.mark.parametrize(
    ("change", "tag", "pair"),
    [
        (("ADD32rr", "XOR32rr"), "opcode", ("ADD32rr", "XOR32rr")),
        (("%0, 7", "%0, 8"), "operand", ("SUB32ri", "SUB32ri")),
        (("%1, killed %2", "killed %2, %1"), "operand", ("CMOV32rr", "CMOV32rr")),
        (("COPY $esi", "COPY $edx"), "operand", ("ADD32rr", "ADD32rr")),
        (("implicit-def $eflags", "implicit-def $other"), "operand", ("CMOV32rr", "CMOV32rr")),
    ],
)
def test_dataflow_counts(change, tag, pair):
    assert compare(*against(change)) == (False, True, False, (tag,), pair, "")


def test_a_zeroing_move_is_another_zero_extension():
    plain, moved = against((SITE, "%7:gr32 = MOV32rr killed %4\n" + SITE.replace("%4", "%7")))
    assert zero_extensions(moved) == [("%subreg.sub_32bit", "MOV32rr", "CMOV32rr")]
    assert compare(plain, moved) == (False, False, False, ("opcode", "zero extension"), ("nothing", "MOV32rr"), "model")
    assert compare(moved, plain).shorter == "llvm"
    assert (None, 5, False) in align(plain, moved)


def test_zero_extensions_are_measured_only_where_there_is_one():
    listing = parse_machine_function("%0:gr32 = COPY $edi\n$eax = COPY %0\nRET 0, $eax")
    assert compare(listing, listing).same_zero_extensions is None


LOAD = "%1:gr32 = MOV32rm %0, 1, $noreg, 0, $noreg :: (load (s32))"
STORE = "MOV32mi %0, 1, $noreg, 4, $noreg, 7 :: (store (s32))"


def test_a_load_may_not_pass_a_store():
    first, second = (
        parse_machine_function(f"%0:gr64 = COPY $rdi\n{one}\n{other}\n$eax = COPY %1\nRET 0, $eax")
        for one, other in ((LOAD, STORE), (STORE, LOAD))
    )
    assert not compare(first, second).same_instructions


BLOCKS = """\
bb.0 (%ir-block.entry):
  successors: %bb.1
  %0:gr32 = COPY $edi
  %1:gr32 = NOT32r %0
  JMP_1 %bb.1
bb.1 (%ir-block.end):
  %2:gr32 = NEG32r %1, implicit-def dead $eflags
  $eax = COPY %2
  RET 0, $eax
"""


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [("%1", "%7", [True, True]), ("NOT32r", "BSWAP32r", [False, True]), ("NEG32r", "INC32r", [True, False])],
)
def test_a_difference_counts_only_for_its_own_block(old, new, same):
    sides = parse_machine_function(BLOCKS), parse_machine_function(BLOCKS.replace(old, new))
    assert [each.same_instructions for each in compare_blocks(*sides)] == same


def test_a_value_from_another_block_counts():
    sides = parse_machine_function(BLOCKS), parse_machine_function(BLOCKS.replace("NEG32r %1", "NEG32r %0"))
    assert not compare(*sides).same_instructions
