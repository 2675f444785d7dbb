"""Settings for trying the example on one's own machine."""

import os

DEBUG = True
SECRET_KEY = "only-for-this-example"
ROOT_URLCONF = "project.urls"
INSTALLED_APPS = ["reviews"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "reviews.db"}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CELERY_BROKER_URL = os.environ.get("REDIS_URL", "redis://localhost:6379/0")
CELERY_RESULT_BACKEND = CELERY_BROKER_URL
