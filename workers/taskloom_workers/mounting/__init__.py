"""Living beside a user's own Celery app, here called the shop.

A Taskloom worker never runs the shop's app, so it takes none of its queues, pools or limits. It
uses that app only as a client does: to send tasks, and to read and write results.
"""
