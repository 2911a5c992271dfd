"""Find the node that a crash is about. It tells two crashes apart at far less cost than their neighbours would."""

from __future__ import annotations

from iseldiff.fuzz.cases.case import Case
from iseldiff.fuzz.causes.spectrum import Experiment
from iseldiff.model.ir.function import Function, Instruction
from iseldiff.model.ir.operations.constrained import EXCEPTIONS, MODES, plain_name
from iseldiff.oracles.checks.base import Finding
from iseldiff.oracles.checks.crash import message_of
from iseldiff.oracles.llvm.failures import HANG, Crash, is_noticed_late, malformed_opcode, verified_pass
from iseldiff.oracles.llvm.nodes import LOG_EACH_NODE, named_node

_CONSTRAINED_FADD = "experimental.constrained.fadd"


def node_of(experiment: Experiment, crash: Case | Finding) -> str:
    """Empty if the crash is about no node, or the build cannot say."""
    case, toolchain, message = experiment.case, experiment.toolchain, message_of(crash.evidence)
    if node := named_node(message):
        return node
    if opcode := malformed_opcode(crash.cause):
        return f"{opcode} under {case.configuration.selector}, after {verified_pass(message)}"
    if case.cause == HANG or is_noticed_late(case.cause) or not toolchain.build.has_assertions:
        return ""
    [result] = toolchain.compiler.compile([experiment.subject.function], case.configuration, [LOG_EACH_NODE])
    return result.node if isinstance(result, Crash) else ""


def plainest_node_of(experiment: Experiment, crash: Finding) -> str:
    """Where even a constrained `fadd` crashes in the same way, LLVM lacks the constrained operations as a whole."""
    function = experiment.subject.function
    if named_node(message_of(crash.evidence)) and (plainer := _with_constrained_fadd(function)) != function:
        [trial] = experiment.examine([plainer])
        crash = experiment.case.matching(trial.findings) or crash
    return node_of(experiment, crash)


def _with_constrained_fadd(function: Function) -> Function:
    def change(old: Instruction) -> tuple[Instruction]:
        if plain_name(old.op) == old.op or old.operands[0].type != old.type:
            return (old,)
        operands = old.operands[0], old.operands[0], MODES.values[0], EXCEPTIONS.values[0]
        return (old._replace(op=_CONSTRAINED_FADD, operands=operands, site=old.site._replace(arguments=())),)

    return function.rewrite(change)
