s/^\tretq/\tfld1; retq/
