"""A differential fuzzer for LLVM's instruction selection. The API loads on first use, so commands start quickly."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from iseldiff.fuzz.api import Result, check, functions
    from iseldiff.fuzz.cases.case import Case
    from iseldiff.oracles.errors import InputError, MachineError

__all__ = ["Case", "InputError", "MachineError", "Result", "check", "functions"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'iseldiff' has no attribute '{name}'")
    return getattr(import_module("iseldiff.fuzz.api"), name)
