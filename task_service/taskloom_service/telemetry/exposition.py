"""The format in which the API and the workers serve their metrics."""

# What `generate_latest` writes. The library's name for this differs between its releases.
METRICS_CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
