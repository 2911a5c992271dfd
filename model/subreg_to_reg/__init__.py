"""`SUBREG_TO_REG` on the targets that are compiled and never executed."""
