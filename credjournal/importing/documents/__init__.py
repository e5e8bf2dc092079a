"""From Markdown, HTML and YAML to blocks of text, list items and records."""
