"""Find inputs for a function: first by its text and by chance, then toward the blocks and the ways that none took."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random

from iseldiff.model.bits import FALSE, Unsupported, any_of
from iseldiff.model.ir.function import Block, Function
from iseldiff.model.ir.processor import Processor, no_processor
from iseldiff.model.ir.run import MAX_STEPS, TOO_LONG
from iseldiff.oracles.execution.conditions import Goal, goals_of
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.execution.inputs import Input, choose_inputs, seeded_for
from iseldiff.oracles.execution.inversion import Inversion, Wish
from iseldiff.oracles.execution.rare_inputs import inverted, is_for_the_solver, solved
from iseldiff.oracles.execution.roles import SMALL_LENGTHS
from iseldiff.oracles.execution.scopes import TracedScope
from iseldiff.oracles.execution.wishes import Parent, reopened
from iseldiff.oracles.execution.witness import MAX_PATIENT_STEPS, Witness

STEERS_FROM = 64  # rows; a smaller batch is the fuzzer's, whose time is better spent on the next function
MAX_ROUNDS, MAX_IDLE_ROUNDS = 14, 3
ROWS_TO_A_ROUND, PATIENT_ROWS = 48, 2
STEPS_FOR_STEERING, STEPS_FOR_EACH_INSTRUCTION = 12_000, 8  # of whole batches; no round begins once they are spent
MIN_STEPS_FOR_A_GUESS = 400
RARE_ROWS, RARE_ROUNDS, MAX_SOLVED_GOALS = 8, 3, 6  # the rows that the fuzzer adds; the others are for `check`
STEPS_FOR_SEPARATE_ROUNDS = 300
STEPS_WORTH_A_SECOND_RUN = 24  # a function of the fuzzer's that takes n times as many has one chance in n
SOLVER_SHARE = 1 / 24  # of the fuzzer's functions that have an unmet goal; their text decides which
NO_INPUT = "no input for which the IR is defined"


def explore(
    function: Function, rows: int, witness: Witness | None = None, target: str = "", processor: Processor = no_processor
) -> Expectation:
    """Raises `Unsupported` if the interpreter gets through the function on no input, for lack of a meaning."""
    random = seeded_for(function)
    inputs = choose_inputs(function, rows, witness, random)._replace(target=target, processor=processor)
    draws = random if any(each.contents.undecided for each in inputs.worlds) else None
    found = Expectation(function, inputs, random=draws)
    if rows >= STEERS_FROM:
        found = _thoroughly(found, random, keeps_first=witness is not None)
    elif rows >= RARE_ROWS:
        found = _quickly(found, random, draws)
    if not found.rows and (left_out := found.outcome.left_out):
        raise Unsupported(max(left_out, key=lambda reason: len(found.memory.where(left_out[reason]))))
    return found


def _unmet(goals: Sequence[Goal], ran: Expectation) -> list[Goal]:
    return [each for each in goals if not each.is_met(ran.outcome.frame)]


def _quickly(first: Expectation, random: Random, draws: Random | None) -> Expectation:
    """One round of guesses, and now and then the solver."""
    found, function = first, first.function
    if random.random() * first.outcome.frame.run.total_steps > STEPS_WORTH_A_SECOND_RUN:
        return first
    if not (goals := [each for each in _unmet(goals_of(function), first) if each.varies(first.outcome.frame)]):
        return first
    if children := list(inverted(goals, first, RARE_ROWS, random)):
        found = Expectation(function, first.inputs.followed_by(function, _as_drawn(children, draws)), random=draws)
    if (
        random.random() < SOLVER_SHARE
        and is_for_the_solver(found)
        and (children := solved(_unmet(goals, found)[:2], found))
    ):
        found = Expectation(function, found.inputs.followed_by(function, _as_drawn(children, draws)), random=draws)
    return found


def _as_drawn(children: list[Input], draws: Random | None) -> list[Input]:
    return list(map(reopened, children)) if draws else children


def _with_steps(one: Input, steps: int) -> Input:
    return one._replace(world=one.world._replace(steps=steps))


def _thoroughly(first: Expectation, random: Random, keeps_first: bool) -> Expectation:
    function, steering = first.function, _Steering(first, random)
    kept = steering.run() if len(first.reached) < len(function.blocks) else []
    goals, parents = _unmet(goals_of(function), first), [first, *steering.runs]

    def attempt(children: list[Input]) -> bool:
        """Keep those that meet a goal, and say whether any does."""
        if not children:
            return False
        ran = steering.tried(_as_drawn(children, random))
        met = ran.memory.where(any_of(own for goal in goals for own in goal.holds(ran.outcome.frame)))
        kept.extend(map(ran.inputs.row, met))
        goals[:] = _unmet(goals, ran)
        return bool(met)

    def guesses(turn: int) -> Iterator[Input]:
        parent = random.choice(parents) if turn else first
        return inverted([each for each in goals if each.varies(parent.outcome.frame)], parent, 2 * RARE_ROWS, random)

    # A batch costs by its steps far more than by its rows, so a long function has all its rounds in one.
    steps = first.outcome.frame.run.total_steps
    together = RARE_ROUNDS if steps > STEPS_FOR_SEPARATE_ROUNDS else 1
    for start in range(0, RARE_ROUNDS if steps < STEPS_FOR_STEERING else 0, together):
        if not attempt([each for turn in range(together) for each in guesses(start + turn)]) and len(parents) == 1:
            break
    if goals and is_for_the_solver(first):
        attempt(solved(goals[:MAX_SOLVED_GOALS], first))
    if not kept:
        return first
    kept = [_with_steps(each, max(each.world.steps, MAX_STEPS)) for each in kept]
    rows = sorted({*[0] * keeps_first, *first.rows})
    return Expectation(function, first.inputs.followed_by(function, kept, rows))


class _Steering:
    def __init__(self, first: Expectation, random: Random) -> None:
        self.first, self.function, self.random = first, first.function, random
        self.covered: set[str] = set()
        self.defined: dict[str, list[Parent]] = {}  # by label: inputs that came there, and ended well
        self.undefined: dict[str, list[Parent]] = {}  # and those that did not
        self.kept: list[Input] = []  # each reached a block before any other did
        self.attempts: Counter[str] = Counter()
        self.runs: list[Expectation] = []  # that reached something new

    def run(self) -> list[Input]:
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
                    [reopened(latest.inputs.row(row), steps=MAX_PATIENT_STEPS) for row in late],
                    True,
                )
            elif budget < 0 or idle >= MAX_IDLE_ROUNDS or not (children := list(self._children())):
                break
            latest = self.tried(children)
            idle = 0 if self._learn(latest) else idle + 1
            self.runs += [] if idle else [latest]
        return self.kept

    def tried(self, guesses: Sequence[Input]) -> Expectation:
        """Guesses get fewer steps: one that runs far longer than most inputs do is unlikely to end, and is dear."""
        limited = [
            each if each.world.steps > MAX_STEPS else _with_steps(each, self._steps_for_a_guess) for each in guesses
        ]
        return Expectation(self.function, self.first.inputs.with_rows(self.function, limited), random=self.random)

    @cached_property
    def _steps_for_a_guess(self) -> int:
        """Twice as many as were enough for three in four of the first inputs."""
        taken = sorted(self.first.outcome.frame.run.steps_taken().at_each(self.first.rows)) or [MAX_STEPS]
        return min(max(2 * taken[len(taken) * 3 // 4], MIN_STEPS_FOR_A_GUESS), MAX_STEPS)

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
            own[:] = [*own[-4:], *(Parent(latest, row) for row in (good or rows)[:4])]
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

    def _steered(self, parent: Parent, block: Block, label: str) -> Input:
        scope = TracedScope(parent.expectation.outcome.frame, parent.row)
        return self._granting(parent, Inversion(scope, self.random).toward(block, label))

    def _repaired(self, parent: Parent) -> Input:
        culprits = (site for guard, site in parent.expectation.outcome.frame.run.culprits if guard.at(parent.row))
        if not (site := next(culprits, None)) or self.random.random() < 0.25:
            return self._varied(parent)
        return self._granting(parent, Inversion(TracedScope(site[0], parent.row), self.random).repairing(site[1]))

    def _granting(self, parent: Parent, wishes: Iterator[Wish]) -> Input:
        before = reopened(parent.expectation.inputs.row(parent.row))
        return self._varied(parent) if (child := parent.granting(before, wishes)) == before else child

    def _varied(self, parent: Parent) -> Input:
        """With its later decisions open again, and sometimes another argument."""
        random, child = self.random, reopened(parent.expectation.inputs.row(parent.row))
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
