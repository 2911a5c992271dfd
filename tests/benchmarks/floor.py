"""Bare llvmlite: parse and emit objects. For each line [text, triple, features, level], prints the seconds taken."""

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
    triple, features, level = key = tuple(key)
    if key not in machines:
        target = llvm.Target.from_triple(triple)
        machines[key] = target.create_target_machine("", features, level, reloc="pic", codemodel="small")
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        machines[key].emit_object(module)
    print(time.process_time() - start, flush=True)
