"""A reader for each format. Each fills in `ImportContext.parsed`, and writes nothing."""
