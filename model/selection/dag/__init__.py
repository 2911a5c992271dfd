"""The SelectionDAG of one basic block: its types, its kinds of node, and what is known about them."""
