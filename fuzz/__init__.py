"""Strategies, campaigns, the reducer, the case store and the command line."""
