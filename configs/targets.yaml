description: SUBREG_TO_REG on BPF, MSP430, MIPS64, PowerPC64 and ARM. The code is compiled and not executed.
time: 30s
generator: extensions
instructions: [1, 4]
target: [bpf, msp430, mips64, ppc64, arm]
selector: dag
opt: 2
checks: [crash, targets]
