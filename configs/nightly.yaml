description: Every profile, for hours.
time: 6h
mix: {hunt: 14, core: 2, known-bits: 1, hexagon: 1, targets: 1, shuffles: 1, triples: 1}
