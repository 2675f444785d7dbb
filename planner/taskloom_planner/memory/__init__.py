"""What outlasts one task: a session's earlier turns, and what agents have chosen to remember."""
