description: Every profile, for hours.
time: 6h
mix: {hunt: 14, core: 2}
