"""Webhooks: written with the change that they report, and sent until they are taken."""
