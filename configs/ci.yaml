description: A few seconds of the core subset, the same functions every time.
extends: core
cases: 2000
seed: 1
