"""Prove a rule from its own text: for each shape that its pattern admits, with every constant left unknown.

The rule's real matcher runs on unknown constants, known bits and promises, once for each path through its Python.
Where it fires, z3 shows that the new DAG refines the old one for all numbers that take that path.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

import z3

from iseldiff.model.selection import MODELLED_TARGETS, backend_of
from iseldiff.model.selection.dag.kinds import KINDS
from iseldiff.model.selection.dag.meanings import FLAG_CONDITIONS
from iseldiff.model.selection.dag.target import Subtarget
from iseldiff.model.selection.dag.types import FLAGS
from iseldiff.model.selection.rules import RuleSet
from rule_proofs.instance import Instance
from rule_proofs.shapes import WIDTHS, Choices, Impossible, Shaper, is_about_integers, kinds_named_by
from rule_proofs.symbolic import Path

WIDE, NARROW, ONE_BY_ONE, BENEATH = "any width", "narrow", "narrow, constant by constant", "with nodes beneath"

_NARROW_FIRST = ((1, 5, 8), (8, 16, 32), WIDTHS)

# When each table is applied: before the types are legal, while they become so, after that, or to legal operations.
_PHASES = {
    "combines": ("early", "legal", "late"),
    "promotions": ("typing",),
    "expansions": ("typing",),
    "lowering": ("late",),
}


class Unsound(Exception):
    pass


class Effort(NamedTuple):
    shapes: int  # in which the rule fires
    tries: int  # shapes in all
    paths: int  # for each shape
    constants: int  # for each shape, if they must be taken one by one
    steps: int  # of the solver, for each question
    is_wide: bool  # whether to begin with all widths, or with the narrow ones


QUICK, THOROUGH = Effort(1, 30, 6, 0, 30_000, False), Effort(40, 600, 60, 1500, 1_000_000, True)


class Place(NamedTuple):
    """One table of one target that holds the rule."""

    backend: object
    stage: str
    earlier: list  # the rules that have their turn before it


@dataclass
class Tally:
    """Of the shapes in which a rule fires."""

    proved: Counter = field(default_factory=Counter)  # for all constants; by the widest type
    partly: int = 0  # there are too many paths, of which those taken are proved
    hard: int = 0  # for the solver
    errors: Counter = field(default_factory=Counter)  # that the rule or the meanings raise
    is_complete: bool = False  # whether no shape was left untried

    @property
    def open(self):
        return self.partly + self.hard

    @property
    def fired(self):
        return self.proved.total() + self.open


def integer_rules():
    """Each with the places that have it."""
    found = {}
    for backend in map(backend_of, MODELLED_TARGETS):
        for stage in _PHASES:
            own = getattr(backend, stage).rules
            for at, rule in enumerate(own):
                if is_about_integers(rule):
                    found.setdefault(rule.text, (rule, []))[1].append(Place(backend, stage, own[:at]))
    return list(found.values())


def prove(rule, places, effort, seed=0):
    """A tally for each way that was tried. Raises `Unsound`, with an example."""
    prover, tallies = _Prover(rule, places, effort, Random(f"{rule.name} {seed}")), {}
    if effort.is_wide:
        tallies[WIDE] = prover.try_shapes([WIDTHS])
    if not tallies or tallies[WIDE].open:
        tallies[NARROW] = prover.try_shapes(_NARROW_FIRST)
        if tallies[NARROW].open and effort.constants:
            tallies[ONE_BY_ONE] = prover.try_shapes(_NARROW_FIRST, pins=True)
    if prover.looks_beneath and (effort.is_wide or not tallies[NARROW].fired):
        tallies[BENEATH] = prover.try_shapes(
            [WIDTHS[:-1]] if effort.is_wide else _NARROW_FIRST, kinds_named_by(rule) or ["undef"]
        )
    return tallies


class _Prover:
    def __init__(self, rule, places, effort, random):
        self.rule, self.places, self.effort, self.random = rule, places, effort, random
        self.looks_beneath, self.matchers = " is " in rule.text, {}
        self.instance, self.tally, self.pins = None, Tally(), False

    def try_shapes(self, choices_of_widths, beneath=(), pins=False):
        """With the first choice of widths at which the rule fires."""
        tally, effort = Tally(), self.effort
        self.tally, self.pins = tally, pins
        for widths in choices_of_widths:
            choose = Choices(self.random)
            for _ in range(effort.tries):
                enough = tally.fired - tally.proved[1] >= (min(2, effort.shapes) if pins else effort.shapes)
                if enough or tally.open > effort.shapes // 10 or choose.exhausted:
                    break
                with suppress(Impossible):
                    self._try_shape(choose, widths, beneath)
                choose.finish()
            if tally.fired:
                tally.is_complete = choose.exhausted
                break
        return tally

    def _try_shape(self, choose, widths, beneath):
        place = choose(self.places)
        features = choose([(), place.backend.features] if "target" in self.rule.text else [()])
        target = place.backend.target_lowering(Subtarget(frozenset(features)))
        legal = {"lowering": target.legal_widths, "expansions": (*target.legal_widths, 128)}.get(place.stage, widths)
        shape = Shaper(choose, target, [each for each in widths if each in legal], beneath).shape(self.rule.pattern)
        nodes = list(shape.walk())
        phases = _PHASES[place.stage]
        if not all(target.is_type_legal(each.type) for each in nodes if each.type.bits):
            phases = phases[:1]
        is_shared = choose([False, True][: 1 + any(each.operands and not each.one_use for each in nodes[1:])])
        conditions = [each for pair in FLAG_CONDITIONS[:-1] for each in pair]
        reader = choose(
            conditions if shape.type is FLAGS else ["", "ult", "overflow"] if KINDS[shape.op].second else [""]
        )
        self._explore(
            place, shape, lambda example: Instance(shape, target, phases, is_shared, reader, Path(example, self.pins))
        )

    def _fires(self, rule, instance):
        """Raises what the rule raises."""
        self.instance = instance
        if rule.text not in self.matchers:
            reads = rule.reads | ({"fold": lambda node: self.instance.fold(node)} if "fold" in rule.reads else {})
            self.matchers[rule.text] = RuleSet([replace(rule, helpers=reads)])
        own, op = self.matchers[rule.text], instance.root.op
        return op in own.by_root and instance.apply(own[op])

    def _explore(self, place, shape, build):
        unexplored, example = z3.SimpleSolver(), _ANY
        unexplored.set(rlimit=self.effort.steps, ctrl_c=False)
        unexplored.add(*shape.invariants())
        fired, is_whole, tally = False, False, self.tally
        for _ in range(self.effort.constants if self.pins else self.effort.paths):
            instance = build(example)
            try:
                if self._fires(self.rule, instance):
                    if not self._is_right(place, instance, build):
                        tally.hard += 1
                        return
                    fired = True
                self.looks_beneath |= instance.looked_beneath
            except (Unsound, Impossible):
                raise
            except Exception as error:
                if not self._preceded(place, build, example):
                    tally.errors[f"{type(error).__name__}: {error}"[:70]] += 1
                    return
            if not instance.path.conditions:
                is_whole = True
                break
            unexplored.add(z3.Not(instance.path.condition))
            if (answer := unexplored.check()) != z3.sat:
                is_whole = answer == z3.unsat
                break
            example = unexplored.model()
        if fired and is_whole:
            tally.proved[shape.width] += 1
        elif fired:
            tally.partly += 1

    def _is_right(self, place, instance, build):
        """False if that stays open."""
        wrong, free, guesses = instance.claim()
        known = [instance.path.condition]
        tried = [z3.substitute(wrong, *zip(free, each)) for each in guesses] if free else [wrong]
        for _ in range(self.effort.paths):
            answer, example = self._solve("QF_UFBV", *known, *tried)
            if answer == z3.sat and free:
                answer, example = self._solve("UFBV", *known, z3.ForAll(free, wrong))
            if answer != z3.sat:
                return answer == z3.unsat
            if not (earlier := self._preceded(place, build, example)):
                before, after = build(example), build(example)
                self._fires(self.rule, after)
                values = ", ".join(f"{each} = {example[each]}" for each in example.decls() if not each.arity())
                raise Unsound(
                    f"{self.rule.name} on {place.backend.name}, {before.g.phase}: "
                    f"{[each.args[0] for each in before.seen]} becomes {[each.args[0] for each in after.seen]}, "
                    f"with {values}"
                )
            known.append(z3.Not(earlier.condition))
        return False

    def _preceded(self, place, build, example):
        """The path on which an earlier rule takes this example, if one does."""
        op = build(example).root.op
        for rule in place.earlier:
            if op in rule.pattern.kinds and not any("demanded" in name for name in rule.reads):
                instance = build(example)
                try:
                    if self._fires(rule, instance):
                        return instance.path
                except Exception:  # which is for that rule's own proof to report
                    continue
        return None

    def _solve(self, logic, *conditions):
        solver = z3.SolverFor(logic)
        solver.set(rlimit=self.effort.steps, ctrl_c=False)
        solver.add(*conditions)
        answer = solver.check()
        return answer, solver.model() if answer == z3.sat else None


def _empty_model():
    solver = z3.SimpleSolver()
    solver.check()
    return solver.model()


_ANY = _empty_model()
