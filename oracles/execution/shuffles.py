"""Run single shuffles on the host CPU, each inside a stub that fills its registers and stores its result.

A stub is written from the decoded instruction and never from the text that it came from. Every byte that a shuffle can
read has a value of its own, and none is zero, so one run shows where each byte of the result comes from.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from iseldiff.model.ir.abi import Layout, Place
from iseldiff.model.ir.function import Block, Function, Instruction
from iseldiff.model.ir.types import VOID, round_up
from iseldiff.model.shuffles.assembly import inline_assembly
from iseldiff.model.shuffles.comments import MEMORY, State, storage_of
from iseldiff.model.shuffles.instructions import Shuffle
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.loader import link
from iseldiff.oracles.execution.machines.x86_64 import X86_64
from iseldiff.oracles.execution.machines.x86_64_host import lacked_feature
from iseldiff.oracles.execution.runner import Call, Executable, Runner, Stopped
from iseldiff.oracles.llvm.compiler import Compiled, Compiler

_HOST = Configuration("x86_64")
_STUB_SIZE, _FIRST_STUB = 128, "first_stub"

# The stubs' data ends the frame: a slot for each of three operands, one for the result, and the mask.
_SLOT = 64
_START, _RESULT, _MASK = round_up(at.DATA, _SLOT), 3 * _SLOT, 4 * _SLOT
_LAYOUT = Layout(
    (Place("stack", _START // 8, 0, 8 * (_MASK + 8)),), (Place("stack", (_START + _RESULT) // 8, 0, 8 * _SLOT),)
)
_DISTINCT = [bytes(range(1 + slot * _SLOT, 1 + (slot + 1) * _SLOT)) for slot in range(3)]

_MOVES = {"mmx": "movq", "sse": "movups", "vex": "vmovups", "evex": "vmovups"}
_CLEANUP = {"mmx": "emms", "sse": "", "vex": "vzeroupper", "evex": "vzeroupper"}


class ShuffleRun(NamedTuple):
    before: State
    result: bytes  # the destination


def run_shuffles(
    compiler: Compiler, runner: Runner, shuffles: Iterable[Shuffle]
) -> dict[Shuffle, list[ShuffleRun] | str]:
    """The runs of each, or why it cannot run here. A masked one runs with its mask all set, and then all clear."""
    obstacle = runner.obstacle(_holding(()), _HOST)
    outcomes: dict[Shuffle, list[ShuffleRun] | str] = {
        each: obstacle or lacked_feature(each.form.features) for each in shuffles
    }
    if not (runnable := [each for each, reason in outcomes.items() if not reason]):
        return outcomes
    header = [f".balign {_STUB_SIZE}", f".type {_FIRST_STUB},@function", f"{_FIRST_STUB}:"]
    [compiled] = compiler.compile([_holding([*header, *(line for each in runnable for line in _stub(each))])], _HOST)
    if not isinstance(compiled, Compiled):
        return outcomes | dict.fromkeys(runnable, "LLVM does not assemble its stub")
    image, states = link(compiled.output, X86_64, at.CODE, {}), list(map(_states, runnable))
    first = image.symbols[_FIRST_STUB]
    calls = [
        Call(first + index * _STUB_SIZE, _LAYOUT, [list(map(_data, own))], [0] * len(own))
        for index, own in enumerate(states)
    ]
    for shuffle, own, reply in zip(
        runnable, states, runner.run(Executable(_HOST.target, at.CODE, image.code, {}), calls)
    ):
        if isinstance(reply, Stopped):
            outcomes[shuffle] = reply.reason.strip()
        else:
            results = [number.to_bytes(_SLOT, "little")[: shuffle.form.size] for number in reply.results[0]]
            outcomes[shuffle] = list(map(ShuffleRun, own, results))
    return outcomes


def _holding(statements: Sequence[str]) -> Function:
    return Function("stubs", (), VOID, (Block("entry", (inline_assembly(statements), Instruction("ret", None, ()))),))


def _slots(shuffle: Shuffle) -> list[str]:
    return list(dict.fromkeys(map(storage_of, (shuffle.destination, *shuffle.sources))))


def _stub(shuffle: Shuffle) -> list[str]:
    encoding, destination = shuffle.form.encoding, shuffle.destination
    addresses = {name: f"{index * _SLOT}(%rdi)" for index, name in enumerate(_slots(shuffle))}
    memory, move, prefix = addresses.pop(MEMORY, ""), _MOVES[encoding], destination.partition("mm")[0]
    return [
        f"movabsq ${at.FRAME + _START}, %rdi",
        *(f"{move} {address}, %{prefix}{name.removeprefix('z')}" for name, address in addresses.items()),
        *[f"kmovq {_MASK}(%rdi), %{shuffle.mask}"] * bool(shuffle.mask),
        shuffle.assembly(memory),
        f"{move} %{destination}, {_RESULT}(%rdi)",
        _CLEANUP[encoding],
        "ret",
        f".balign {_STUB_SIZE}, 0xcc",
    ]


def _states(shuffle: Shuffle) -> list[State]:
    contents = dict(zip(_slots(shuffle), _DISTINCT))
    if shuffle.control:  # an undefined byte is assembled as zero
        contents[MEMORY] = bytes(byte or 0 for byte in shuffle.control).ljust(_SLOT, b"\0")
    return [State(contents, mask) for mask in dict.fromkeys((shuffle.mask, ""))]


def _data(state: State) -> int:
    operands = b"".join(state.contents.values()).ljust(_MASK, b"\0")
    return int.from_bytes(operands + (b"\xff" if state.mask else b"\0") * 8, "little")
