"""The journal's file: the only SQL."""
