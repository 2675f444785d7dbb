"""Agents, tools, strategies and models. Durability comes from a `planner.host.Host`."""
