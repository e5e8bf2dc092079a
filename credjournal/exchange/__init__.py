"""Other programs’ files in, and ours out.

An import goes `reading` → `readers` → `stories` → `changes`, and comes back as one of `plans`.
Exports are in `writers`.
"""
