"""Writes the IR of some Numba kernels into the folder given. It runs under any Python that has Numba."""

import math
import sys
from pathlib import Path

import numba
import numpy as np
from numba.tests import usecases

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


@kernel("f8[::1](f8[::1])")
def softmax(values):
    weights = np.exp(values - values.max())
    return weights / weights.sum()


@kernel("f8[:, ::1](f8[:, ::1], f8[:, ::1])")
def product(a, b):
    result = np.zeros((a.shape[0], b.shape[1]))
    for i, j in np.ndindex(result.shape):
        for k in range(a.shape[1]):
            result[i, j] += a[i, k] * b[k, j]
    return result


@kernel("f8(f8, f8, f8, f8)")
def great_circle(a, b, c, d):
    return 2 * math.asin(math.sqrt(math.sin((c - a) / 2) ** 2 + math.cos(a) * math.cos(c) * math.sin((d - b) / 2) ** 2))


@kernel("f4[::1](f4[::1], f4)")
def gelu(values, power):
    result = np.empty_like(values)
    for i, x in enumerate(values):
        result[i] = x * math.tanh(math.log1p(abs(x) ** power)) + math.erf(x)
    return result


@kernel("i8[::1](i8[::1])")
def running_total(values):
    return np.cumsum(values[values > 0])


# Numba's own examples
for name, signature in {
    "sum1d": "i8(i8, i8)",
    "sum2d": "i8(i8, i8)",
    "while_count": "i8(i8, i8)",
    "copy_arrays": "void(f8[:], f8[:])",
    "copy_arrays2d": "void(i4[:, :], i4[:, :])",
    "andor": "b1(i4, i4)",
    "blackscholes_cnd": "f8(f8)",
}.items():
    kernel(signature)(getattr(usecases, name))


if __name__ == "__main__":
    for each in KERNELS:
        Path(sys.argv[1], f"{each.__name__}.ll").write_text(each.inspect_llvm(each.signatures[0]))
