"""Rules over what enters and leaves a task, and the redaction of secrets."""
