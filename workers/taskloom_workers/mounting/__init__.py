"""Working with a user's own Celery app, the one given as `App(celery=...)`: the mounted app.

A Taskloom worker never runs the mounted app, so it takes none of its queues, pools or limits. It
uses that app only as a client does: to send tasks, and to read and write results.
"""
