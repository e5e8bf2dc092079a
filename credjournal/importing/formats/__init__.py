"""A reader for each format. Each fills in `Inquiry.found`, and writes nothing."""
