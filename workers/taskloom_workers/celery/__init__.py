"""The Celery app of Taskloom: its pool, publisher and consumer."""
