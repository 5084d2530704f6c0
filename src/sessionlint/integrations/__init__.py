"""Adapters for pre-commit, CI and agents, and setting them up."""
