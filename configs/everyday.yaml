description: Everyday code under SelectionDAG at -O2, against the model. It has branches, calls, floats and vectors.
time: 30s
generator: everyday
instructions: [1, 12]
target: [x86_64, aarch64]
selector: dag
opt: 2
checks: [crash, verifier, execution, zext, model]
