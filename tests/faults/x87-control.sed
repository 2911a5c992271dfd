s/^\tretq/\tmovw $0xf7f, -2(%rsp); fldcw -2(%rsp); retq/
