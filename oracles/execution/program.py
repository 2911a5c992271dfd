"""Turn compiled functions and their inputs into calls, and read back what the calls did."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from iseldiff.model.abi import Layout, Place, lay_out
from iseldiff.model.bits import Bits, Unsupported
from iseldiff.model.ir.function import Function
from iseldiff.model.ir.types import round_up
from iseldiff.model.targets import TARGETS
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution.address_space import CODE, FRAME
from iseldiff.oracles.execution.callers import Caller, caller_of
from iseldiff.oracles.execution.inputs import Inputs
from iseldiff.oracles.execution.loader import Image, link
from iseldiff.oracles.execution.runner import Call
from iseldiff.oracles.llvm.compiler import Compiled, Compiler

_CALLER_ARGUMENTS = (Place("integer", 0, 0, 64), Place("integer", 1, 0, 64))
_NO_CALLER = "no caller compiles for its signature"


class Entry(NamedTuple):
    """How to call one function."""

    address: int
    layout: Layout
    callee: int = 0  # if `address` is that of a caller: the function itself

    def call(self, inputs: Inputs, rows: Sequence[int], extension: str) -> Call:
        layout, values = self.layout, [lane.bits for lanes in inputs.arguments for lane in lanes]
        if self.callee:
            layout = layout._replace(arguments=layout.arguments + _CALLER_ARGUMENTS)
            values += Bits(64, self.callee), Bits(64, FRAME)
        arguments = [place.extend(value).at_each(rows) for place, value in zip(layout.arguments, values)]
        junk, images = [inputs.junk[row] for row in rows], [inputs.images[row] for row in rows]
        return Call(self.address, layout, arguments, junk, images, extension)


class Program:
    """Objects linked one after another."""

    def __init__(self) -> None:
        self.code = b""
        self._images: dict[bytes, Image] = {}

    def address(self, compiled: Compiled) -> int | str:
        """Where the function starts, or why it must not run."""
        if compiled.output not in self._images:
            self.code += bytes(round_up(len(self.code), 4096) - len(self.code))
            self._images[compiled.output] = link(compiled.output, CODE + len(self.code))
            self.code += self._images[compiled.output].code
        image = self._images[compiled.output]
        return image.unlinked.get(compiled.symbol) or image.entries[compiled.symbol]

    def entries(
        self, compiler: Compiler, configuration: Configuration, functions: Sequence[tuple[Function, Compiled]]
    ) -> list[Entry | str]:
        """A way to call each function, or why there is none. `configuration` compiles the callers that it takes."""
        convention = TARGETS[configuration.target].convention
        assert convention
        entries: list[Entry | str] = []
        callers: dict[int, Caller] = {}
        for index, (function, compiled) in enumerate(functions):
            address = self.address(compiled)
            try:
                layout = lay_out(function, convention)
            except Unsupported:
                layout, callers[index] = Layout((), ()), caller_of(function)
            entries.append(address if isinstance(address, str) else Entry(address, layout))
        results = compiler.compile([caller.function for caller in callers.values()], configuration)
        for (index, caller), result in zip(callers.items(), results):
            if isinstance(entry := entries[index], Entry):
                address = self.address(result) if isinstance(result, Compiled) else _NO_CALLER
                entries[index] = address if isinstance(address, str) else Entry(address, caller.layout, entry.address)
        return entries
