description: What `iseldiff run` does alone. Half a minute of the core subset and of the hunt.
time: 30s
mix: {core: 1, hunt: 2}
