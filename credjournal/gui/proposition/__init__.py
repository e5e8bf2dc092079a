"""One proposition: its credence, the ways to change it, its charts and its log."""
