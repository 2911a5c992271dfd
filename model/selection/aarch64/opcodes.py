"""The registers and opcodes of AArch64."""

from iseldiff.model.selection.dag.types import ValueType
from iseldiff.model.selection.emit.opcodes import OpcodeTable, RegisterInfo

SIZE = {32: "W", 64: "X"}
ZERO = {32: "$wzr", 64: "$xzr"}
FLOAT_SIZE = {8: "B", 16: "H", 32: "S", 64: "D", 128: "Q"}
SUBREGISTERS = {8: "bsub", 16: "hsub", 32: "ssub", 64: "dsub"}
# The carry flag is set by an addition that carries, and by a subtraction that does not borrow.
CODES = {"eq": 0, "ne": 1, "uge": 2, "carry": 2, "ult": 3, "no_carry": 3, "minus": 4, "plus": 5, "overflow": 6}
CODES |= {"no_overflow": 7, "ugt": 8, "ule": 9, "sge": 10, "slt": 11, "sgt": 12, "sle": 13}


def shape(type_: ValueType, letter: str = "i") -> str:
    """How an opcode names a vector type."""
    return f"v{type_.lanes}{letter}{type_.lane.bits}"


# Register 31 is the zero register to some operands and the stack pointer to others.
_GROUPS = {
    "": "scratch saved zero",
    "sp": "scratch saved sp",
    "common": "scratch saved",
    "all": "scratch saved zero sp",
}

REGISTERS = RegisterInfo(
    flags="$nzcv",
    flags_class="gpr64",
    classes={
        f"gpr{bits}{suffix}": frozenset(f"{group}{bits}" for group in groups.split())
        for bits in (32, 64)
        for suffix, groups in _GROUPS.items()
    }
    | {"tcgpr64": frozenset(["scratch64", "zero64"]), "gpr64common_and_tcgpr64": frozenset(["scratch64"])}
    | {name: frozenset([name]) for name in ("fpr8", "fpr16", "fpr32", "fpr64", "fpr128", "qq")},
    integer_classes={32: "gpr32all", 64: "gpr64all"},
    other_classes={bits: f"fpr{bits}" for bits in FLOAT_SIZE},
    argument_classes={"gpr32all": "gpr32", "gpr64all": "gpr64"},
    subregister_classes={"sub_32": "gpr32all", "bsub": "fpr8", "hsub": "fpr16", "ssub": "fpr32", "dsub": "fpr64"},
    superregister_classes={"sub_32": "gpr64all", **dict.fromkeys(("bsub", "hsub", "ssub", "dsub"), "fpr128")},
    class_with_subregister={},
)

OPCODES = OpcodeTable(
    r"""
MOVi(\d+)imm                            gpr\1 <- -
MOVaddr(?:JT)?|ADRP|LOADgot             gpr64common <- - -

LDU?R({kind})u?i                        of\1 <- gpr64sp -
LDR({kind})ro([WX])                     of\1 <- gpr64sp gpr\2 - -
LDR({kind})(?:pre|post)                 gpr64sp,of\1 <- gpr64sp - ; tied
STU?R({kind})u?i                        - <- of\1 gpr64sp -
STR({kind})ro([WX])                     - <- of\1 gpr64sp gpr\2 - -
STR({kind})(?:pre|post)                 gpr64sp <- of\1 gpr64sp -
LDA?X?R([BHWX])                         in\1 <- gpr64sp
STLR([BHWX])                            - <- in\1 gpr64sp
STL?XR([BHWX])                          gpr32 <- in\1 gpr64sp ; early
DMB|CLREX                               - <-

ADD([WX])ri                             gpr\1sp <- gpr\1sp - -
(?:ADD|SUB)S([WX])ri                    gpr\1 <- gpr\1sp - - ; sets
ADD([WX])rx                             gpr\1sp <- gpr\1sp gpr32 -
(?:ADD|SUB)S([WX])rx                    gpr\1 <- gpr\1sp gpr32 - ; sets
(?:AND|ORR|EOR)([WX])ri                 gpr\1sp <- gpr\1 -
ANDS([WX])ri                            gpr\1 <- gpr\1 - ; sets
(?:ADD|SUB|AND|ORR|EOR|BIC|ORN|EON)([WX])r[rs]  gpr\1 <- gpr\1 gpr\1 -
(?:ADD|SUB|AND|BIC)S([WX])r[rs]         gpr\1 <- gpr\1 gpr\1 - ; sets
(?:ADC|SBC|[SU]DIV)([WX])r              gpr\1 <- gpr\1 gpr\1
(?:ADC|SBC)S([WX])r                     gpr\1 <- gpr\1 gpr\1 ; sets
CCM[PN]([WX])[ri]                       - <- gpr\1 gpr\1 - - ; sets
[SU]MULHrr                              gpr64 <- gpr64 gpr64
(?:CLZ|RBIT|REV|REV16)([WX])r           gpr\1 <- gpr\1
M(?:ADD|SUB)([WX])rrr                   gpr\1 <- gpr\1 gpr\1 gpr\1
[SU]M(?:ADD|SUB)Lrrr                    gpr64 <- gpr32 gpr32 gpr64

(?:LSL|LSR|ASR|ROR)V([WX])r             gpr\1 <- gpr\1 gpr\1
[SU]BFM([WX])ri                         gpr\1 <- gpr\1 - -
BFM([WX])ri                             gpr\1 <- gpr\1 gpr\1 - - ; tied
EXTR([WX])rri                           gpr\1 <- gpr\1 gpr\1 -
CS(?:EL|INC|INV|NEG)([WX])r             gpr\1 <- gpr\1 gpr\1 -

B|Bcc|RET_\w+|LIFETIME_\w+|JUMP_\w+      - <-
[CT]BN?Z([WX])                          - <- gpr\1
JumpTableDest32                         gpr64,gpr64sp <- gpr64 gpr64
BR                                      - <- gpr64
ADJCALLSTACK\w+                         - <- ; $sp <$sp
BLR?                                    - <- gpr64 ; call $lr $sp <$sp then:ADJCALLSTACKUP
TCRETURN[dr]i                           - <- tcgpr64 ; <$sp
PRFU?Mu?i                               - <- - gpr64sp
PRFMro([WX])                            - <- - gpr64sp gpr\1

FMOV([SD])[0i]                          fpr\1 <- -
FMOVWSr                                 fpr32 <- gpr32
F(?:MOV|NEG|ABS)([SD])r                 fpr\1 <- fpr\1
F(?:SQRT|RINT.)([SD])r                  fpr\1 <- fpr\1 ; <$fpcr
F(?:{float}|NMUL)([SD])rr               fpr\1 <- fpr\1 fpr\1 ; <$fpcr
FN?M(?:ADD|SUB)([SD])rrr                fpr\1 <- fpr\1 fpr\1 fpr\1 ; <$fpcr
(?:FABD|[SU]CVTFv1i|FCVTZ.v1i)(\d+)     fpr\1 <- fpr\1 fpr\1 ; <$fpcr
FCMP([SD])r[ri]                         - <- fpr\1 fpr\1 ; sets <$fpcr
FCCMP([SD])rr                           - <- fpr\1 fpr\1 - - ; sets
FCSEL([SD])rrr                          fpr\1 <- fpr\1 fpr\1 -
FCVT([SD])([SD])r                       fpr\1 <- fpr\2 ; <$fpcr
[SU]CVTF[US]([WX])([SD])ri              fpr\2 <- gpr\1 - ; <$fpcr
FCVT.[SU][US]([WX])([SD])ri?            gpr\1 <- fpr\2 - ; <$fpcr
FCVTLv2i32                              fpr128 <- fpr64 ; <$fpcr
FCVTNv2i32                              fpr64 <- fpr128 ; <$fpcr

MOVID|M..Iv(?:8b|2s)_\w+                fpr64 <- - -
M..Iv(?:16b|4s|2d)_\w+                  fpr128 <- - -
(?:MOVI|MVNI|FMOV){shape}(?:_ns)?       as\1 <- - -
(?:ORR|BIC)v(2i32|4i32|4i16|8i16)       as\1 <- as\1 - - ; tied
[SU]SRA{shape}_shift                    as\1 <- as\1 as\1 - ; tied
FMLA{shape}                             as\1 <- as\1 as\1 as\1 ; tied <$fpcr
[SU]SHLL\w+                             fpr128 <- fpr64 -
XTN\w+                                  fpr64 <- fpr128
\w+Vv(\d+i(\d+))v                        fpr\2 <- as\1
ADDPv2i64p                              fpr64 <- fpr128
DUPv(2i64)gpr                           as\1 <- gpr64
DUP{shape}gpr                           as\1 <- gpr32
DUP{shape}lane                          as\1 <- fpr128 -
DUPi(\d+)                               fpr\1 <- fpr128 -
UMOVvi64                                gpr64 <- fpr128 -
[SU]MOVvi\w+                            gpr32 <- fpr128 -
INSvi64gpr                              fpr128 <- fpr128 - gpr64 ; tied
INSvi\d+gpr                             fpr128 <- fpr128 - gpr32 ; tied
INSvi\d+lane                            fpr128 <- fpr128 - fpr128 - ; tied
LD1i\d+                                 fpr128 <- fpr128 - gpr64sp ; tied
ST1i\d+                                 - <- fpr128 - gpr64sp
TBLv(\d+i8)One                          as\1 <- fpr128 as\1
TBLv16i8Two                             fpr128 <- qq fpr128
REG_SEQUENCE                            qq <- fpr128 - fpr128 -
F(?:NEG|ABS){shape}                     as\1 <- as\1
(?:F[A-Z]+|[SU]CVTF){shape}(?:rz)?      as\1 <- as\1 as\1 ; <$fpcr
[A-Z\d]+{shape}(?:rz|_shift)?           as\1 <- as\1 as\1 as\1
""",
    {f"of{kind}": "gpr32" for kind in ("SBW", "SHW", "BB", "HH", "W")}
    | {f"of{kind}": "gpr64" for kind in ("SBX", "SHX", "SW", "X")}
    | {f"{prefix}{size}": f"fpr{bits}" for bits, size in FLOAT_SIZE.items() for prefix in ("of", "fpr")}
    | {
        f"as{bits // lane}{letter}{lane}": f"fpr{bits}"
        for bits in (64, 128)
        for lane in (8, 16, 32, 64)
        for letter in "if"
    }
    | {"inB": "gpr32", "inH": "gpr32", "inW": "gpr32", "inX": "gpr64"}
    | {"gprW": "gpr32", "gprX": "gpr64"},
    float="ADD|SUB|MUL|DIV|MINNM|MAXNM|MIN|MAX",
    shape=r"v(\d+[if]\d+)",
    kind="S[BH][WX]|SW|BB|HH|[WXBHSDQ]",
)
