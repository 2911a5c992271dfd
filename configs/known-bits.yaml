description: GlobalISel's known bits, held against the interpreter and compared with the model's. An llc adds sign bits.
time: 30s
generator: partly-known
instructions: [1, 5]
operations: [arithmetic, logic, shifts, casts, conditions, extremes, bit-counts, funnel-shifts, division, saturation,
             overflow, lanes, load, br, loop, freeze, arithmetic, logic, shifts, casts, select, load, br]
types: [native, native, native, native, native, odd, wide, vector, vector, odd-vector]
target: aarch64
selector: global
opt: 2
checks: [crash, known-bits]
