"""Loads that take over an extension, and loads that shrink to the bytes that are used."""

from __future__ import annotations

from iseldiff.model.selection.dag.graph import Graph
from iseldiff.model.selection.dag.kinds import LOADS
from iseldiff.model.selection.dag.node import Node
from iseldiff.model.selection.rules import rules
from iseldiff.model.selection.rules.conditions import is_signed
from iseldiff.model.selection.rules.numbers import is_mask, is_run, mask, signed, trailing_zeros
from iseldiff.model.selection.rules.vocabulary import is_simple, reload

_EXTENDING = {"zext": "zload", "sext": "sload", "anyext": "anyload"}
_LEAVE = frozenset(("copy_to_reg", "call", "tail_call", "ret"))
_WHOLE_SIZES = (8, 16, 32)


def retype_load(g: Graph, load: Node, op: str) -> Node | bool:
    """Make the load extend in another way for all its users."""
    if load.op == op:
        return load
    g.replace(load, reload(g, load, op, load.bits))
    return True


def _widen_load(g: Graph, node: Node, load: Node, op: str, result: Node | None = None) -> bool:
    """Replace `node` by a load as wide as itself, or by `result`. The other users of the load get its low part."""
    wide = reload(g, load, op, node.bits)
    g.replace(node, result or wide)
    for user in list(load.users):
        if user.serial and user.op == "setcc" and op != "anyload" and _compares_with_constant(user, load):
            extension = "zext" if op == "zload" else "sext"
            operands = [wide if arg is load else g.node(extension, wide.bits, arg) for arg in user.args]
            g.replace(user, g.node("setcc", user.bits, *operands, value=user.value))
    if load.serial:
        g.replace(load, g.node("trunc", load.bits, wide))
    return True


def _compares_with_constant(comparison: Node, load: Node) -> bool:
    return all(arg is load or arg.op == "const" for arg in comparison.args)


def _others_can_follow(node: Node, load: Node, extension: str) -> bool:
    """ExtendUsesToFormExtLoad: a comparison of the load must move to the wide value, and not both leave the block."""
    users = [user.op for user in load.users]
    if "setcc" not in users and not _LEAVE.isdisjoint(users) and any(user.op in _LEAVE for user in node.users):
        return False
    return extension == "anyext" or all(
        _compares_with_constant(user, load) and not (extension == "zext" and is_signed(user.value))
        for user in load.users
        if user.op == "setcc"
    )


def _widen_under_logic(g: Graph, node: Node, logic: Node, load: Node) -> bool:
    op, number = _EXTENDING[node.op], logic.args[1].value
    wide = reload(g, load, op, node.bits)
    result = g.node(logic.op, node.bits, wide, signed(number, logic.bits) if node.op == "sext" else number)
    g.replace(node, result)
    if logic.serial:
        g.replace(logic, g.node("trunc", logic.bits, result))
    if load.serial:
        g.replace(load, g.node("trunc", load.bits, wide))
    return True


def narrow_load(g: Graph, node: Node) -> Node | None:
    """Load only the bytes that a truncation, a mask, a right shift or an extension in place keeps."""
    source, op, size, skipped, shift_back = node.args[0], "zload", node.bits, 0, 0
    if node.op == "sext_inreg":
        op, size = "sload", node.value
    elif node.op == "and":
        number = node.args[1].value
        if not is_run(number):
            return None
        skipped = shift_back = trailing_zeros(number)
        size = number.bit_count()
    elif node.op in ("lshr", "ashr"):
        op, skipped = "zload" if node.op == "lshr" else "sload", node.args[1].value
        size = source.value - skipped
        if source.op in ("zload", "sload") and source.op != op:
            return None
    if node.op == "lshr" or (source.op == "lshr" and not shift_back):
        shift = node if node.op == "lshr" else source
        source, count = shift.args
        if len(shift.users) != 1 or source.op not in LOADS or source.op == "sload" or count.op != "const":
            return None
        skipped = count.value
        if size > source.value - skipped:
            if op == "sload":
                return None
            size = source.value - skipped
        user = shift.users[0]
        if op == "zload" and user.op == "and" and user.args[1].op == "const" and is_mask(user.args[1].value):
            size = min(size, bits) if (bits := user.args[1].value.bit_length()) in _WHOLE_SIZES else size
    elif node.op == "trunc" and source.op == "shl" and len(source.users) == 1 and source.args[1].op == "const":
        if not g.target.is_narrowing_profitable or (source.bits, node.bits) == (32, 16):
            return None
        source, shift_back = source.args[0], source.args[1].value
    if source.op not in LOADS or len(source.users) != 1 or size not in _WHOLE_SIZES or skipped % 8:
        return None
    if (
        size + skipped > source.value
        or not is_simple(source)
        or not g.target.should_reduce_load_width(source, op, size)
    ):
        return None
    if shift_back >= node.bits:
        return g.constant(node.bits, 0)
    return g.node("shl", node.bits, reload(g, source, op, node.bits, size, skipped), shift_back)


def narrow_loads_under_mask(g: Graph, node: Node) -> Node | None:
    """Move a low mask through a tree of bitwise operations onto its leaves, if all but one of those take it freely."""
    number = node.args[1].value
    size = number.bit_length()
    loads: list[Node] = []
    others: list[Node] = []

    def search(parent: Node) -> bool:
        for arg in parent.args:
            if arg.op == "const":
                continue
            if len(arg.users) != 1:
                return False
            if arg.op in LOADS:
                if arg.op != "zload" or arg.value > size:
                    if size not in _WHOLE_SIZES or arg.value < size or not is_simple(arg):
                        return False
                    loads.append(arg)
            elif arg.op in ("and", "or", "xor"):
                if not search(arg):
                    return False
            elif arg.op != "zext" or arg.args[0].bits > size:
                others.append(arg)
        return len(others) <= 1

    def masked(tree: Node) -> Node:
        if tree.op in ("and", "or", "xor"):
            return g.node(tree.op, tree.bits, *map(masked, tree.args))
        if tree in loads:
            return reload(g, tree, "zload", tree.bits, size)
        return g.node("and", tree.bits, tree, mask(size)) if tree in others or tree.op == "const" else tree

    return masked(node.args[0]) if search(node) and loads else None


RULES = rules(
    """
[DAGCombiner::tryToFoldExtOfLoad, reduceLoadWidth] A load extends for nothing, and need not read unused bytes.
extension-narrows-load: (ext=zext|sext|anyext t=(trunc _)) if (part := narrow_load(g, t))
                    => {g.replace(t, part) or True}
nonnegative-load:   (zext load=(load _))
                    if 'nneg' in n.promises and any(user.op == 'setcc' and is_signed(user.value) for user in load.users)
                    and others_can_follow(n, load, 'sext') => {widen_load(g, n, load, 'sload')}
extending-load:     (ext=zext|sext|anyext load=(load _)) if others_can_follow(n, load, ext) and w <= 64
                    => {widen_load(g, n, load, EXTENDING[ext])}
extend-load-further: (ext=zext|sext load=(zload|sload|anyload! _)) if load.op in (EXTENDING[ext], 'anyload') and w <= 64
                    => {reload(g, load, EXTENDING[ext], w)}
anyext-load-further: (anyext load=(zload|sload|anyload! _)) if w <= 64 => {reload(g, load, load.op, w)}
extend-load-under-logic: (ext=zext|sext logic=(op=and|or|xor load=(load|zload|sload|anyload _) #c))
                    if not late and load.op in ('load', 'anyload', EXTENDING[ext]) and others_can_follow(n, load, ext)
                    and w in target.legal_widths and op in target.plain_logic and (ext, logic.bits) != ('zext', 32)
                    => {widen_under_logic(g, n, logic, load)}
zext-load-under-shift: (zext (op=and|or|xor! (shift=shl|lshr! load=(load|zload|anyload _) k=#s) #c))
                    if one_use(load) and (shift == 'lshr' or op == 'and') and (load.bits, w) != (32, 64)
                    => (op (shift {reload(g, load, 'zload', w)} k) c)
""",
    narrow_load,
    _others_can_follow,
    _widen_load,
    _widen_under_logic,
    EXTENDING=_EXTENDING,
)
