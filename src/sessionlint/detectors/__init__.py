"""Finding secrets and machine-specific paths in plain text."""
