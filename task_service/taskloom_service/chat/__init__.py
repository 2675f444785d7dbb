"""End users' conversations, in the AI SDK's UI message protocol."""
