"""The registers and opcodes of x86-64."""

from iseldiff.model.selection.backend import Registers
from iseldiff.model.selection.opcodes import OpcodeTable


def _classes(bits: int, **members: str) -> dict[str, frozenset[str]]:
    return {name: frozenset(f"{group}{bits}" for group in groups.split()) for name, groups in members.items()}


# The groups: a to d, which have a high byte; si, di and bp; the stack pointer; r8 and up; the instruction pointer.
REGISTERS = Registers(
    arguments={
        32: ("$edi", "$esi", "$edx", "$ecx", "$r8d", "$r9d"),
        64: ("$rdi", "$rsi", "$rdx", "$rcx", "$r8", "$r9"),
    },
    results={8: "$al", 16: "$ax", 32: "$eax", 64: "$rax"},
    flags="$eflags",
    classes=_classes(8, gr8="abcd rex", gr8_norex="abcd")
    | _classes(16, gr16="abcd old sp rex", gr16_abcd="abcd")
    | _classes(
        32,
        gr32="abcd old sp rex",
        gr32_nosp="abcd old rex",
        gr32_norex="abcd old sp",
        gr32_norex_nosp="abcd old",
        gr32_abcd="abcd",
    )
    | _classes(
        64, gr64="abcd old sp rex ip", gr64_with_sub_8bit="abcd old sp rex", gr64_nosp="abcd old rex", gr64_abcd="abcd"
    ),
    class_of_width={8: "gr8", 16: "gr16", 32: "gr32", 64: "gr64"},
    class_of_argument={32: "gr32", 64: "gr64"},
    subregister_bits={"sub_8bit": 8, "sub_8bit_hi": 8, "sub_16bit": 16, "sub_32bit": 32},
    class_with_subregister={(64, "sub_8bit"): "gr64_with_sub_8bit"}
    | {(bits, "sub_8bit_hi"): f"gr{bits}_abcd" for bits in (16, 32, 64)},
)

OPCODES = OpcodeTable(
    r"""
MOV32r0                                 gr32 <- ; sets
MOV32ri64                               gr64 <- -
MOV(\d+)ri(?:32)?                       gr\1 <- -
MOV32rr                                 gr32 <- gr32
MOV(\d+)rm                              gr\1 <- {address}
MOV[ZS]X32rr8_NOREX                     gr32_norex <- gr8_norex
MOV[ZS]X(\d+)rr(\d+)                    gr\1 <- gr\2
MOV[ZS]X(\d+)rm\d+                      gr\1 <- {address}
LEA64_32r                               gr32 <- {address}
LEA64r                                  gr64 <- {address}

(?:{binary}|IMUL)(\d+)rr(?:_DB)?        gr\1 <- gr\1 gr\1 ; tied sets
(?:{binary})(\d+)ri(?:32)?(?:_DB)?      gr\1 <- gr\1 - ; tied sets
(?:{binary}|IMUL)(\d+)rm                gr\1 <- gr\1 {address} ; tied sets
IMUL(\d+)rri(?:32)?                     gr\1 <- gr\1 - ; sets
IMUL(\d+)rmi(?:32)?                     gr\1 <- {address} - ; sets
MUL8r                                   $al <- $al gr8 ; sets $al $ax
MUL8m                                   $al <- $al {address} ; sets $al $ax
(?:NEG|INC|DEC)(\d+)r                   gr\1 <- gr\1 ; tied sets
NOT(\d+)r                               gr\1 <- gr\1 ; tied
(?:{shift})(\d+)(?:ri|r1)               gr\1 <- gr\1 - ; tied sets
(?:{shift})(\d+)rCL                     gr\1 <- gr\1 $cl ; tied sets
BT[SRC](\d+)rr                          gr\1 <- gr\1 gr\1 ; tied sets

(?:CMP|TEST|BT)(\d+)r[ri]\d*            - <- gr\1 gr\1 ; sets
(?:CMP|TEST)(\d+)m[ri]\d*               - <- {address} gr\1 ; sets
SETCCr                                  gr8 <- -
CMOV(\d+)rr                             gr\1 <- gr\1 gr\1 - ; tied
CMOV(\d+)rm                             gr\1 <- gr\1 {address} - ; tied
""",
    address="gr64 - gr64_nosp - -",
    binary="ADD|SUB|AND|OR|XOR|ADC|SBB",
    shift="SHL|SHR|SAR|ROL|ROR",
)
