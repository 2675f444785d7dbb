"""One durable model call: journalled, budgeted, guarded, and fitted to the context window."""
