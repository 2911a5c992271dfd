"""What can be told about the bits of a value without running anything."""

from iseldiff.model.known_bits.value import KnownBits

__all__ = ["KnownBits"]
