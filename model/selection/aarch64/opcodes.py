"""The registers and opcodes of AArch64."""

from iseldiff.model.selection.backend import Registers
from iseldiff.model.selection.opcodes import OpcodeTable

# Register 31 is the zero register to some operands and the stack pointer to others.
_GROUPS = {"": ("general", "zero"), "sp": ("general", "sp"), "common": ("general",), "all": ("general", "zero", "sp")}

REGISTERS = Registers(
    arguments={32: [f"$w{index}" for index in range(8)], 64: [f"$x{index}" for index in range(8)]},
    results={32: "$w0", 64: "$x0"},
    flags="$nzcv",
    classes={
        f"gpr{bits}{suffix}": frozenset(f"{group}{bits}" for group in groups)
        for bits in (32, 64)
        for suffix, groups in _GROUPS.items()
    },
    class_of_width={32: "gpr32all", 64: "gpr64all"},
    class_of_argument={32: "gpr32", 64: "gpr64"},
    subregister_bits={"sub_32": 32},
    class_with_subregister={},
)

OPCODES = OpcodeTable(r"""
MOVi(\d+)imm                            gpr\1 <- -
LDU?R(?:BB|HH|W|SBW|SHW)u?i             gpr32 <- gpr64sp -
LDU?R(?:X|SBX|SHX|SW)u?i                gpr64 <- gpr64sp -
LDR(?:BB|HH|W|SBW|SHW)roX               gpr32 <- gpr64sp gpr64 - -
LDR(?:X|SBX|SHX|SW)roX                  gpr64 <- gpr64sp gpr64 - -

ADD([WX])ri                             gpr\1sp <- gpr\1sp - -
(?:ADD|SUB)S([WX])ri                    gpr\1 <- gpr\1sp - - ; sets
ADD([WX])rx                             gpr\1sp <- gpr\1sp gpr32 -
(?:ADD|SUB)S([WX])rx                    gpr\1 <- gpr\1sp gpr32 - ; sets
(?:AND|ORR|EOR)([WX])ri                 gpr\1sp <- gpr\1 -
ANDS([WX])ri                            gpr\1 <- gpr\1 - ; sets
(?:ADD|SUB|AND|ORR|EOR|BIC|ORN|EON)([WX])r[rs]  gpr\1 <- gpr\1 gpr\1 -
(?:ADD|SUB|AND|BIC)S([WX])r[rs]         gpr\1 <- gpr\1 gpr\1 - ; sets
SBC([WX])r                              gpr\1 <- gpr\1 gpr\1
M(?:ADD|SUB)([WX])rrr                   gpr\1 <- gpr\1 gpr\1 gpr\1
[SU]M(?:ADD|SUB)Lrrr                    gpr64 <- gpr32 gpr32 gpr64

(?:LSL|LSR|ASR|ROR)V([WX])r             gpr\1 <- gpr\1 gpr\1
[SU]BFM([WX])ri                         gpr\1 <- gpr\1 - -
BFM([WX])ri                             gpr\1 <- gpr\1 gpr\1 - - ; tied
EXTR([WX])rri                           gpr\1 <- gpr\1 gpr\1 -
CS(?:EL|INC|INV|NEG)([WX])r             gpr\1 <- gpr\1 gpr\1 -
""")
