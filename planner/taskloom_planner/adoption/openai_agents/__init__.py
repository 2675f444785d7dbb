"""The OpenAI Agents SDK, through copies of its agents whose models and tools take steps."""
