"""Hexagon's copy-to-combine pass: which transfers it joins, and whether the code still does the same."""
