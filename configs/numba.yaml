description: All the IR, compiled as Numba's JIT does it, for this machine's CPU at -O3.
time: 5m
generator: wide
instructions: [1, 12]
guided: true
checks: [crash, verifier, execution, zext]

selector: dag
opt: 3
cpu: native  # which also leaves out the other target
code_model: large  # what llvmlite's jitdefault comes to
reloc: static
