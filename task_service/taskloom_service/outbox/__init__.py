"""Webhooks and Celery replies: written with the change that they report, and sent until taken."""
