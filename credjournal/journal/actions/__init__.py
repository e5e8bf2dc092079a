"""Functions that turn what was typed into an `Action`, or raise `JournalError` naming the field. None writes."""
