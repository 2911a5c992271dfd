"""Core functions in which each instruction feeds the next. Shares nothing with the fuzzer's own generator."""

from __future__ import annotations

from random import Random

WIDTHS = (8, 16, 32, 64)
ARITHMETIC = ("add", "sub", "mul", "and", "or", "xor")
SHIFTS = ("shl", "lshr", "ashr")
PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")


def chain_functions(seed: int, count: int, shortest: int, longest: int) -> list[str]:
    random = Random(seed)
    return [Chain(random).function(f"f{index}", random.randint(shortest, longest)) for index in range(count)]


class Chain:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.parameters: list[str] = []  # their types
        self.values: list[tuple[str, int]] = []
        self.lines: list[str] = []
        self.remaining = 0
        # Each function has a style of its own, so that the sample does not rest on one set of proportions.
        self.constant_share = random.choice((0.25, 0.5, 0.5, 0.75))
        self.constant_kinds = random.choice((range(8), range(8), (0, 1), (0, 1, 2, 4, 5), (0, 4, 5), (2, 3, 6, 7)))
        self.reuse_share = random.choice((0.1, 0.35, 0.35, 0.7))
        self.step_weights = random.choice(((8, 4, 5, 3), (8, 4, 5, 3), (6, 3, 3, 2), (4, 4, 8, 2), (4, 2, 4, 4)))
        self.has_flags = random.random() < 0.1
        self.has_attributes = random.random() < 0.1

    def function(self, name: str, length: int) -> str:
        self.remaining = length
        bits = self.random.choice((8, 16, 32, 32, 64, 64))
        value = self.load(bits) if self.random.random() < 0.2 else self.parameter(bits)
        while self.remaining:
            step = self.random.choices((self.arithmetic, self.shift, self.convert, self.compare), self.step_weights)[0]
            value, bits = step(value, bits)
        while len(self.parameters) < 6 and self.random.random() < 0.2:
            self.parameters.append(f"i{self.random.choice(WIDTHS)}")
        signature = ", ".join(f"{self.passed(type_)} %a{index}" for index, type_ in enumerate(self.parameters))
        body = "".join(f"  {line}\n" for line in [*self.lines, f"ret i{bits} {value}"])
        return f"define i{bits} @{name}({signature}) {{\n{body}}}\n"

    def passed(self, type_: str) -> str:
        is_extended = self.has_attributes and type_ in ("i8", "i16")
        return f"{type_} {self.random.choice(('zeroext', 'signext'))}" if is_extended else type_

    def flagged(self, op: str) -> str:
        may_wrap = self.has_flags and op in ("add", "sub", "mul", "shl")
        return op + self.random.choice(("", " nsw", " nuw", " nuw nsw")) if may_wrap else op

    def arithmetic(self, value: str, bits: int) -> tuple[str, int]:
        left, right = self.either_order(value, self.operand(bits))
        return self.instruction(f"{self.flagged(self.random.choice(ARITHMETIC))} i{bits} {left}, {right}", bits), bits

    def shift(self, value: str, bits: int) -> tuple[str, int]:
        kind = self.random.random()
        if kind < 0.55:
            amount = str(self.random.choice((1, 2, 3, bits // 2, bits - 1, *self.random.choices(range(1, bits), k=5))))
        elif kind < 0.65:
            value, amount = self.operand(bits), value
        elif kind < 0.8 or self.remaining < 2:
            amount = self.variable(bits)
        elif kind < 0.92:
            amount = self.instruction(f"and i{bits} {self.variable(bits)}, {bits - 1}", bits)
        else:
            other = self.random.choice([width for width in WIDTHS if width != bits])
            amount = self.resize(self.variable(other), other, bits) if self.can_supply(other) else self.variable(bits)
        return self.instruction(f"{self.flagged(self.random.choice(SHIFTS))} i{bits} {value}, {amount}", bits), bits

    def convert(self, value: str, bits: int) -> tuple[str, int]:
        new_bits = self.random.choice([width for width in (*WIDTHS, 32, 64) if width != bits])
        return self.resize(value, bits, new_bits), new_bits

    def compare(self, value: str, bits: int) -> tuple[str, int]:
        kind = self.random.random()
        if kind < 0.25:  # the chain runs through an arm of the select, and perhaps not through its condition
            compared = self.random.choice([width for width in WIDTHS if self.can_supply(width)])
            condition = self.condition(self.variable(compared), compared)
            arms = self.either_order(value, self.operand(bits), 0.5)
        else:
            condition = self.condition(value, bits)
            if kind < 0.55:
                bits = self.random.choice(WIDTHS)
                return self.instruction(f"{self.random.choice(('zext', 'sext'))} i1 {condition} to i{bits}", bits), bits
            if kind < 0.7:
                bits = self.random.choice(WIDTHS)
            arms = self.operand(bits), self.operand(bits)
        return self.instruction(f"select i1 {condition}, i{bits} {arms[0]}, i{bits} {arms[1]}", bits), bits

    def condition(self, value: str, bits: int) -> str:
        left, right = self.either_order(value, self.operand(bits), 0.15)
        return self.line(f"icmp {self.random.choice(PREDICATES)} i{bits} {left}, {right}")

    def load(self, bits: int) -> str:
        size, draw = bits // 8, self.random.randint
        pointers = [f"%a{index}" for index, type_ in enumerate(self.parameters) if type_ == "ptr"]
        if not pointers or (len(self.parameters) < 6 and self.random.random() < 0.4):
            self.parameters.append("ptr")
            pointers = [f"%a{len(self.parameters) - 1}"]
        address = self.random.choice(pointers)
        offset = self.random.choice(
            (0, 0, size * draw(1, 16), size * draw(1, 16), draw(1, 300), -draw(1, 300), size * draw(250, 5000))
            if self.random.random() < 0.9
            else (draw(-(1 << 16), 1 << 16), draw(-(1 << 25), 1 << 25), draw(-(1 << 34), 1 << 34))
        )
        if offset:
            address = self.line(f"getelementptr i8, ptr {address}, i64 {offset}")
        align = self.random.choice((size, size, 1)) if offset % size == 0 else 1
        return self.instruction(f"load i{bits}, ptr {address}, align {align}", bits)

    def operand(self, bits: int) -> str:
        kind = self.random.random()
        if kind < 0.08 and self.remaining > 1 and len(self.parameters) < 6:
            return self.load(bits)
        return self.constant(bits) if kind < self.constant_share or not self.can_supply(bits) else self.variable(bits)

    def can_supply(self, bits: int) -> bool:
        return len(self.parameters) < 6 or any(width == bits for _, width in self.values)

    def variable(self, bits: int) -> str:
        earlier = [name for name, width in self.values if width == bits]
        if earlier and (len(self.parameters) == 6 or self.random.random() < self.reuse_share):
            return self.random.choice(earlier)
        return self.parameter(bits)

    def parameter(self, bits: int) -> str:
        self.values.append((f"%a{len(self.parameters)}", bits))
        self.parameters.append(f"i{bits}")
        return self.values[-1][0]

    def constant(self, bits: int) -> str:
        draw = self.random.randint
        power = 1 << draw(0, bits - 1)
        kinds = (
            self.random.choice((0, 1, -1, 2)),
            draw(1, 16),
            draw(-128, 255),
            draw(0, 5000),
            self.random.choice((power, power - 1, power + 1, -power, ~power)),
            self.random.choice((0x7F, 0x80, 0xFF, 0xFF00, 0x7FFF, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF)),
            self.random.getrandbits(draw(1, bits)),
            self.random.getrandbits(bits),
        )
        number = kinds[self.random.choice(self.constant_kinds)]
        half = 1 << (bits - 1)
        return str((number + half) % (2 * half) - half)

    def resize(self, value: str, bits: int, new_bits: int) -> str:
        op = "trunc" if new_bits < bits else self.random.choice(("zext", "sext"))
        return self.instruction(f"{op} i{bits} {value} to i{new_bits}", new_bits)

    def either_order(self, value: str, other: str, swapped: float = 0.25) -> tuple[str, str]:
        return (other, value) if self.random.random() < swapped else (value, other)

    def instruction(self, text: str, bits: int) -> str:
        """A line that counts towards the length of the function."""
        self.remaining -= 1
        self.values.append((self.line(text), bits))
        return self.values[-1][0]

    def line(self, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name
