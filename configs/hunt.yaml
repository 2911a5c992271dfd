description: All the IR under all selectors, guided by coverage. This is the one that finds bugs.
time: 10m
instructions: [1, 12]
guided: true
proof_share: 0.05
checks: [crash, verifier, execution, accesses, zext]

# Each batch draws one entry from each list, so an entry that repeats weighs more.
sample: true
generator:
  wide: 6
  idioms: 16
  singles: 11
  relays: 4
  optimized: 5
  loops: 3
  jumps: 2
  odd-idioms: 3
  programs: 3
  intrinsics: 4
  sve: 2
  # These are only compiled.
  unrun-intrinsics: 2
  systems: 1
  system-programs: 2
selector:
  # GlobalISel declines most IR here, or hangs on it.
  x86_64: [dag, dag, dag, dag, dag, dag, dag, dag, dag, dag, dag, dag, dag, fast, fast, fast, global]
  aarch64: [dag, dag, dag, dag, dag, global, global, global, global, fast]
opt: [2, 2, 2, 3, 1, 0]
cpu:
  x86_64: ["", "", any]
  aarch64: ["", "", any]
features:
  x86_64:
    - ""
    - ""
    - +sse4.2,+popcnt
    - +ssse3,+sse4a
    - +avx
    - +avx2,+bmi,+bmi2,+lzcnt,+movbe
    - +avx2,+bmi,+bmi2,+lzcnt,+movbe,+cx16,+fma,+f16c
    - +avx2,+fma,+f16c,+fast-hops,+fast-variable-perlane-shuffle,+fast-variable-crosslane-shuffle,+fast-gather
    - +avx,+slow-unaligned-mem-32,+slow-pmulld,+slow-shld,+slow-incdec,+slow-3ops-lea,+idivq-to-divl
    - +avx512f
    - +avx512f,+avx512vl,+avx512bw,+avx512dq,+avx512cd
    - +avx512vl,+avx512dq,+avx512vbmi,+avx512vbmi2,+avx512vpopcntdq,+avx512bitalg,+gfni
    - +avx512vl,+avx512dq,+avx512fp16,+avx512bf16,+avx512vnni,+avx512ifma
    - +xop,+tbm
  aarch64:
    - ""
    - ""
    - ""
    - ""
    - +lse,+rcpc,+rdm,+dotprod,+fullfp16,+fp16fml,+complxnum
    - +sve2,+i8mm,+bf16,+complxnum
    - +strict-align
    - +lse,+dotprod
    - +lse,+fullfp16,+rcpc,+sha3
    - +outline-atomics,+aggressive-fma,+slow-misaligned-128store,+predictable-select-expensive
    - +cssc
    - +sve
