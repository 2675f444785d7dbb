"""The Celery app of Taskloom: its settings, pool, publisher and consumer."""
