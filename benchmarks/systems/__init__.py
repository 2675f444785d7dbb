"""One module for each system. Its `connect()` yields a function from queries to their answers."""
