"""Find inputs for a function: first by its text and by chance, then by steering toward the blocks that none reached."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from iseldiff.model.address_space import is_made_up
from iseldiff.model.bits import FALSE, Unsupported
from iseldiff.model.ir.function import Block, Function
from iseldiff.model.ir.run import TOO_LONG
from iseldiff.model.ir.target_intrinsics import Processor, no_processor
from iseldiff.model.ir.types import store_size
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.execution.inputs import Input, choose_inputs, seeded_for, toward_equality
from iseldiff.oracles.execution.inversion import ANY_POINTER, Inversion, Wish
from iseldiff.oracles.execution.roles import SMALL_LENGTHS
from iseldiff.oracles.execution.scopes import TracedScope
from iseldiff.oracles.execution.supply import arena_pointer
from iseldiff.oracles.execution.witness import MAX_PATIENT_STEPS, Witness

STEERS_FROM = 64  # rows; a smaller batch is the fuzzer's, whose time is better spent on the next function
MAX_ROUNDS, MAX_IDLE_ROUNDS = 14, 3
ROWS_TO_A_ROUND, PATIENT_ROWS = 48, 2
STEPS_FOR_STEERING, STEPS_FOR_EACH_INSTRUCTION = 12_000, 8  # of whole batches; no round begins once they are spent
NO_INPUT = "no input for which the IR is defined"


def explore(
    function: Function, rows: int, witness: Witness | None = None, target: str = "", processor: Processor = no_processor
) -> Expectation:
    """Raises `Unsupported` if the interpreter gets through the function on no input, for lack of a meaning."""
    random = seeded_for(function)
    inputs = choose_inputs(function, rows, witness, random)._replace(target=target, processor=processor)
    draws = random if any(each.contents.undecided for each in inputs.worlds) else None
    found = Expectation(function, inputs, random=draws)
    if not draws and (steered := toward_equality(function, found.inputs, found.outcome.values)):
        found = Expectation(function, steered)
    if rows >= STEERS_FROM and len(found.reached) < len(function.blocks):
        found = _Steering(found, random).run(keeps_first=witness is not None)
    if not found.rows and (left_out := found.outcome.left_out):
        raise Unsupported(max(left_out, key=lambda reason: len(found.memory.where(left_out[reason]))))
    return found


class _Parent(NamedTuple):
    expectation: Expectation
    row: int


class _Steering:
    def __init__(self, first: Expectation, random: Random) -> None:
        self.first, self.function, self.random = first, first.function, random
        self.covered: set[str] = set()
        self.defined: dict[str, list[_Parent]] = {}  # by label: inputs that came there, and ended well
        self.undefined: dict[str, list[_Parent]] = {}  # and those that did not
        self.kept: list[Input] = []  # each reached a block before any other did
        self.attempts: Counter[str] = Counter()

    def run(self, keeps_first: bool) -> Expectation:
        self._learn(latest := self.first)
        self.kept, idle, has_waited = [], 0, False
        budget = STEPS_FOR_STEERING + STEPS_FOR_EACH_INSTRUCTION * self.function.size
        for _ in range(MAX_ROUNDS):
            budget -= latest.outcome.frame.run.total_steps
            late = latest.memory.where(latest.outcome.left_out.get(TOO_LONG, FALSE))[:PATIENT_ROWS]
            if (
                late
                and not has_waited
                and (not self.covered or (idle and 2 * len(self.covered) < len(self.function.blocks)))
            ):
                children, has_waited = (
                    [_reopened(latest.inputs.row(row), steps=MAX_PATIENT_STEPS) for row in late],
                    True,
                )
            elif budget < 0 or idle >= MAX_IDLE_ROUNDS or not (children := list(self._children())):
                break
            latest = Expectation(
                self.function, self.first.inputs.with_rows(self.function, children), random=self.random
            )
            idle = 0 if self._learn(latest) else idle + 1
        if not self.kept:
            return self.first
        rows = list(dict.fromkeys([0] * keeps_first + self.first.rows))
        return Expectation(
            self.function, self.first.inputs.with_rows(self.function, [*map(self.first.inputs.row, rows), *self.kept])
        )

    def _learn(self, latest: Expectation) -> bool:
        """Whether it reached anything new."""
        defined, gains, known = set(latest.rows), set[int](), len(self.defined.keys() | self.undefined.keys())
        for label, guard in latest.outcome.reached.items():
            rows = latest.memory.where(guard)
            if good := [row for row in rows if row in defined]:
                if label not in self.covered:
                    gains.update(good[:2])
                self.covered.add(label)
            own = (self.defined if good else self.undefined).setdefault(label, [])
            own[:] = [*own[-4:], *(_Parent(latest, row) for row in (good or rows)[:4])]
        self.kept += map(latest.inputs.row, sorted(gains))
        return bool(gains) or len(self.defined.keys() | self.undefined.keys()) > known

    def _children(self) -> Iterator[Input]:
        frontier = [
            (block, label)
            for block in self.function.blocks
            if block.label in self.defined or block.label in self.undefined
            for label in dict.fromkeys(block.successors[: 1 if block.instructions[-1].op == "invoke" else None])
            if label not in self.covered
        ] or [(self.function.blocks[0], self.function.blocks[0].label)] * (not self.covered)
        self.random.shuffle(frontier)
        frontier.sort(key=lambda edge: self.attempts[edge[1]])
        for block, label in (frontier * 8)[:ROWS_TO_A_ROUND]:
            self.attempts[label] += 1
            failing = self.undefined.get(label) or (block.label not in self.covered and self.undefined[block.label])
            if failing and self.random.random() < 0.8:
                yield self._repaired(self.random.choice(failing))
            else:
                yield self._steered(
                    self.random.choice(self.defined.get(block.label) or self.undefined[block.label]), block, label
                )

    def _steered(self, parent: _Parent, block: Block, label: str) -> Input:
        scope = TracedScope(parent.expectation.outcome.frame, parent.row)
        return self._granting(parent, Inversion(scope, self.random).toward(block, label))

    def _repaired(self, parent: _Parent) -> Input:
        culprits = (site for guard, site in parent.expectation.outcome.frame.run.culprits if guard.at(parent.row))
        if not (site := next(culprits, None)) or self.random.random() < 0.25:
            return self._varied(parent)
        return self._granting(parent, Inversion(TracedScope(site[0], parent.row), self.random).repairing(site[1]))

    def _granting(self, parent: _Parent, wishes: Iterator[Wish]) -> Input:
        child = before = _reopened(parent.expectation.inputs.row(parent.row))
        for wish in wishes:
            if not is_made_up(wish.number):
                child = self._granted(parent, child, wish)
        return self._varied(parent) if child == before else child

    def _granted(self, parent: _Parent, child: Input, wish: Wish) -> Input:
        (value, scalar, number, source, address), world = wish, child.world
        if number == ANY_POINTER:
            number, world = arena_pointer(world.arenas), world._replace(arenas=world.arenas + 1)
        if not source:
            child = child.with_argument([each.value for each in self.function.parameters].index(value), scalar, number)
        elif supplied := parent.expectation.supplier.sources[parent.row].get(address or id(source)):
            callee, own = supplied[0], list(world.supplied.get(supplied[0], ()))
            own[supplied[1] + scalar : supplied[1] + scalar + 1] = [number]
            world = world._replace(supplied={**world.supplied, callee: tuple(own)})
        elif address and value.type.bits:
            given, data = dict(world.contents.given), number.to_bytes(store_size(value.type), "little")
            given[address] = data + given.pop(address, b"")[len(data) :]
            world = world._replace(contents=world.contents._replace(given=given))
        return child._replace(world=world)

    def _varied(self, parent: _Parent) -> Input:
        """With its later decisions open again, and sometimes another argument."""
        random, child = self.random, _reopened(parent.expectation.inputs.row(parent.row))
        world, share = child.world, max(random.random(), random.random())
        given = list(world.contents.given.items())
        world = world._replace(
            contents=world.contents._replace(given=dict(given[: int(share * len(given))])),
            supplied={name: own[: int(random.uniform(share, 1.2) * len(own))] for name, own in world.supplied.items()},
            is_tame=random.random() < 0.8,
        )
        child = child._replace(world=world)
        integers = [at for at, (value, _) in enumerate(self.function.parameters) if value.type.kind == "int"]
        for at in random.sample(integers, min(len(integers), random.choice((0, 1, 1, 2)))):
            child = child.with_argument(
                at, 0, random.choice(SMALL_LENGTHS) % (1 << self.function.parameters[at].value.type.bits)
            )
        return child


def _reopened(one: Input, **changes: int) -> Input:
    world = one.world._replace(contents=one.world.contents._replace(undecided=True))
    return one._replace(world=world._replace(**changes))  # type: ignore[arg-type]
