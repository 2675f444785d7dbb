"""Prometheus metrics. No label holds a tenant, or anything that a caller wrote."""
