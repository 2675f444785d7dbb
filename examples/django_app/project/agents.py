"""What `TASKLOOM_APP` names. Django is set up first, because the tasks import models."""

import django

django.setup()

from reviews.agents import app  # noqa: E402

__all__ = ["app"]
