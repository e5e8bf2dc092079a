"""Exchanging entries with other computers through a folder that something else carries. See docs/sync.md."""
