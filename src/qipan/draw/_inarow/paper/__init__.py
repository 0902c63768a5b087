"""The write-up of a board: its contents, and those as HTML and as LaTeX."""
