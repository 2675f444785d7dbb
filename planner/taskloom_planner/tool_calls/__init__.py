"""One durable tool call. `tool_call.py` has its stages in order."""
