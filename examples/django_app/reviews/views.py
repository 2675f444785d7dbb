from celery import chain
from django.db import transaction
from django.forms import model_to_dict, modelform_factory
from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST
from project.celery import celery

from reviews.models import Review
from reviews.tasks import ask_a_person, read_review, save_reply

ReviewForm = modelform_factory(Review, fields=["product", "text"])


@require_POST
def add_review(request: HttpRequest) -> JsonResponse:
    form = ReviewForm(request.POST)
    if not form.is_valid():
        return JsonResponse(form.errors, status=400)
    review = form.save()
    # The job names no query, so it takes the result of the task before it.
    write_reply = celery.signature("taskloom.submit", kwargs={"agent": "replier"})
    write_reply.link_error(ask_a_person.si(review.pk))
    work = chain(read_review.s(review.pk), write_reply, save_reply.s(review.pk))
    transaction.on_commit(work.delay)
    return JsonResponse({"id": review.pk}, status=202)


def show_review(request: HttpRequest, review_id: int) -> JsonResponse:
    return JsonResponse(model_to_dict(get_object_or_404(Review, id=review_id)))
