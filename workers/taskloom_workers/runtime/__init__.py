"""Running tasks on one event loop. Nothing here knows Celery."""
