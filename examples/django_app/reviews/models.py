from django.db import models


class Review(models.Model):
    product = models.CharField(max_length=100)
    text = models.CharField(max_length=10_000)
    reply = models.TextField(blank=True)
    needs_a_person = models.BooleanField(default=False)
