"""Markdown as people write it: sections, entries, fields, tables and references, with positions."""
