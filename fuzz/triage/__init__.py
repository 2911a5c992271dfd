"""From findings to faults: confirm, queue, reduce, group and replay them."""
