"""Where the runtime, the code and the stack lie while compiled code runs. The model says where the inputs do.

A call is one *frame* of bytes at the top of the stack. It begins with a *register file*, from which the trampoline
loads the registers and to which it stores them back. The frames of many inputs wait in a *queue*: the trampoline copies
each to the stack, makes the call, and puts what came of it back.

All regions but one lie above 4 GiB, with nothing mapped beside.
"""

CODE, CODE_SIZE = 0x2A11_0000_0000, 64 << 20
LOW_CODE = 0x6000_0000  # for code that holds addresses in 32 bits
STACK, STACK_SIZE = 0x2B22_0000_0000, 8 << 20
FRAME = STACK + STACK_SIZE - (64 << 10)  # the stack pointer at the call
QUEUE, QUEUE_SIZE = 0x2B99_0000_0000, 256 << 10

# The runtime's routines. A stub leads to the gate, which hands every call that leaves the module to Python.
# They are read-only, or a wild store of one function would be held against all that run after it.
RUNTIME_SIZE = 0x5000
RUNTIME = CODE - 0x10000
TRAMPOLINE, GATE, TLS_RESOLVER, ON_SIGILL, SET_VSCALE = (RUNTIME + 0x1000 * index for index in range(5))
STUB_SIZE = 32

# The runtime's data.
CONTROL = RUNTIME - 0x10000
ENTRY, THREAD_POINTER, VECTOR_BITS, STOP, CALLBACK, HOST_STACK, HOST_THREAD_POINTER = range(CONTROL, CONTROL + 56, 8)
VSCALE = CONTROL + 56  # 0 while SVE is off
CURRENT_FRAME, QUEUE_END, FRAME_SIZE = range(CONTROL + 64, CONTROL + 88, 8)
GATE_FILE = CONTROL + 0x100  # the registers at a call that leaves the module
THUNK_DATA = CONTROL + 0x1000  # its arguments and results, if it goes through a thunk

# Offsets in a register file. Results take the places of the first arguments.
INTEGERS, INDIRECT, VECTOR_COUNT, JUNK, STUB, STACK_POINTER, CALLEE_SAVED, VECTORS = 0, 64, 72, 80, 96, 104, 112, 272
X87_COUNT = VECTORS + 8 * 16  # how many results the gate puts on the x87 stack; the unit's state follows
X87 = X87_COUNT + 32
FILE_SIZE = X87 + 80

# Below the stack pointer lies junk, and below that the register file. Above the stack arguments lies more junk, which
# stands for the caller's own frame.
BELOW = FILE_SIZE + 256
CALLERS_FRAME = 128
FRAME_GRANULE = 64  # a frame's size is a multiple of the bytes that the trampoline copies at once
DATA = CALLERS_FRAME  # from FRAME: the arguments and results of a function that has a caller of its own
