"""Made-up debug information reaches the back end, and changes nothing else."""

from iseldiff.fuzz.reading import read_functions
from iseldiff.model.ir.debug_info import DEBUG_INFO
from iseldiff.model.ir.parser import parse_function
from iseldiff.model.ir.printer import print_module
from iseldiff.oracles.checks.base import Subject
from iseldiff.oracles.configuration import Configuration
from iseldiff.oracles.examine import examine

FUNCTION = parse_function(f"""define i64 @f(i32 %a, i1 %c) {DEBUG_INFO} {{
entry:
  %sum = add i32 %a, 1
  br i1 %c, label %again, label %join
again:
  %inner = call i64 @f(i32 %sum, i1 false)
  br label %join
join:
  %low = phi i32 [ %sum, %entry ], [ %a, %again ]
  %high = phi i64 [ 0, %entry ], [ %inner, %again ]
  %wide = zext i32 %low to i64
  %r = xor i64 %wide, %high
  ret i64 %r
}}""")


def test_the_parser_drops_what_the_printer_adds(toolchain):
    text = print_module([FUNCTION])
    assert text.count("call void @llvm.dbg.value") == 8
    assert parse_function(text) == FUNCTION == read_functions(text.encode(), toolchain.build)[0]


def test_like_functions_share_a_module_and_run(toolchain):
    trials = examine(toolchain, [Subject(FUNCTION)] * 2, Configuration("x86_64"), {"crash", "execution", "zext"})
    assert all(each.executed and not each.findings for each in trials)
    assert trials[0].compiled.module == trials[1].compiled.module
    assert all("DBG_" in "".join(each.compiled.dumps.values()) for each in trials)
