"""Handing requests to a provider that answers later. A background response is a batch of one."""
