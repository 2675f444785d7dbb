"""Celery workers that run tasks on one event loop."""
