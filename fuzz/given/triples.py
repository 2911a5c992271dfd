"""Which of our targets a triple names, and whether it has our ABI."""

from __future__ import annotations

import re

from iseldiff.model.targets import TARGETS
from iseldiff.oracles.configuration import Configuration

_ARCHITECTURES = {target.triple.partition("-")[0]: name for name, target in TARGETS.items()}
_ARCHITECTURES |= {"amd64": "x86_64", "x86_64h": "x86_64", "arm64": "aarch64", "bpf": "bpf"}
_NARROW_POINTERS = re.compile(r"x32|ilp32|abin32")
# Linux, or no system at all: both give ELF objects and the C convention that our calls follow.
_LIKE_LINUX = re.compile(r"|unknown|none|pc|linux|gnu|musl|elf|eabi|redhat|suse|conda|alpine|gnuabi64|gnueabihf")


def configuration_of(triple: str) -> Configuration | None:
    """None for a target that iseldiff does not know."""
    architecture, *system = triple.lower().split("-")
    if architecture not in _ARCHITECTURES or _NARROW_POINTERS.search(triple) or not re.fullmatch(r"[\w.-]+", triple):
        return None
    return Configuration(
        _ARCHITECTURES[architecture], other_triple="" if all(map(_LIKE_LINUX.fullmatch, system)) else triple
    )
