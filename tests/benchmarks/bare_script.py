"""Bare llvmlite. For each line [text, triple, cpu, features, level], prints the seconds taken to parse and emit."""

import json
import sys
import time

import llvmlite.binding as llvm

llvm.initialize_all_targets()
llvm.initialize_all_asmprinters()
for option in sys.argv[1:]:
    llvm.set_option("", option)

machines = {}
for text, *key in map(json.loads, sys.stdin):
    start = time.process_time()
    triple, cpu, features, level = key = tuple(key)
    if key not in machines:
        target = llvm.Target.from_triple(triple)
        machines[key] = target.create_target_machine(cpu, features, level, reloc="pic", codemodel="small")
    layout = f'target datalayout = "{machines[key].target_data}" target triple = "{triple}" '
    with llvm.create_context() as context, llvm.parse_assembly(layout + text, context) as module:
        machines[key].emit_object(module)
    print(time.process_time() - start, flush=True)
