description: The comments on x86 shuffles, predicted and run on the host CPU, and AArch64's table lookups.
time: 30s
generator: shuffles
instructions: [1, 2]  # shufflevectors in a function
checks: [crash, execution, shuffles]

sample: true
features:
  x86_64: ["", +ssse3, +sse4.1, +sse4a, +avx, +avx2, +avx2, +avx512f, "+avx512vl,+avx512bw,+avx512dq"]
