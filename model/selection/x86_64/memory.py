"""Integer loads and stores, and the addresses of globals and of stack objects."""

from __future__ import annotations

from iseldiff.model.selection.dag.chains import is_legal_to_fold
from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.node import Node, Operand, Operands
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.numbers import fits_signed, signed
from iseldiff.model.selection.rules.vocabulary import is_number
from iseldiff.model.selection.x86_64.addresses import address, folds, lea
from iseldiff.model.selection.x86_64.opcodes import CODES, immediate_suffix, is_immediate, mnemonic


def _in_place(g: Graph, store: Node, load: Node) -> Operands | None:
    """The memory operand for an operation that reads and writes one place."""
    is_same = load.op == "load" and load.args[0] is store.args[1] and store.value == load.bits
    if not is_same or len(load.users) != 1 or not is_legal_to_fold(g, load, store):
        return None
    *operands, written = address(g, store)
    return (*operands, load.access, written)


def _with_flags_in_place(g: Graph, operation: Node, place: Operands, other: Node) -> Node | None:
    """foldLoadStoreIntoMemOperand: the readers of the flags move to the instruction that also stores."""
    [flags] = [user for user in operation.users if user.op != "store"]
    name, bits = mnemonic(operation.op), operation.bits
    operands: list[Operand] = [other]
    form = "mr"
    if name == "ADD" and (is_number(other, 1) or is_number(other, -1)) and not reads_carry(flags):
        name, form, operands = "INC" if is_number(other, 1) else "DEC", "m", []
    elif other.op == "const" and fits_signed(signed(other.value, bits), 32):
        form, operands = "m" + immediate_suffix(bits), [signed(other.value, bits)]
    fused = g.instruction(f"{name}{bits}{form}", None, *place, *operands)
    g.replace(flags, g.instruction("FLAGS", None, fused))
    return fused


def _with_carry_in_place(g: Graph, op: str, bits: int, place: Operands, other: Node, flags: Node) -> Node:
    if other.op == "const" and is_immediate(other.value, bits):
        return g.instruction(
            f"{op.upper()}{bits}m{immediate_suffix(bits)}", None, *place, signed(other.value, bits), flags
        )
    return g.instruction(f"{op.upper()}{bits}mr", None, *place, other, flags)


def _are_readers_selected(flags: Node) -> bool:
    return flags.op in ("flags", "FLAGS") and all(user.rule for user in flags.users)


def reads_carry(flags: Node) -> bool:
    """Of selected flags. A reader without a condition code adds or subtracts the carry."""
    carrying = [CODES[each] for each in ("ult", "uge", "ule", "ugt")]
    return any(user.op[:3] in ("ADC", "SBB") or condition_code(user) in carrying for user in flags.users)


def condition_code(reader: Node) -> int | None:
    return next((each for each in reversed(reader.value) if isinstance(each, int)), None)


RULES = rules(
    """
[X86InstrCompiler.td] An address that no access has absorbed is computed, or is a 32-bit number.
stack-address:      (frame_index) => (LEA64r *{lea(g, n)})
absolute-address:   (wrapper[is_relative] (symbol[s])) if not is_relative => (MOV32ri64 s)
relative-address:   (wrapper _) => (LEA64r *{lea(g, n)})

[X86InstrExtension.td] A load extends as it goes, and one into 32 bits clears the upper half.
load:               (load:int _) => (MOV{w}rm *{address(g, n)})
load-bool:          (op=zload|anyload[1] _) => {reload(g, n, 'zload', w, 8)}
load-aligned-word:  (anyload:32 _) if n.align >= 4 and is_simple(n) => (MOV32rm *{address(g, n)})
load-zero-extended: (zload|anyload[m]:32 _) => (MOVZX32rm{m} *{address(g, n)})
load-32-into-64:    (op=zload|anyload[m]:64 _) if m == 32 or op == 'anyload' and n.align >= 4 and is_simple(n)
                    => (SUBREG_TO_REG 0 (MOV32rm *{address(g, n)}) %sub_32bit)
load-narrow-into-64: (zload|anyload[m]:64 _) => (SUBREG_TO_REG 0 (MOVZX32rm{m} *{address(g, n)}) %sub_32bit)
load-sign-extended: (sload[m]:32|64 _) => (MOVSX{w}rm{m} *{address(g, n)})
load-8-into-16:     (op=zload|sload|anyload:16 _)
                    => (EXTRACT_SUBREG (MOV{'S' if op == 'sload' else 'Z'}X32rm8 *{address(g, n)}) %sub_16bit)

[X86InstrArithmetic.td] To load, operate and store to the same place is one instruction.
invert-in-place:    (store (xor! x -1) _) if (place := in_place(g, n, x)) => (NOT{x.bits}m *{place})
negate-in-place:    (store (sub! 0 x) _) if (place := in_place(g, n, x)) => (NEG{x.bits}m *{place})
step-in-place:      (store (add! x #c) _) if c in (1, mask(x.bits)) and (place := in_place(g, n, x))
                    => ({'INC' if c == 1 else 'DEC'}{x.bits}m *{place})
add-128-in-place:   (store (add! x:16|32|64 128) _) if (place := in_place(g, n, x))
                    => (SUB{x.bits}m{i(x.bits)} *{place} -128)
immediate-in-place: (store (op=add|and|or|xor! x #c) _) if is_immediate(c, x.bits) and (place := in_place(g, n, x))
                    => ({name(op)}{x.bits}m{i(x.bits)} *{place} {signed(c, x.bits)})
modify-in-place:    (store (op=add|and|or|xor! x y) _) if (place := in_place(g, n, x))
                    => ({name(op)}{x.bits}mr *{place} y)
subtract-in-place:  (store (sub! x y) _) if (place := in_place(g, n, x)) => (SUB{x.bits}mr *{place} y)
carry-in-place:     (store (op=adc|sbb! x y f) _) if (place := in_place(g, n, x))
                    => {with_carry_in_place(g, op, x.bits, place, y, f)}
shift-in-place:     (store (op=shl|lshr|ashr|rotl|rotr! x #c) _) if (place := in_place(g, n, x))
                    => ({name(op)}{x.bits}mi *{place} c)
shift-in-place-by-register: (store (op=shl|lshr|ashr|rotl|rotr! x count) _)
                    if 'bmi2' not in target.features and (place := in_place(g, n, x))
                    => ({name(op)}{x.bits}mCL *{place} count)
modify-with-flags:  (store r=(add_flags|sub_flags|and_flags|or_flags|xor_flags x y) _)
                    if len(r.users) == 2 and any(map(are_readers_selected, r.users)) and
                    (place := in_place(g, n, x))
                    => {with_flags_in_place(g, r, place, y)}

[X86InstrMisc.td] A store takes an immediate, a condition or a register.
store-immediate:    (store[m] #c _) if is_immediate(c, m) => (MOV{m}m{i(m)} *{address(g, n)} {signed(c, m)})
store-absolute-address: (store[64] (wrapper[is_relative] (symbol[s])) _) if not is_relative
                    => (MOV64mi32 *{address(g, n)} s)
store-condition:    (store (set[cc]! f) _) => (SETCCm *{address(g, n)} {CODES[cc]} f)
store-high-byte:    (store[8] (trunc! (lshr! x 8)) _)
                    => (MOV8mr_NOREX *{address(g, n)} (EXTRACT_SUBREG x %sub_8bit_hi))
store-swapped:      (store[m] (bswap! x) _) if 'movbe' in target.features => (MOVBE{m}mr *{address(g, n)} x)
store:              (store[m] x:int _) => (MOV{m}mr *{address(g, n)} x)
prefetch:           (prefetch[hint] _) => (PREFETCH{('NTA', 'T2', 'T1', 'T0')[hint[1]]} *{address(g, n)})
""",
    _are_readers_selected,
    _with_carry_in_place,
    _in_place,
    _with_flags_in_place,
    address,
    folds,
    is_immediate,
    lea,
    CODES=CODES,
    i=immediate_suffix,
    name=mnemonic,
)
