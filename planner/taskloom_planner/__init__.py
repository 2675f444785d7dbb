"""Agents, tools, planners and models. Durability comes from a `journal.host.Host`."""
