description: The core subset under SelectionDAG at -O2, which is what the model predicts.
time: 30s
generator: core
instructions: [1, 8]
target: [x86_64, aarch64]
selector: dag
opt: 2
checks: [crash, verifier, execution, zext, model]
