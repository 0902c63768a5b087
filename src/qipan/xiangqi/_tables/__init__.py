"""`tables build` and `tables list`."""
