"""Immutable records, and how credences, dates and searches read and write as text."""
