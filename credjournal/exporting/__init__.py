"""The exports: the log, the summary and the calendar."""
