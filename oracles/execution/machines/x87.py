"""The x87 unit at a call or a return: its stack holds the results and nothing else, and its control word is as ever."""

from __future__ import annotations

import struct

from iseldiff.oracles.execution import address_space as at

_DEFAULT_CONTROL, _EMPTY = 0x37F, 3
ENVIRONMENT = struct.Struct("<HxxHxxH")  # control, status, and a tag for each register
STATE = at.X87 - 28  # `fnsave` puts the registers after so many bytes, ten bytes apart

# Into the register file at r11. This also resets the unit, so nothing in it outlasts a call.
SAVE = [f"fnsave {STATE}(%r11)", f"movups {at.X87 + 10}(%r11), %xmm2; movups %xmm2, {at.X87 + 16}(%r11)"]
# The results of a call to the gate.
LOAD = [f"cmpb ${count}, {at.X87_COUNT}(%r11); jb 1f; fldt {at.X87 + 16 * (count - 1)}(%r11); 1:" for count in (2, 1)]


def fault(environment: bytes | memoryview, results: int, when: str) -> tuple[str, str] | None:
    """What should have been and what was, if the bytes from `STATE` on break the psABI."""
    control, status, tags = ENVIRONMENT.unpack_from(environment)
    if control != _DEFAULT_CONTROL:
        return f"the x87 control word to be preserved {when}", f"it changed to {control:#x}"
    if tags == 0xFFFF and not results:
        return None
    used = [depth for depth in range(8) if tags >> 2 * ((status >> 11) + depth & 7) & 3 != _EMPTY]
    if used == list(range(results)) or (len(used) == 8 and not results):  # MMX code leaves all eight in use
        return None
    expected, found = (" and ".join(f"st({each})" for each in own) or "nothing" for own in (range(results), used))
    return f"{expected} on the x87 stack {when}", found
