"""The registers and opcodes of x86-64."""

from iseldiff.model.selection.emit.opcodes import OpcodeTable, RegisterInfo
from iseldiff.model.selection.rules.numbers import fits_signed, signed

CODES = {"overflow": 0, "no_overflow": 1, "ult": 2, "carry": 2, "uge": 3, "no_carry": 3, "eq": 4, "ne": 5, "ule": 6}
CODES |= {"ugt": 7, "minus": 8, "plus": 9, "parity": 10, "no_parity": 11, "slt": 12, "sge": 13, "sle": 14, "sgt": 15}
_MNEMONICS = {"mul": "IMUL", "lshr": "SHR", "ashr": "SAR", "rotl": "ROL", "rotr": "ROR"}


def mnemonic(op: str) -> str:
    return _MNEMONICS.get(op) or op.removesuffix("_flags").upper()


def immediate_suffix(bits: int) -> str:
    """An immediate has 32 bits at most."""
    return "i32" if bits == 64 else "i"


def is_immediate(number: int, bits: int) -> bool:
    return fits_signed(signed(number, bits), 32)


def _classes(bits: int, **members: str) -> dict[str, frozenset[str]]:
    return {name: frozenset(f"{group}{bits}" for group in groups.split()) for name, groups in members.items()}


# The groups: a, c and d; b, which also has a high byte; si and di; bp; the stack pointer; r8, r9 and r11; the other
# numbered ones; the instruction pointer.
REGISTERS = RegisterInfo(
    flags="$eflags",
    flags_class="gr64",
    classes=_classes(8, gr8="acd b rex", gr8_norex="acd b")
    | _classes(16, gr16="acd b old sp rex", gr16_abcd="acd b")
    | _classes(
        32,
        gr32="acd b old sp rex",
        gr32_nosp="acd b old rex",
        gr32_norex="acd b old sp",
        gr32_norex_nosp="acd b old",
        gr32_abcd="acd b",
    )
    | _classes(
        64,
        gr64="acd b sidi bp sp scratch rex ip",
        gr64_with_sub_8bit="acd b sidi bp sp scratch rex",
        gr64_nosp="acd b sidi bp scratch rex",
        gr64_norex="acd b sidi bp sp ip",
        gr64_norex_nosp="acd b sidi bp",
        gr64_abcd="acd b",
        gr64_tc="acd sidi scratch sp ip",
        gr64_tc_with_sub_8bit="acd sidi scratch sp",
        gr64_nosp_and_gr64_tc="acd sidi scratch",
    )
    | {name: frozenset([name]) for name in ("fr32", "fr64", "vr128", "vr256", "vr512")},
    integer_classes={8: "gr8", 16: "gr16", 32: "gr32", 64: "gr64"},
    other_classes={32: "fr32", 64: "fr64", 128: "vr128", 256: "vr256", 512: "vr512"},
    argument_classes={},
    subregister_classes={"sub_8bit": "gr8", "sub_8bit_hi": "gr8", "sub_16bit": "gr16", "sub_32bit": "gr32"}
    | {"sub_xmm": "vr128", "sub_ymm": "vr256"},
    superregister_classes={"sub_32bit": "gr64", "sub_xmm": "vr256", "sub_ymm": "vr512"},
    class_with_subregister={("gr64", "sub_8bit"): "gr64_with_sub_8bit"}
    | {(f"gr{bits}", "sub_8bit_hi"): f"gr{bits}_abcd" for bits in (16, 32, 64)},
)

_ADDRESS = "gr64 - gr64_nosp - -"
_SOURCES = {"8": "gr8", "16": "gr16", "32": "gr32", "64": "gr64", "SS": "fr32", "SD": "fr64"}

OPCODES = OpcodeTable(
    r"""
MOV32r0                                 gr32 <- ; sets
MOV32ri64                               gr64 <- -
MOV(\d+)ri(?:32)?                       gr\1 <- -
MOV(\d+)ImmSExti8                       gr\1 <- -
MOV32rr                                 gr32 <- gr32
MOV(?:BE)?(\d+)rm                       gr\1 <- {address}
MOV[ZS]X32rr8_NOREX                     gr32_norex <- gr8_norex
MOV[ZS]X(\d+)rr(\d+)                    gr\1 <- gr\2 ; extends
MOV[ZS]X(\d+)rm\d+                      gr\1 <- {address}
LEA64_32r                               gr32 <- {address}
LEA64r                                  gr64 <- {address}

(?:{binary}|IMUL)(\d+)rr(?:_DB)?        gr\1 <- gr\1 gr\1 ; tied sets
(?:{binary})(\d+)ri(?:32)?(?:_DB)?      gr\1 <- gr\1 - ; tied sets
(?:{binary}|IMUL)(\d+)rm                gr\1 <- gr\1 {address} ; tied sets
IMUL(\d+)rri(?:32)?                     gr\1 <- gr\1 - ; sets
IMUL(\d+)rmi(?:32)?                     gr\1 <- {address} - ; sets
ANDN(\d+)rr                             gr\1 <- gr\1 gr\1 ; sets
ANDN(\d+)rm                             gr\1 <- gr\1 {address} ; sets
BLS(?:I|R|MSK)(\d+)rr                   gr\1 <- gr\1 ; sets
S(?:HL|HR|AR)X(\d+)rr                   gr\1 <- gr\1 gr\1
RORX(\d+)ri                             gr\1 <- gr\1 -
(?:NEG|INC|DEC)(\d+)r                   gr\1 <- gr\1 ; tied sets
NOT(\d+)r                               gr\1 <- gr\1 ; tied
(?:{shift})(\d+)(?:ri|r1)               gr\1 <- gr\1 - ; tied sets
(?:{shift})(\d+)rCL                     gr\1 <- gr\1 $cl ; tied sets
(?:{shift})X(\d+)r[ri]                  gr\1 <- gr\1 gr\1
(?:{shift})X(\d+)(?:rm|mi)              gr\1 <- {address} gr\1
SH[LR]D(\d+)rri8                        gr\1 <- gr\1 gr\1 - ; tied sets
SH[LR]D(\d+)rrCL                        gr\1 <- gr\1 gr\1 $cl ; tied sets
(?:BT[SRC]|BS[FR])(\d+)rr               gr\1 <- gr\1 gr\1 ; tied sets
BS[FR](\d+)rm                           gr\1 <- gr\1 {address} ; tied sets
(?:LZ|TZ|POP)CNT(\d+)rr                 gr\1 <- gr\1 ; sets
(?:LZ|TZ|POP)CNT(\d+)rm                 gr\1 <- {address} ; sets
BSWAP(\d+)r                             gr\1 <- gr\1 ; tied

I?MUL8(r|m)                             $al <- $al source8\1 ; sets $al $ax
I?MUL16(r|m)                            $ax <- $ax source16\1 ; sets $ax $dx
I?MUL32(r|m)                            $eax <- $eax source32\1 ; sets $eax $edx
I?MUL64(r|m)                            $rax <- $rax source64\1 ; sets $rax $rdx
I?DIV8(r|m)                             - <- $ax source8\1 ; sets $al $ah
I?DIV16(r|m)                            - <- $ax $dx source16\1 ; sets $ax $dx
I?DIV32(r|m)                            - <- $eax $edx source32\1 ; sets $eax $edx
I?DIV64(r|m)                            - <- $rax $rdx source64\1 ; sets $rax $rdx
IDIV16(r|m)\+                           - <- $ax source16\1 ; sets $ax $dx <$dx first:CWD
IDIV32(r|m)\+                           - <- $eax source32\1 ; sets $eax $edx <$edx first:CDQ
IDIV64(r|m)\+                           - <- $rax source64\1 ; sets $rax $rdx <$rdx first:CQO
CWD                                     - <- ; $ax $dx <$ax
CDQ                                     - <- ; $eax $edx <$eax
CQO                                     - <- ; $rax $rdx <$rax

MOV(?:BE)?(\d+)m[ri]\d*                 - <- {address} gr\1
MOV8mr_NOREX                            - <- gr64_norex - gr64_norex_nosp - - gr8_norex
(?:{binary}|{shift})(\d+)m[ri]\d*       - <- {address} gr\1 ; sets
(?:{shift})\d+mCL                       - <- {address} $cl ; sets
(?:NEG|INC|DEC)\d+m                     - <- {address} ; sets
NOT\d+m|SETCCm|PREFETCH\w+                         - <- {address}

(?:CMP|TEST|BT)(\d+)r[ri]\d*            - <- gr\1 gr\1 ; sets
(?:CMP|TEST)(\d+)m[ri]\d*               - <- {address} gr\1 ; sets
SETCCr                                  gr8 <- -
CMOV(\d+)rr                             gr\1 <- gr\1 gr\1 - ; tied
CMOV(\d+)rm                             gr\1 <- gr\1 {address} - ; tied

XCHG(\d+)rm                             gr\1 <- gr\1 {address} ; tied
LXADD(\d+)                              gr\1 <- gr\1 {address} ; tied sets
LOCK_\D+(\d+)mr                         - <- {address} gr\1 ; sets
LCMPXCHG8                               $al <- $al {address} gr8 ; sets $al
LCMPXCHG16                              $ax <- $ax {address} gr16 ; sets $ax
LCMPXCHG32                              $eax <- $eax {address} gr32 ; sets $eax
LCMPXCHG64                              $rax <- $rax {address} gr64 ; sets $rax
OR32mi8Locked                           - <- ; sets

MEMBARRIER|JMP_1|JCC_1|LIFETIME_\w+                - <-
JMP64(r|m)                              - <- source64\1
RET                                     - <- ; explicit
ADJCALLSTACK\w+                         - <- ; sets $rsp $ssp <$rsp <$ssp
VASTART_SAVE_XMM_REGS                   - <- gr8 {address} ; sets
CALL64pcrel32                           - <- ; {call}
CALL64(r|m)                             - <- source64\1 ; {call}
TCRETURN[dr]i64                         - <- gr64_tc ; <$rsp <$ssp
TCRETURNmi64                            - <- gr64_tc - gr64_tc - - ; <$rsp <$ssp

# Under AVX the result has a register of its own, so only the forms without a V are tied.
FsFLD0(S[SD])                           of\1 <-
V_SET0|V_SETALLONES                     vr128 <-
AVX\d?_SET\w+                           vr256 <-
CMOV_([FV])R(\d+)                       of\1\2 <- of\1\2 of\1\2 -
V?MOV(S[SD])rm_alt                      of\1 <- {address}
V?MOV(S[SD])mr                          - <- {address} of\1
V?MOV(?:DI2|64to)(S[SD])rr              of\1 <- for\1
V?MOV(S[SD])(?:2DI|to64)rr              for\1 <- of\1
V?MOV(?:DI2PDI|QI2PQI|S[SD])rm           vr128 <- {address}
V?MOV(?:PDI2DI|PQI2QI|LPD)mr            - <- {address} vr128
V?MOVDI2PDIrr                           vr128 <- gr32
V?MOV64toPQIrr                          vr128 <- gr64
V?MOVPQIto64rr|V?PEXTRQrri              gr64 <- vr128 -
V?P?MOVMSK\w+|V?MOVPDI2DIrr|V?PEXTR[BWD]rri           gr32 <- vr128 -
(V?)PINSRQrri                           vr128 <- vr128 gr64 - ; \1tied
(V?)PINSRWrmi                           vr128 <- vr128 {address} - ; \1tied
(V?)PINSR[BWD]rri                       vr128 <- vr128 gr32 - ; \1tied
V?UCOMI(S[SD])r(r|m)                    - <- of\1 source\1\2 ; sets <$mxcsr
(V?)(?:{float}|CMP)(S[SD])r(r|m)i?      of\2 <- of\2 source\2\3 - ; \1tied <$mxcsr
V?(?:SQRT|ROUND)(S[SD])ri?              of\1 <- of\1 of\1 - ; <$mxcsr
CVT(S[SD])2(S[SD])rr                    of\2 <- of\1 ; <$mxcsr
VCVT(S[SD])2(S[SD])rr                   of\2 <- of\2 of\1 ; <$mxcsr
CVTSI2SDr(r|m)                          fr64 <- source32\1
VCVTSI2SDr(r|m)                         fr64 <- fr64 source32\1
CVTSI(64|)2(S[SD])r(r|m)                of\2 <- integer\1\3 ; <$mxcsr
VCVTSI(64|)2(S[SD])r(r|m)               of\2 <- of\2 integer\1\3 ; <$mxcsr
V?CVTT?(S[SD])2SI(64|)r(r|m)             integer\2r <- source\1\3 ; <$mxcsr
V?CVTTS[SD]2SI64rr_Int                  gr64 <- vr128 ; <$mxcsr
VINSERT[FI]128rri                       vr256 <- vr256 vr128 -
VEXTRACT[FI]128rri                      vr128 <- vr256 -
V?MOV(?:[AU]P[SD]|DQ[AU])(Y?)mr         - <- {address} vector\1r
V?(?:{unary})(Y?)r(r|m)                 vector\1r <- vector\1\2
V?(?:PSHUFD|PERMILP[SD])ri              vr128 <- vr128 -
V?MOVZPQILo2PQIrr                       vr128 <- vr128
V?CVTDQ2PDrr                            vr128 <- vr128
V?(?:SQRTP.|CVTT?..2..)(Y?)r(r|m|)      vector\1r <- vector\1\2 ; <$mxcsr
(V?)(?:{float}|CMP)P[SD](Y?)r(r|m)i?    vector\2r <- vector\2r vector\2\3 - ; \1tied <$mxcsr
(V?)PS[LR][LA][WDQ]Q?(Y?)ri             vector\2r <- vector\2r - ; \1tied
(V?)[A-Z]+?(Y?)r(r|m)[ir]?              vector\2r <- vector\2r vector\2\3 vector\2r ; \1tied
""",
    {f"source{name}{form}": _ADDRESS if form == "m" else own for name, own in _SOURCES.items() for form in "rm"}
    | {"ofSS": "fr32", "ofSD": "fr64", "forSS": "gr32", "forSD": "gr64", "ofF": "fr", "ofV": "vr"}
    | {"integer64r": "gr64", "integerr": "gr32", "vectorYr": "vr256", "vectorr": "vr128"}
    | dict.fromkeys(("integer64m", "integerm", "vectorYm", "vectorm"), _ADDRESS)
    | {"vectorY": "vr256", "vector": "vr128"},
    float="ADD|SUB|MUL|DIV|MIN|MAX",
    unary="MOV[AU]P[SD]|MOVDQ[AU]|MOVSHDUP|PABS[BWD]|P?BROADCAST[A-X]+",
    call="call $rsp $ssp <$rsp <$ssp then:ADJCALLSTACKUP64",
    address=_ADDRESS,
    binary="ADD|SUB|AND|OR|XOR|ADC|SBB",
    shift="SHL|SHR|SAR|ROL|ROR",
)
