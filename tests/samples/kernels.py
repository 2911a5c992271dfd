"""Writes the IR of some Numba kernels into the folder given. It runs under any Python that has Numba."""

import math
import sys
from pathlib import Path

import numba

KERNELS = []


def kernel(signature):
    return lambda function: KERNELS.append(numba.njit(signature)(function))


@kernel("i8(i8, i8, i8)")
def clamp(x, low, high):
    return min(max(x, low), high)


@kernel("f8(f8, f8)")
def hypotenuse(a, b):
    return math.sqrt(a * a + b * b)


@kernel("i8(i8, i8)")
def floor_divide(a, b):
    return a // b


@kernel("i8(i8)")
def collatz_steps(n):
    steps = 0
    while n > 1:
        n = 3 * n + 1 if n & 1 else n >> 1
        steps += 1
    return steps


@kernel("i8(i4[::1])")
def total(values):
    result = 0
    for value in values:
        result += value
    return result


@kernel("f8(f8[:], f8[:])")
def dot(a, b):
    result = 0.0
    for i in range(a.size):
        result += a[i] * b[i]
    return result


@kernel("void(f4, f4[::1], f4[::1])")
def axpy(a, x, y):
    for i in range(x.size):
        y[i] += a * x[i]


@kernel("f8(f8[::1])")
def largest_magnitude(values):
    best = 0.0
    for value in values:
        best = max(best, abs(value))
    return best


@kernel("void(u1[::1], i8[::1])")
def histogram(data, counts):
    for byte in data:
        counts[byte & 15] += 1


@kernel("f8(f8[:, ::1])")
def trace(matrix):
    result = 0.0
    for i in range(min(matrix.shape)):
        result += matrix[i, i]
    return result


@kernel("f8(f8)")
def logistic(x):
    return 1 / (1 + math.exp(-x))


@kernel("i8[::1](i8[::1])")
def doubled(values):
    return values * 2


if __name__ == "__main__":
    for each in KERNELS:
        Path(sys.argv[1], f"{each.__name__}.ll").write_text(each.inspect_llvm(each.signatures[0]))
