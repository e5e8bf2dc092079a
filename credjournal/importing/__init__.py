"""Other programs’ files, and our own exports, into a journal.

An import goes `detect` → `formats` → `drafts` → `reconcile` or `merge`, and comes back as a `plan`.
"""
