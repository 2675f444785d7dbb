"""The same agent work on Taskloom and on its alternatives. docs/performance.md gives the method."""
