"""Which target a triple names, and whether it has our ABI."""

from __future__ import annotations

import re

from iseldiff.model.targets import TARGETS
from iseldiff.oracles.configuration import Configuration

_ARCHITECTURES = {target.triple.partition("-")[0]: name for name, target in TARGETS.items()}
_ARCHITECTURES |= {"amd64": "x86_64", "x86_64h": "x86_64", "arm64": "aarch64", "bpf": "bpf"}
# Our targets of these names are other machines than LLVM's architectures of the same names.
_NAMESAKES = {"arm": "arm32", "ppc64": "powerpc64", "mips64": "mips64eb"}
_WHOLE_TRIPLES = {"amdgcn": "amdgcn-amd-amdhsa"}  # without a system it has no plain pointers
_TRIPLE = re.compile(r"([a-z][a-z0-9_.]{0,30})((?:-[a-z0-9_.]{0,40}){0,5})")
_NARROW_POINTERS = re.compile(r"x32|ilp32|abin32")
# Linux, or no system at all: both give ELF objects and the C convention that our calls follow.
_LIKE_LINUX = re.compile(r"|unknown|none|pc|linux|gnu|musl|elf|eabi|redhat|suse|conda|alpine|gnuabi64|gnueabihf")


def configuration_of(triple: str) -> Configuration | None:
    """None for what is no triple. Only a build can tell whether it has the target."""
    if not (parts := _TRIPLE.fullmatch(triple.lower())):
        return None
    architecture, system = parts[1], parts[2].split("-")
    if architecture not in _ARCHITECTURES:
        return Configuration(_NAMESAKES.get(architecture, architecture), other_triple=triple)
    is_ours = all(map(_LIKE_LINUX.fullmatch, system)) and not _NARROW_POINTERS.search(triple)
    return Configuration(_ARCHITECTURES[architecture], other_triple="" if is_ours else triple)


def configuration_named(name: str) -> Configuration:
    """From what `--target` takes: one of our targets, an architecture or a triple. Raises `ValueError`."""
    if not (found := Configuration(name) if name in TARGETS else configuration_of(_WHOLE_TRIPLES.get(name, name))):
        raise ValueError(f"{name!r} is no target and no triple")
    return found
