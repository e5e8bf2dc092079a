"""From what a reader found to the drafts of each proposition."""
