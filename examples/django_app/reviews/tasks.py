from celery import shared_task

from reviews.models import Review


@shared_task
def read_review(review_id: int) -> str:
    review = Review.objects.get(id=review_id)
    return f"A review of {review.product}: {review.text}"


@shared_task
def latest_reviews(product: str) -> list[str]:
    """The ten latest reviews of a product."""
    reviews = Review.objects.filter(product=product).order_by("-id")
    return list(reviews.values_list("text", flat=True)[:10])


@shared_task
def save_reply(reply: str, review_id: int) -> None:
    Review.objects.filter(id=review_id).update(reply=reply)


@shared_task
def ask_a_person(review_id: int) -> None:
    Review.objects.filter(id=review_id).update(needs_a_person=True)
