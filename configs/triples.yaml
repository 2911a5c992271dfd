description: Crashes and verifier errors on the build's other targets and systems. The code is compiled and not executed.
time: 10m
generator: wide
instructions: [1, 12]
checks: [crash, verifier]
sample: true
opt: [2, 2, 2, 3, 1, 0]
target:
  - riscv64
  - riscv32
  - i686-linux-gnu
  - armv7-linux-gnueabihf
  - thumbv8.1m.main-none-eabihf
  - ppc64
  - powerpc-linux-gnu
  - s390x
  - loongarch64
  - wasm32
  - x86_64-apple-macosx
  - arm64-apple-macosx
  - x86_64-pc-windows-msvc
  - aarch64-pc-windows-msvc
features:
  x86_64: ["", +avx2]
  riscv64: ["+m,+a,+f,+d", "+m,+f,+d,+zba,+zbb,+zbs,+zicond", +v, "+m,+v,+zvbb"]
  riscv32: ["", "+m,+f,+d,+zbb", +v]
  i686: ["", +sse2, +avx2]
  armv7: ["", +neon]
  thumbv8.1m.main: ["", +mve.fp]
  s390x: ["", +vector-enhancements-2]
  loongarch64: ["", +lsx, +lasx]
  wasm32: ["", +simd128]
