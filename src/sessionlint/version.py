# Static, and equal to pyproject.toml's: pre-commit installs from a clone without tags.
VERSION = "0.1.0"
