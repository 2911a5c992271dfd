"""The intrinsics of x86-64 and AArch64, with no meaning written for any: each means what it does when alone."""
