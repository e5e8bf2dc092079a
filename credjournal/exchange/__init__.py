"""Other programs’ files in, and ours out."""
