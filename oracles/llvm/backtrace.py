"""Name the function of LLVM in which it died, from the addresses that the worker printed."""

from __future__ import annotations

import re
from functools import cache
from itertools import takewhile

from iseldiff.oracles.elf import SymbolTable, qualified_name

MOST_FRAMES = 3

_FRAME = re.compile(r"^(/.*libllvmlite\.so)\(\+0x([0-9a-f]+)\)", re.MULTILINE)
_FRAME_OF_LLC = re.compile(r"^ *#?\d+ +(?:\S+ +)?0x[0-9a-f]+ (?:llvm::)?([A-Za-z_][^(\n]*?)(?:\(| \+ |$)", re.MULTILINE)
_RUNNING = re.compile(r"Running pass ['\"](.*?)['\"] on function")
_PASS = re.compile(r"(?!MachineFunctionPass|FPPassManager)(\w+?)(?:Legacy\w*)?::runOn(?:Machine)?Function")
_DYING = re.compile(r"\w*SignalHandler\w*|MachineVerifier::.*|.*::CannotYetSelect")
_ASSERTING = re.compile(r":\d+: .*?([\w:{}~]+)(?:<[^()]*>::[\w\[\]~=*]+)?\((?!anonymous).*: Assertion `")
_NAMESPACES = re.compile(r"llvm::|\{anonymous\}::|^::")
_symbols = cache(SymbolTable.of)

# Code that works for many callers, and so says little about whose mistake it caught.
_SHARED = re.compile(
    r"(APInt|APIntOps|APFloat|detail|KnownBits|ConstantRange|EVT|MVT|LLT|Type|\w*Type|TypeSize|SDNode|SDValue|Constant\w*"
    r"|Small\w+|Dense\w+|ArrayRef|MachineIRBuilder|CSEMIRBuilder|MachineRegisterInfo|MachineOperand|MachineInstr\w*|Register"
    r"|sys|std|\w*IndexedMap|\w*[iI]list\w*|\w*iterator\w*|MachineBasicBlock|Value|User|Use|ElementCount|PointerUnion)(::.*)?"
    r"|SelectionDAG::(get|Fold|fold|Replace|verify|Verify|Split|Extract|Unroll).*"
    r"|report\w+|llvm_unreachable_internal|(dyn_)?cast\w*|isa\w*|"
)


def asserting_function(log: str) -> str:
    """The one that a failed assertion names, unless it is shared code."""
    names = (_NAMESPACES.sub("", name) for name in _ASSERTING.findall(log))
    return next((name for name in names if not _SHARED.fullmatch(name)), "")


def crash_site(log: str) -> str:
    """The innermost frame that is not shared code, or "" if the library has no symbols."""
    return next((name for name in _own_frames(log) if not is_shared(name)), "")


def backtrace_suspects(log: str) -> tuple[str, ...]:
    """The innermost functions that are not shared code, and the pass."""
    frames = [_NAMESPACES.sub("", name) for name in stack_trace(log)]
    passes = _RUNNING.findall(log)[-1:] or [match[1] for match in map(_PASS.fullmatch, frames) if match]
    functions = dict.fromkeys(name for name in frames if not is_shared(name) and not _DYING.fullmatch(name))
    return (*list(functions)[:MOST_FRAMES], *map(pass_named, passes[:1]))


def call_into_shared_code(log: str) -> str:
    """Where LLVM died in shared code such as `getNode`: the address of the call, which names a line in this build."""
    frames = [(name, address) for name, (_, address) in zip(_own_frames(log), _FRAME.findall(log)) if name]
    shared = list(takewhile(lambda frame: is_shared(frame[0]), frames))
    return f"0x{frames[len(shared)][1]}" if 0 < len(shared) < len(frames) else ""


def pass_named(name: str) -> str:
    """As a suspect."""
    return f"pass '{name}'"


def is_shared(function: str) -> bool:
    return bool(_SHARED.fullmatch(function))


def _own_frames(log: str) -> list[str]:
    return [_function_at(path, int(address, 16)) for path, address in _FRAME.findall(log)]


def stack_trace(log: str) -> list[str]:
    """The functions that have names, from the one that died out to the pass manager."""
    names = [each for each in _own_frames(log) or _FRAME_OF_LLC.findall(log) if each and not each.startswith("sys::")]
    return list(takewhile(lambda name: "PassManager::" not in name, names))


def without_backtrace(log: str) -> str:
    return re.sub(r"(?m)^.*\) ?\[0x[0-9a-f]+\]\n", "", log)


@cache
def _function_at(path: str, return_address: int) -> str:
    return qualified_name(_symbols(path).name_at(return_address - 1))
