"""A review to keep or share, as HTML or Markdown. Whatever a person typed is escaped, and stays text."""
