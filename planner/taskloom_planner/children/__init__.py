"""Child tasks as a model sees them: the `tasks.*` tools, their arguments and results."""
