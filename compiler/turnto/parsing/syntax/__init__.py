"""From Markdown files to the syntax tree. It starts at `manuscript.read_manuscript`."""
