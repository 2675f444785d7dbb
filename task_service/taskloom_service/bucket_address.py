"""`TASKLOOM_ARTIFACTS_URL`."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl

_URL = re.compile(r"s3://([a-z0-9][a-z0-9.-]{1,62})((?:/[\w.-]+)*)/?(?:\?(.*))?", re.ASCII)
_ENDPOINT = re.compile(r"https?://[^\s@?#]+")


class BucketAddress(NamedTuple):
    folder: str
    """As `s3://bucket/prefix`."""
    endpoint: str | None
    region: str | None


def parse_bucket_url(url: str) -> BucketAddress:
    if not (found := _URL.fullmatch(url.strip())) or "/." in found[2]:
        raise ValueError(
            "use s3://BUCKET/FOLDER, with the keys in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
        )
    options = dict(parse_qsl(found[3] or "", keep_blank_values=True))
    endpoint, region = options.pop("endpoint", None), options.pop("region", None)
    if options or (endpoint is not None and not _ENDPOINT.fullmatch(endpoint)):
        raise ValueError("its only options are `region`, and `endpoint` with an http(s) address")
    return BucketAddress(f"s3://{found[1]}{found[2]}", endpoint and endpoint.rstrip("/"), region)
