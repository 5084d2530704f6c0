"""Configuration, packs and snapshots in; workspaces and findings out."""
