"""Other programs’ files, and our own exports, into a journal.

An import goes `detect` → `formats` → `drafts` → `edits` → `reconcile` or `merge`, and comes back as a `plan`.
"""
