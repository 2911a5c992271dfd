"""All that the model knows about one target."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.dag.target import Subtarget, TargetLowering
from iseldiff.model.selection.emit.draft import Draft
from iseldiff.model.selection.emit.opcodes import OpcodeTable, RegisterInfo
from iseldiff.model.selection.rules import RuleSet


@dataclass(frozen=True)
class CallLowering:
    """What the C convention does beyond choosing registers, which `model/targets.py` lists."""

    stack_pointer: str
    struct_return: str = ""  # the register for an `sret` pointer; without one, the function gives the pointer back
    vector_count: str = ""  # the register that tells a variadic callee how many vector registers it is given
    bools_fill_a_byte: bool = False  # whether a plain `i1` is extended to 8 bits
    tail_calls_leave_stack: bool = False  # whether the arguments on the stack must be in place already
    aligns_frame: bool = False  # whether the size of the arguments on the stack is a multiple of their alignment
    passes_lanes_as_integers: bool = False  # whether a vector of floats is cast for its register
    stores_narrow_arguments: bool = False  # whether an `i8` or `i16` on the stack is not extended


@dataclass(frozen=True, eq=False)
class Backend:
    name: str
    target_lowering: Callable[[Subtarget], TargetLowering]
    cpus: Mapping[str, tuple[str, ...]]  # those that the rules know, each with its tuning
    features: Mapping[str, tuple[str, ...]]  # those that the rules know, each with those that it implies
    idle_features: frozenset[str]  # with their signs: those of the default CPU, and those that no rule could heed
    registers: RegisterInfo
    opcodes: OpcodeTable
    calls: CallLowering

    folds: RuleSet  # applied as a node is made
    combines: RuleSet
    promotions: RuleSet  # of the operations that are not done alike at every width
    expansions: RuleSet  # of `i128`
    lowering: RuleSet
    late_combines: RuleSet  # these lower whatever they have made
    selection: RuleSet
    expand_pseudos: Callable[[Draft], None] = lambda draft: None  # FinalizeISel
    cluster_loads: Callable[[Graph], list[list[Node]]] = lambda g: []  # those that are scheduled as one
    unfold_load: Callable[[Graph, Node], None] = lambda g, node: None  # of an instruction that is cloned
    drops_needless_moves: bool = False  # whether a later pass deletes a zeroing move behind a real instruction

    @property
    def rewrites(self) -> tuple[RuleSet, ...]:
        """Together they hold every rule from node to node."""
        return self.combines, self.promotions, self.expansions, self.lowering
