"""Where things lie while compiled code runs. The addresses are fixed, so that a witness can name them.

A call is one *frame* of bytes at the top of the stack: the trampoline loads the registers from it, calls, and stores
the result registers back. Every region lies above 4 GiB, with nothing mapped beside it.
"""

from iseldiff.model.abi import STACK_SLOTS
from iseldiff.model.memory import BUFFER_SIZE

CODE, CODE_SIZE = 0x2A11_0000_0000, 64 << 20
RUNTIME, RUNTIME_SIZE = CODE - 0x10000, 0x10000  # the trampoline, and the stubs of library calls
STACK, STACK_SIZE = 0x2B22_0000_0000, 2 << 20
FRAME = STACK + STACK_SIZE // 2

# Far apart and irregular, so that no wild offset leads from one into another.
BUFFERS = tuple(0x2C5C_8E91_3000 + index * 0x13_0795_7000 for index in range(16))

# Offsets from FRAME. The frame begins below it, to fill the callee's stack with junk.
BELOW = 256
INTEGERS = 8 * STACK_SLOTS  # eight arguments, and then the junk for every other register
JUNK = INTEGERS + 64
VECTORS = JUNK + 16
DATA = VECTORS + 8 * 16  # the arguments and results of a function that is called through a caller of its own

# Words that are not part of the frame, at offsets from FRAME.
CONTROL = 0x40000
ENTRY, HOST_STACK, GUEST_STACK, CALLBACK = (CONTROL + 8 * index for index in range(4))
LIBRARY_FRAME = CONTROL + 0x400  # the registers of a library call, laid out as a frame

STUB_SIZE = 16
STUBS = RUNTIME + 0x1000

REGIONS = [(RUNTIME, RUNTIME_SIZE + CODE_SIZE), (STACK, STACK_SIZE), *((start, BUFFER_SIZE) for start in BUFFERS)]
