"""What the text of a cell means: a credence, a date or an outcome."""
