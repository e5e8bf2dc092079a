"""From text, workbooks and zip files to rows under a header."""
