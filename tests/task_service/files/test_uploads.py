"""Uploads, in the database and in a bucket of a real S3 server."""

import io
import json
import os
import random

import httpx2
import pytest

from taskloom import (
    Agent,
    App,
    AsyncClient,
    Client,
    Conflict,
    InvalidRequest,
    NotFound,
    TaskloomError,
    TooLarge,
    Unavailable,
    workflow,
)
from taskloom.testing import say
from taskloom_service.auth.keys import create_key
from taskloom_service.scheduling.retention import remove_expired, remove_uploads
from tests.harness.processes import free_port
from tests.harness.workflows import count, output_of, waits_for
from tests.taskloom.terminal import taskloom

LARGE = random.Random(1).randbytes(12_000_000)


@workflow
async def reverse(ctx) -> str:
    await ctx.wait_for("go")
    content = await ctx.step("read", ctx.artifacts.download, ctx.files[0].id)
    return (await ctx.step("store", ctx.artifacts.upload, content[::-1], name="out.bin")).id


APP = App(agents=[reverse])


@pytest.fixture(params=["database", pytest.param("bucket", marks=pytest.mark.slow)])
def start(request, loom_on_each_database):
    """The run's `stored()` counts the pieces of content that are kept."""
    bucket = request.getfixturevalue("bucket") if request.param == "bucket" else None

    def start(**settings):
        run = loom_on_each_database(APP, artifacts_url=bucket and bucket.url, **settings)

        def stored():
            run.call(run.service.files.remove_loose())
            return len(bucket.keys()) if bucket else count(run, "artifact_parts")

        run.stored = stored
        return run

    return start


def test_a_file_goes_in_through_a_job_and_out_and_leaves_nothing_behind(start, tmp_path):
    run, db = (run := start()), run.service.store.db
    (tmp_path / "große Datei.bin").write_bytes(LARGE)
    file = run.client.upload(tmp_path / "große Datei.bin")
    assert (file.name, file.size) == ("große Datei.bin", len(LARGE))
    assert run.client.download(file.id) == LARGE and run.stored()

    small = run.client.upload(b"\x00\xffabc", name="small.bin")
    task = run.client.submit("reverse", files=[small])
    waits_for(run, task, "go")
    with pytest.raises(Conflict, match=task.id):
        run.client.delete_upload(small.id)
    run.call(remove_uploads(db, 0))
    with pytest.raises(NotFound):
        run.client.download(file.id)
    run.client.signal("go")
    assert run.client.download(output_of(task)) == b"cba\xff\x00"

    run.client.delete_upload(small.id)
    run.call(remove_expired(db, 0))
    assert run.stored() == count(run, "artifacts") == count(run, "loose_content") == 0


def test_the_limit_holds_with_and_without_a_length_and_nothing_is_kept(start):
    run = start(max_artifact_bytes=6_000_000)
    assert run.client.upload(LARGE[:6_000_000], name="a").size == 6_000_000
    before = run.stored()
    with pytest.raises(TooLarge, match="TASKLOOM_MAX_ARTIFACT_BYTES"):
        run.client.upload(LARGE[:6_000_001], name="a")
    chunks = (LARGE[at : at + 500_000] for at in range(0, 7_000_000, 500_000))
    refused = httpx2.post(f"{run.url}/v1/artifacts?name=a", content=chunks, trust_env=False)
    assert refused.status_code == 413 and run.stored() == before


async def test_the_async_client_uploads_open_files_and_pipes(loom):
    run = loom(APP)
    reading, writing = os.pipe()
    os.write(writing, b"from a pipe")
    os.close(writing)
    async with AsyncClient(run.url) as client:
        with os.fdopen(reading, "rb") as pipe:
            for source in (io.BytesIO(b"from a pipe"), pipe):
                file = await client.upload(source, name="../a\\b.txt")
                assert await client.download(file.id) == b"from a pipe"
                assert (file.name, file.type) == (".._a_b.txt", "text/plain")


@pytest.mark.parametrize(
    ("source", "fields", "said"),
    [
        (b"", {"name": "a"}, "empty"),
        (b"a", {}, "no name"),
        (b"a", {"name": "a", "type": "multipart/form-data"}, "--data-binary"),
        (b"a", {"name": "a", "type": "pdf"}, "media type"),
        (io.StringIO("a"), {"name": "a"}, '"rb"'),
        ("/no/such/file", {}, "Check the path"),
    ],
)
def test_a_wrong_upload_is_refused_with_its_remedy(loom, source, fields, said):
    with pytest.raises(InvalidRequest, match=said):
        loom(APP, worker=False).client.upload(source, **fields)


def test_a_tenant_cannot_reach_anothers_upload(loom):
    run = loom(APP)
    file = run.client.upload(b"secret", name="a.txt")
    with Client(run.url, run.call(create_key(run.service.store, "other", ["*"], None))) as other:
        for reach in (other.download, other.delete_upload):
            with pytest.raises(NotFound):
                reach(file.id)
        with pytest.raises(InvalidRequest, match="no artifact"):
            other.submit("reverse", files=[file])


@pytest.mark.slow
def test_earlier_artifacts_stay_readable_after_the_move_to_a_bucket(loom, bucket, tmp_path):
    url = f"sqlite:///{tmp_path}/kept.db"
    old = loom(APP, database_url=url, worker=False).client.upload(b"old", name="a")
    client = loom(APP, database_url=url, worker=False, artifacts_url=bucket.url).client
    new = client.upload(b"new", name="a")
    assert [client.download(file.id) for file in (old, new)] == [b"old", b"new"]
    assert len(bucket.keys()) == 1


@pytest.mark.slow
def test_a_wrong_bucket_or_key_or_a_store_that_is_down_is_named(loom, bucket, monkeypatch):
    def upload(url):
        with Client(loom(APP, artifacts_url=url, worker=False, lease_s=1).url, retry_s=0) as client:
            client.upload(b"a", name="a")

    with pytest.raises(TaskloomError, match="NoSuchBucket"):
        upload(bucket.url.replace("s3://", "s3://no-"))
    with pytest.raises(Unavailable, match="not available"):
        upload(f"s3://any?endpoint=http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    with pytest.raises(TaskloomError, match="credentials"):
        upload(bucket.url)


def test_an_upload_stays_while_a_schedule_names_it_and_a_fork_needs_it(loom_on_each_database):
    run = loom_on_each_database(App(agents=[Agent("a", llm="any")]))
    run.model.default(say("read"))
    file = run.client.upload(b"text", name="a.txt")
    (task := run.client.submit("a", "q", files=[file])).result()
    run.client.create_schedule("yearly", "0 0 1 6 *", "a", "q", files=[file])
    with pytest.raises(Conflict, match="The schedule yearly"):
        run.client.delete_upload(file.id)
    run.client.delete_schedule("yearly")
    run.client.delete_upload(file.id)
    with pytest.raises(Conflict, match="has been deleted"):
        task.fork(0)


@pytest.mark.slow
def test_check_tries_the_bucket_and_leaves_nothing_in_it(bucket, s3, tmp_path):
    def status(url):
        done = taskloom(
            "check", "--json", cwd=tmp_path, TASKLOOM_ARTIFACTS_URL=url, **s3.credentials,
            TASKLOOM_DATABASE_URL=f"sqlite:///{tmp_path}/db",
        )  # fmt: skip
        return next(each for each in json.loads(done.stdout) if each["part"] == "artifacts")

    assert status(bucket.url)["status"] == "ok" and not bucket.keys()
    assert "NoSuchBucket" in status(bucket.url.replace("bucket-", "missing-"))["message"]
