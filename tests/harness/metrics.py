"""Reading what Prometheus would scrape."""

import ssl

import httpx2
from prometheus_client.parser import text_string_to_metric_families

# It is plain HTTP, and loading the certificates for each request would cost more than the request.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def get(url, *, timeout=60, **options):
    return httpx2.get(url, trust_env=False, timeout=timeout, verify=_NO_CERTIFICATES, **options)


def status(url, **options):
    """`None` while nothing listens."""
    try:
        return get(url, **options).status_code
    except httpx2.TransportError:
        return None


class Scrape:
    def __init__(self, url):
        self.text = get(f"{url}/metrics").raise_for_status().text
        families = text_string_to_metric_families(self.text)
        self.samples = [sample for family in families for sample in family.samples]

    def __call__(self, metric, /, **labels):
        """The sum of the matching series, or `None` if there is none."""
        named = (sample for sample in self.samples if sample.name == f"taskloom_{metric}")
        values = [sample.value for sample in named if labels.items() <= sample.labels.items()]
        return sum(values) if values else None
