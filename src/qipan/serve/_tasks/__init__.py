"""What the page can ask, as calls on the public API. Each runs in a child process.

Several calls of the library take a string as a path. So text from a question is first made into
bytes, a `Board` or a `Puzzle`, and the only files are those that a task names itself.
"""
