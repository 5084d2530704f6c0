"""The disk, the index, a commit or a proposed write behind one interface. The only code that runs git."""
