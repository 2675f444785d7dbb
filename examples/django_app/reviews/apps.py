from importlib import import_module

from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "reviews"

    def ready(self) -> None:
        # Web processes and Celery's workers both send jobs, so both need the mount.
        import_module("reviews.agents")
