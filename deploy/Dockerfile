# From the repository's root: docker build -f deploy/Dockerfile -t taskloom:0.1.0 .
FROM python:3.11-slim-bookworm AS build
ARG EXTRAS=mcp,otel,vector
COPY . /src
RUN python -m venv /opt/taskloom \
    && /opt/taskloom/bin/pip install --no-cache-dir "/src[${EXTRAS}]"

FROM python:3.11-slim-bookworm
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /var/lib/taskloom taskloom \
    && install -d -o 10001 -g 10001 /var/lib/taskloom /var/lib/chroma /secrets
COPY --from=build /opt/taskloom /opt/taskloom
COPY deploy/make_secrets.py /opt/make_secrets.py
COPY deploy/app /app
ENV PATH=/opt/taskloom/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    TASKLOOM_APP=app:app
WORKDIR /app
USER 10001:10001
CMD ["taskloom", "--help"]
