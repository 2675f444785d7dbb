"""A real S3 server: MinIO."""

import itertools
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx2

from taskloom.testing import until
from tests.harness.processes import Process, free_port, require

USER, PASSWORD = "taskloom", "only-for-tests"


@dataclass(frozen=True)
class Bucket:
    url: str
    folder: Path

    def keys(self):
        return [path.parent for path in self.folder.rglob("xl.meta")]


class S3:
    def __init__(self, folder):
        self._port, self._data, self._numbers = free_port(), folder / "data", itertools.count()
        self.endpoint = f"http://127.0.0.1:{self._port}"
        self.credentials = {"AWS_ACCESS_KEY_ID": USER, "AWS_SECRET_ACCESS_KEY": PASSWORD}
        self.credentials["NO_PROXY"] = "127.0.0.1"
        env = {"MINIO_ROOT_USER": USER, "MINIO_ROOT_PASSWORD": PASSWORD, "HOME": str(folder)}
        env |= {"MINIO_UPDATE": "off", "MINIO_BROWSER": "off", "MINIO_CI_CD": "on"}
        self._data.mkdir()
        command = [require("minio"), "server", "--address", f"127.0.0.1:{self._port}", self._data]
        self._server = Process(
            command, folder / "minio.log", env={"PATH": os.environ["PATH"], **env}
        )

    def __enter__(self):
        def is_up():
            assert self._server.alive, self._server.output()
            with suppress(httpx2.TransportError):
                return httpx2.get(
                    f"{self.endpoint}/minio/health/cluster", trust_env=False
                ).is_success

        until(is_up, "MinIO is up")
        return self

    def __exit__(self, *_):
        self._server.kill()

    def new_bucket(self):
        """To MinIO, each folder of its data is a bucket."""
        name = f"bucket-{next(self._numbers)}"
        (self._data / name).mkdir()
        return Bucket(f"s3://{name}/taskloom?endpoint={self.endpoint}", self._data / name)
