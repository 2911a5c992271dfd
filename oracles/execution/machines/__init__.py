"""One description for each target whose code is executed: how it is linked, and what runs it."""

from iseldiff.oracles.execution.machines.aarch64 import AARCH64
from iseldiff.oracles.execution.machines.x86_64 import X86_64

MACHINES = {machine.target: machine for machine in (X86_64, AARCH64)}
