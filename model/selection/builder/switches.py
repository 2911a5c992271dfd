"""A `switch` becomes a tree of comparisons, whose leaves test ranges, index jump tables or test bits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from iseldiff.model.ir.function import Constant, Instruction, Value
from iseldiff.model.selection.builder.block import BlockBuilder
from iseldiff.model.selection.builder.branches import branch
from iseldiff.model.selection.builder.clusters import (
    WORD_BITS,
    Cluster,
    clusters_of,
    pivot,
    with_bit_tests,
    with_jump_tables,
)
from iseldiff.model.selection.dag.node import Declined, Node, SymbolAddress
from iseldiff.model.selection.dag.types import TYPES
from iseldiff.model.selection.emit.draft import DraftBlock
from iseldiff.model.selection.rules.numbers import is_power, mask, sign_bit, trailing_zeros
from iseldiff.model.selection.rules.vocabulary import resize

MAX_CASES = 400
_DOMINANT = Fraction(66, 100)  # a case as likely as this is tested first, on its own


class _Work(NamedTuple):
    """Clusters that one block must tell apart. The value is known to be at least `low`, and less than `end`."""

    block: DraftBlock
    clusters: list[Cluster]
    low: int | None = None
    end: int | None = None


def visit_switch(b: BlockBuilder, switch: Instruction) -> None:
    value, *numbers = switch.operands
    if len(numbers) > MAX_CASES:
        raise Declined("a very large switch")
    probabilities = b.info.probabilities.of_edges(b.block.origin)[1:]
    signed = [each.signed for each in numbers if isinstance(each, Constant)]
    _Switch(b, value, switch.labels[0]).lower(clusters_of(zip(signed, switch.labels[1:], probabilities)))


class _Switch:
    def __init__(self, b: BlockBuilder, value: Value, default: str) -> None:
        self.b, self.value, self.draft, self.blocks = b, value, b.info.draft, b.info.first_blocks
        self.default = self.blocks[default]
        self.default_is_unreachable = (
            next(each.op for each in b.info.uses.bodies[default] if each.op != "phi") == "unreachable"
        )

    def lower(self, clusters: list[Cluster]) -> None:
        if not clusters:
            self.b.jump(self.default)
            return
        block, likeliest = self.b.block, max(clusters, key=lambda each: each.probability)
        if len(clusters) > 1 and likeliest.probability >= _DOMINANT:  # peelDominantCaseCluster
            block = self.new_block(self.draft.after(block))
            self.fill(self.b.block, partial(self.test_range, likeliest, block, False))
            clusters.remove(likeliest)
        if "no-jump-tables" not in self.b.target.features:
            clusters = with_jump_tables(clusters, self.b.target.minimum_jump_table_entries)
        work = [_Work(block, with_bit_tests(clusters))]
        while work:
            item = work.pop()
            if len(item.clusters) > 3:
                work += self.split(item)
            else:
                self.test_in_turn(item, is_whole=item.block is block)

    def new_block(self, before: DraftBlock | None) -> DraftBlock:
        self.b.export(self.value)
        return self.draft.new_block(self.b.block.origin, before)

    def fill(self, block: DraftBlock, action: Callable[[BlockBuilder], None]) -> None:
        if block is self.b.block:
            action(self.b)
        else:
            self.b.pending.append((block, action))

    def compare(self, b: BlockBuilder, condition: str, left: Node, right: int) -> Node:
        return b.g.node("setcc", 1, left, right, value=condition)

    def split(self, item: _Work) -> list[_Work]:
        """splitWorkItem"""
        count, following = pivot(item.clusters), self.draft.after(item.block)
        middle = item.clusters[count].low
        sides, work = [], []
        for clusters, low, end in (item.clusters[:count], item.low, middle), (item.clusters[count:], middle, item.end):
            only = clusters[0]
            if len(clusters) == 1 and only.kind == "range" and (only.low, only.high + 1) == (low, end):
                sides.append(self.blocks[only.label])
            else:
                sides.append(self.new_block(following))
                work.append(_Work(sides[-1], clusters, low, end))
        self.fill(item.block, lambda b: branch(b, self.compare(b, "slt", b.node(self.value), middle), *sides))
        return work

    def test_in_turn(self, item: _Work, is_whole: bool) -> None:
        """lowerWorkItem"""
        block, following = item.block, self.draft.after(item.block)
        if is_whole and len(item.clusters) == 2 and self.differ_in_one_bit(*item.clusters):
            self.fill(block, partial(self.test_both, item.clusters[0], item.clusters[1]))
            return
        clusters = sorted(item.clusters, key=lambda each: (-each.probability, each.low))
        for index in reversed(range(len(clusters) - 1)):  # so that the last falls through, if it is no likelier
            if (
                clusters[index].probability == clusters[-1].probability
                and self.blocks.get(clusters[index].label, 0) is following
            ):
                clusters[index], clusters[-1] = clusters[-1], clusters[index]
                break
        for cluster in clusters:
            is_last = cluster is clusters[-1]
            rest, is_sure = (
                self.default if is_last else self.new_block(following),
                is_last and self.default_is_unreachable,
            )
            if cluster.kind == "range":
                self.fill(block, partial(self.test_range, cluster, rest, is_sure))
            elif cluster.kind == "table":
                self.jump_table(cluster, block, rest, is_sure, following)
            else:
                self.bit_tests(cluster, block, rest, is_sure, following)
            block = rest

    def differ_in_one_bit(self, first: Cluster, second: Cluster) -> bool:
        are_single = first.low == first.high and second.low == second.high and first.label == second.label != ""
        return are_single and is_power((first.low ^ second.low) & mask(self.value.type.bits))

    def test_both(self, first: Cluster, second: Cluster, b: BlockBuilder) -> None:
        either = b.g.op("or", b.node(self.value), first.low ^ second.low)
        b.jump_if(self.compare(b, "eq", either, first.low | second.low), self.blocks[first.label])
        b.jump(self.default, even_if_next=True)

    def test_range(self, cluster: Cluster, rest: DraftBlock, is_sure: bool, b: BlockBuilder) -> None:
        low, high, value = cluster.low, cluster.high, b.node(self.value)
        if is_sure:
            b.jump(self.blocks[cluster.label])
            return
        if low == high:
            condition = self.compare(b, "eq", value, low)
        elif low == -sign_bit(value.bits):
            condition = self.compare(b, "sle", value, high)
        else:
            condition = self.compare(b, "ule", b.g.op("sub", value, low), high - low)
        branch(b, condition, self.blocks[cluster.label], rest)

    def header(
        self, low: int, high: int, bits: int, rest: DraftBlock | None, first: DraftBlock
    ) -> tuple[int, Callable[[BlockBuilder], None]]:
        """The register for the value's distance from `low`, and what fills it and goes to `rest` beyond `high`."""
        number = self.draft.new_register(self.b.info.backend.registers.class_of(TYPES[bits]))

        def fill(b: BlockBuilder) -> None:
            distance = b.g.op("sub", b.node(self.value), low)
            b.effects.append(b.g.op("copy_to_reg", resize(b.g, "zext", distance, bits), value=number))
            if rest:
                b.jump_if(self.compare(b, "ugt", distance, high - low), rest)
            b.jump(first)

        return number, fill

    def jump_table(
        self, cluster: Cluster, block: DraftBlock, rest: DraftBlock, is_sure: bool, following: DraftBlock | None
    ) -> None:
        if not self.b.target.subtarget.small_code_model:
            raise Declined("code model")
        places = {value: self.blocks[each.label] for each in cluster.ranges for value in range(each.low, each.high + 1)}
        table = [places.get(value, self.default) for value in range(cluster.low, cluster.high + 1)]
        name = f"%jump-table.{len(self.draft.jump_tables)}"
        self.draft.jump_tables.append(tuple(each.label for each in table))
        jump = self.draft.new_block(block.origin, following)
        number, header = self.header(cluster.low, cluster.high, 64, None if is_sure else rest, jump)

        def go(b: BlockBuilder) -> None:
            b.block.successors += table
            index, symbol = b.g.leaf("copy_from_reg", TYPES[64], number), b.g.op("symbol", value=SymbolAddress(name))
            b.terminator = b.g.op("br_jt", index, symbol, b.chain)

        self.fill(block, header)
        self.fill(jump, go)

    def bit_tests(
        self, cluster: Cluster, block: DraftBlock, rest: DraftBlock, is_sure: bool, following: DraftBlock | None
    ) -> None:
        ranges = cluster.ranges
        low = 0 if cluster.low > 0 and cluster.high < WORD_BITS else cluster.low  # which saves the subtraction
        masks = _masks(ranges, low)
        has_no_gaps = is_sure or (low == cluster.low and all(a.high + 1 == b.low for a, b in pairwise(ranges)))
        bits = self.value.type.bits
        bits = bits if bits in self.b.target.legal_widths and not max(masks.values()) >> bits else WORD_BITS
        tests = [self.draft.new_block(block.origin, following) for _ in masks]
        number, header = self.header(low, cluster.high, bits, None if is_sure else rest, tests[0])

        def test(label: str, otherwise: DraftBlock, b: BlockBuilder) -> None:
            g, own, index = b.g, masks[label], b.g.leaf("copy_from_reg", TYPES[bits], number)
            if own.bit_count() == 1:
                condition = self.compare(b, "eq", index, trailing_zeros(own))
            elif own.bit_count() == cluster.high - low:
                condition = self.compare(b, "ne", index, trailing_zeros(~own))
            else:
                bit = g.node("shl", bits, 1, resize(g, "zext", index, b.target.shift_count_bits))
                condition = self.compare(b, "ne", g.op("and", bit, own), 0)
            b.jump_if(condition, self.blocks[label])
            b.jump(otherwise)

        self.fill(block, header)
        labels, others = list(masks), [*tests[1:], rest]
        if has_no_gaps and len(labels) > 1:  # the last test could not fail, and its block stays empty
            others[-2] = self.blocks[labels.pop()]
        for label, own_block, otherwise in zip(labels, tests, others):
            self.fill(own_block, partial(test, label, otherwise))


def _masks(ranges: Sequence[Cluster], low: int) -> dict[str, int]:
    """For each destination, likeliest first, the values that lead there."""
    masks: dict[str, int] = {}
    for each in ranges:
        masks[each.label] = masks.get(each.label, 0) | mask(each.high - each.low + 1) << (each.low - low)

    def rank(label: str) -> tuple[Fraction, int, int]:
        probability = sum((each.probability for each in ranges if each.label == label), Fraction())
        return -probability, -masks[label].bit_count(), masks[label]

    return {label: masks[label] for label in sorted(masks, key=rank)}
