"""Programs that only hand values from caller to callee and back. Nearly all their code is that of the convention."""

from __future__ import annotations

from iseldiff.fuzz.generate.choices import Choices
from iseldiff.fuzz.generate.conventions import any_frame_attribute
from iseldiff.fuzz.generate.options import GeneratorOptions
from iseldiff.fuzz.generate.programs import Definition, ProgramBuilder
from iseldiff.fuzz.generate.prototypes import Slot
from iseldiff.fuzz.generate.statements import is_aggregate
from iseldiff.model.ir.function import Function, Value
from iseldiff.model.ir.types import PTR

_TYPES = (
    *["native", "floating", "i128", "vector"] * 3,
    *("boolean", "wide-vector", "floating-vector", "short-floating", "long-floating", "mask", "odd", "odd-vector"),
)


def relay_function(choices: Choices, options: GeneratorOptions) -> Function:
    types = options.types or ("native", choices.pick(_TYPES), choices.pick(_TYPES))
    program = ProgramBuilder(choices, options._replace(types=types, operations=options.operations or ("add",)), _Relay)
    program.most_callees, program.tail_percent = choices.pick(((1, 0), (2, 90), (2, 90), (2, 30)))
    return program.build(0)


class _Relay(Definition):
    def write(self, count: int) -> None:
        """No statements."""

    def frame_attributes(self) -> tuple[str, ...]:
        """One at most, so that the rare ones meet each convention and each type."""
        own = any_frame_attribute(self.choices, self.options) if self.choices.chance(45) else ()
        return tuple(dict.fromkeys((*["nounwind"] * self.choices.chance(50), *own)))

    def argument(self, slot: Slot, tail: str) -> Value:
        """Its own arguments in another order must be moved without one overwriting another."""
        if slot.type == PTR or is_aggregate(slot.type):
            return super().argument(slot, tail)
        if (own := self.existing(slot.type)) and self.choices.chance(65):
            return self.choices.pick(own)
        return self.operand(slot.type, 0, 70)
