"""What an operator's monitoring sees of one process."""

import httpx2

from tests.harness.metrics import Scrape, get

# As for a Kubernetes probe, an answer that takes longer is a failure.
PATIENCE_S = 2


class Probes:
    def __init__(self, url):
        self._url = url

    def status(self):
        """Of `/readyz`, or `None` if it does not answer."""
        try:
            return get(f"{self._url}/readyz", timeout=PATIENCE_S).status_code
        except httpx2.TransportError:
            return None

    def is_ready(self):
        return self.status() == 200

    def is_failing(self):
        return self.status() != 200

    def says_unready(self):
        return self.status() == 503

    def metric(self, name, **labels):
        """`None` if there is no such series, or no answer."""
        try:
            return Scrape(self._url)(name, **labels)
        except httpx2.TransportError:
            return None
