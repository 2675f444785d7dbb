"""What can happen to a task. Each function runs inside a `Unit`, under its session's lock."""
