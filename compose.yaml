# docker compose up --detach
# docker compose exec api taskloom keys create          a key for http://localhost:8000
# docker compose exec flower cat /secrets/flower_login  the login for http://localhost:5555
#
# Model keys and settings go into .env, beside this file. See docs/operations/deploy.md.
name: taskloom

x-image: &image
  build:
    context: .
    dockerfile: deploy/Dockerfile
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-taskloom: &taskloom
  <<: *image
  restart: unless-stopped
  env_file:
    - path: .env
      required: false
  environment:
    TASKLOOM_SECRETS_DIR: /secrets
    TASKLOOM_FLOWER_URL: http://localhost:${FLOWER_PORT:-5555}
    TASKLOOM_CHROMA_URL: http://chroma:8001
  volumes:
    - secrets:/secrets:ro
    - home:/var/lib/taskloom
    - ${APP_DIR:-./deploy/app}:/app:ro
  networks: [default, stores]
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-checks: &checks
  interval: 5s
  timeout: 5s
  retries: 12
  start_period: 30s

services:
  secrets:
    <<: *image
    command: [python, /opt/make_secrets.py, /secrets]
    volumes: ["secrets:/secrets"]
    network_mode: none

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: taskloom
      POSTGRES_PASSWORD_FILE: /secrets/postgres_password
    volumes: ["secrets:/secrets:ro", "postgres:/var/lib/postgresql/data"]
    networks: [stores]
    healthcheck:
      <<: *checks
      # Over TCP, because the image's first start runs a passing server on the socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, taskloom]
    depends_on:
      secrets:
        condition: service_completed_successfully

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, /secrets/redis.conf]
    volumes: ["secrets:/secrets:ro"]
    networks: [stores]
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /secrets/redis_password) redis-cli ping | grep -q PONG"]
    depends_on:
      secrets:
        condition: service_completed_successfully

  # Chroma has no password of its own, so it is only on the internal network.
  chroma:
    <<: *image
    restart: unless-stopped
    command: [chroma, run, --path, /var/lib/chroma, --host, 0.0.0.0, --port, "8001"]
    volumes: ["chroma:/var/lib/chroma"]
    networks: [stores]

  migrate:
    <<: *taskloom
    restart: "no"
    command: [taskloom, migrate]
    depends_on:
      postgres:
        condition: service_healthy

  api:
    <<: *taskloom
    command: [taskloom, api, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:${API_PORT:-8000}:8000"]
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]

  worker:
    <<: *taskloom
    command: [taskloom, worker, --metrics-host, 0.0.0.0, --metrics-port, "9100", --drain-s, "25"]
    stop_grace_period: 55s
    deploy:
      replicas: ${WORKERS:-2}
    healthcheck:
      <<: *checks
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:9100/readyz')"]

  flower:
    <<: *taskloom
    command:
      - sh
      - -c
      - FLOWER_BASIC_AUTH=$$(cat /secrets/flower_login) exec taskloom flower --host 0.0.0.0 --port 5555
    ports: ["127.0.0.1:${FLOWER_PORT:-5555}:5555"]

networks:
  stores:
    internal: true

volumes:
  secrets:
  postgres:
  chroma:
  home:
