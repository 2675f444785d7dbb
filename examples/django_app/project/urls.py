from django.urls import path
from reviews import views

urlpatterns = [
    path("reviews", views.add_review),
    path("reviews/<int:review_id>", views.show_review),
]
