"""Makes the rule files installable; see docs/writing-rules.md for their format."""
