"""Link compiled functions with all that they need, and turn their inputs into calls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from iseldiff.model.address_space import zone_of
from iseldiff.model.bits import Bits, Unsupported
from iseldiff.model.ir.abi import Layout, Place, lay_out
from iseldiff.model.ir.attributes import Pointee, has
from iseldiff.model.ir.function import Function, GlobalVariable, Same
from iseldiff.model.ir.program import alignment_of, program_of, size_of
from iseldiff.model.ir.types import round_up
from iseldiff.model.targets import TARGETS, CallingConvention
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.execution import address_space as at
from iseldiff.oracles.execution.callers import caller_of, stub_layout, thunk_for
from iseldiff.oracles.execution.expectation import Expectation
from iseldiff.oracles.execution.loader import PAGE, Image, link
from iseldiff.oracles.execution.machines import MACHINES
from iseldiff.oracles.execution.runner import Call, Executable
from iseldiff.oracles.llvm.compiler import Compiled, Compiler, Result
from iseldiff.oracles.llvm.units import symbols_of

_CALLER_ARGUMENTS = (Place("integer", 0, 0, 64), Place("integer", 1, 0, 64))
_AMPLE_ALIGNMENT = 64  # LLVM versions differ on that of some types
_REMEMBERED_ADAPTERS = 256

T = TypeVar("T")

_compiled_adapters: WeakKeyDictionary[Compiler, dict[tuple[Function, Configuration], Compiled]] = WeakKeyDictionary()


class Runnable(NamedTuple):
    function: Function
    compiled: Compiled
    signatures: Mapping[str, Sequence[Function]] = {}  # with which it calls each function outside its module
    vscale: int = 1  # for its scalable arguments and results


class EntryPoint(NamedTuple):
    """How to call one function."""

    address: int
    layout: Layout
    callee: int = 0  # if `address` is that of a caller: the function itself
    distances: Mapping[int, int] = {}  # by zone: from the made-up address of a global or function to the true one
    declared: Mapping[str, str] = {}  # the names of the functions outside its module, by symbol
    thread_pointer: int = 0
    has_thunks: bool = False
    returns_its_argument: int | None = None  # which scalar: an `sret` pointer, in the place after the results

    def call(self, expectation: Expectation, rows: Sequence[int], vector_bits: int) -> Call:
        inputs, layout = expectation.inputs, self.layout
        values = [lane.bits for lanes in inputs.arguments for lane in lanes]
        if self.callee:
            layout = layout._replace(arguments=layout.arguments + _CALLER_ARGUMENTS)
            values += Bits(64, self.callee), Bits(64, at.FRAME)
        arguments = [
            [expectation.initial_bits(row, value.at(row), place.width // 8) for row in rows]
            if place.by_value
            else place.extend(value).at_each(rows)
            for place, value in zip(layout.arguments, values)
        ]
        calls = expectation.outcome.calls
        return Call(
            self.address,
            layout._replace(results=(*layout.results, *self.extra_results)),
            arguments,
            [inputs.junk[row] for row in rows],
            [expectation.before(row) for row in rows] if expectation.has_memory else [],
            [calls[row] for row in rows] if calls else [],
            vector_bits,
            self.distances,
            self.declared,
            self.thread_pointer,
            may_write=expectation.writes_memory,
        )

    @property
    def extra_results(self) -> list[Place]:
        """What the convention asks for beside the result's own bits."""
        if self.returns_its_argument is not None:
            return [Place("integer", 0, 0, 64)]
        return [self.layout.extended_result] if self.layout.extended_result else []


class LinkedProgram:
    """Objects linked one after another."""

    def __init__(self, compiler: Compiler, configuration: Configuration) -> None:
        convention, self.machine = TARGETS[configuration.target].convention, MACHINES[configuration.target]
        assert convention
        self.compiler, self.convention = compiler, convention
        is_low = self.machine.needs_low_addresses and configuration.reloc and configuration.code_model != "large"
        self.executable = Executable(configuration.target, at.LOW_CODE if is_low else at.CODE, b"", {})
        self._images: dict[tuple[object, ...], Image] = {}
        self._layouts: dict[Same[Function], Layout | None] = {}

    def entries(self, runnables: Sequence[Runnable], for_adapters: Configuration) -> list[EntryPoint | str]:
        """A way to call each function, or why there is none."""
        wanted = [_or_reason(self._adapters, each) for each in runnables]
        needed = list(dict.fromkeys(each for own in wanted if not isinstance(own, str) for each in own.values()))
        linked = self._compile_adapters(needed, for_adapters)
        adapters = [own if isinstance(own, str) else _or_reason(self._link_adapters, own, linked) for own in wanted]
        outside: dict[bytes, dict[str, int | Pointee]] = defaultdict(dict)  # by object
        for (function, compiled, *_), own in zip(runnables, adapters):
            outside[compiled.output] |= {} if isinstance(own, str) else _outside(function, compiled, own)
        return [
            own if isinstance(own, str) else _or_reason(self._entry, each, own, outside[each.compiled.output])
            for each, own in zip(runnables, adapters)
        ]

    def _adapters(self, runnable: Runnable) -> dict[str, Function]:
        """The thunk for each callee that needs one, and under the empty name the caller."""
        function = runnable.function
        adapters = {} if self._own_layout(function) else {"": caller_of(function, runnable.vscale).function}
        for name, signatures in runnable.signatures.items():
            for signature in (each for each in signatures if not stub_layout(each, self.convention)):
                if not isinstance(callee := program_of(function).entities.get(name), Function):
                    raise Unsupported("a call through a pointer with a signature that the ABI does not settle")
                adapters[name] = thunk_for(callee, signature, function).function
        return adapters

    def _compile_adapters(self, adapters: Sequence[Function], configuration: Configuration) -> dict[Function, Result]:
        """The latest are remembered, since a reduction tries one signature again and again."""
        known = _compiled_adapters.setdefault(self.compiler, {})
        results: dict[Function, Result] = {
            each: known[each, configuration] for each in adapters if (each, configuration) in known
        }
        if new := [each for each in adapters if each not in results]:
            results.update(zip(new, self.compiler.compile(new, configuration)))
            known.update({(each, configuration): code for each in new if isinstance(code := results[each], Compiled)})
            for oldest in list(known)[:-_REMEMBERED_ADAPTERS]:
                del known[oldest]
        return results

    def _link_adapters(self, adapters: Mapping[str, Function], results: Mapping[Function, Result]) -> dict[str, int]:
        compiled = {name: code for name, each in adapters.items() if isinstance(code := results[each], Compiled)}
        if len(compiled) < len(adapters):
            raise Unsupported("no caller or thunk compiles for a signature")
        return {name: self._address(self._image(code, {}), code) for name, code in compiled.items()}

    def _own_layout(self, function: Function) -> Layout | None:
        if (key := Same(function)) not in self._layouts:
            self._layouts[key] = direct_layout(function, self.convention)
        return self._layouts[key]

    def _image(self, compiled: Compiled, outside: Mapping[str, int | Pointee]) -> Image:
        if (key := (compiled.output, *outside.items())) not in self._images:
            target, base, code, stubs = self.executable
            code += bytes(round_up(len(code), PAGE) - len(code))
            image = link(compiled.output, self.machine, base + len(code), outside)
            if len(code) + len(image.code) > at.CODE_SIZE:
                raise Unsupported(f"more than {at.CODE_SIZE >> 20} MiB of code and globals in its batch")
            self._images[key], self.executable = (
                image,
                Executable(target, base, code + image.code, {**stubs, **image.stubs}),
            )
        return self._images[key]

    @staticmethod
    def _address(image: Image, compiled: Compiled) -> int:
        for name, reason in image.unlinked.items():
            if f"{name}.".startswith(f"{compiled.symbol}."):
                raise Unsupported(reason)
        return image.symbols[compiled.symbol]

    def _entry(
        self, runnable: Runnable, adapters: Mapping[str, int], outside: Mapping[str, int | Pointee]
    ) -> EntryPoint:
        function, compiled, _, vscale = runnable
        image = self._image(compiled, outside)
        address, layout = self._address(image, compiled), self._own_layout(function)
        entry = (
            EntryPoint(address, layout)
            if layout
            else EntryPoint(adapters[""], caller_of(function, vscale).layout, address)
        )
        if layout:
            entry = entry._replace(returns_its_argument=handed_back(function, self.convention))
        if not function.module.entities and all(each.op != "call" for each in function.instructions()):
            return entry
        symbols, made_up = symbols_of(function, compiled.symbol), program_of(function).addresses
        true = {name: image.symbols[symbol] for name, symbol in symbols.items() if symbol in image.symbols}
        return entry._replace(
            distances={zone_of(made_up[name]): each - made_up[name] for name, each in true.items()},
            declared={
                symbols[f"@{each.name}"]: f"@{each.name}" for each in function.module.functions if not each.blocks
            },
            thread_pointer=image.base if image.has_thread_locals else 0,
            has_thunks=any(adapters),
        )


def direct_layout(function: Function, convention: CallingConvention) -> Layout | None:
    """None if it needs a caller. A variadic function does, since it is told how many vector registers it gets."""
    try:
        return None if function.variadic else lay_out(function, convention)
    except Unsupported:
        return None


def handed_back(function: Function, convention: CallingConvention) -> int | None:
    """Which parameter is an `sret` pointer that the function must also return."""
    if function.returns.kind != "void" or convention.indirect_result:
        return None
    at = next((at for at, each in enumerate(function.parameters[:2]) if has(each.attributes, "sret")), None)
    # The callee of a `musttail` call returns in its place, and hands back the pointer that it was given.
    jumps = (each for each in function.instructions() if each.site.tail == "musttail")
    return None if at is None or any(function.parameters[at].value not in each.arguments[:2] for each in jumps) else at


def _or_reason(work: Callable[..., T], *arguments: object) -> T | str:
    try:
        return work(*arguments)
    except Unsupported as reason:
        return str(reason)


def _outside(function: Function, compiled: Compiled, adapters: Mapping[str, int]) -> dict[str, int | Pointee]:
    """Room for the globals that the module only declares, and the thunks that stand in for functions."""
    if not function.module.entities:
        return {}
    symbols = symbols_of(function, compiled.symbol)
    found: dict[str, int | Pointee] = {symbols[name]: address for name, address in adapters.items() if name}
    declared = (each for each in function.module.globals if each.initializer is None)
    return found | {symbols[f"@{each.name}"]: room_for(each) for each in declared}


def room_for(declared: GlobalVariable) -> Pointee:
    return Pointee(size_of(declared), max(alignment_of(declared), _AMPLE_ALIGNMENT))
