# Postgres and two replicas behind an HTTPS proxy. docs/operators/compose.md says what to put in .env.
name: pegboard

x-logging: &logging
  driver: local
  options: { max-size: 20m, max-file: "5" }

x-replica: &replica
  build: .
  restart: unless-stopped
  logging: *logging
  depends_on:
    postgres:
      condition: service_healthy
  command: serve ${PEGBOARD_EXERCISES:+--exercises /exercises}
  environment:
    PEGBOARD_DATABASE: ${PEGBOARD_DATABASE:-postgres://pegboard@postgres/pegboard}
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a POSTGRES_PASSWORD in .env}
    PEGBOARD_PUBLIC_URL: ${PEGBOARD_PUBLIC_URL:?set PEGBOARD_PUBLIC_URL in .env}
    PEGBOARD_LOG_FORMAT: ${PEGBOARD_LOG_FORMAT:-json}
    PEGBOARD_METRICS_LISTEN: ${PEGBOARD_METRICS_LISTEN:-0.0.0.0:9090}
    # These are passed on only if they are set.
    PEGBOARD_ATTEMPTS_PER_MINUTE:
    PEGBOARD_GUESTS:
    PEGBOARD_LOG_LEVEL:
    PEGBOARD_QUEUE_LIMIT:
    PEGBOARD_RUNS_PER_MINUTE:
    PEGBOARD_WORKERS:
    TZ:
  volumes:
    # A mount cannot be optional. Without PEGBOARD_EXERCISES, the server does not read this one.
    - type: bind
      source: ${PEGBOARD_EXERCISES:-./exercises}
      target: /exercises
      read_only: true
      bind: { create_host_path: false }
  read_only: true
  tmpfs: [/tmp, "/data:uid=10001,gid=10001"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: pegboard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pegboard]
      interval: 5s
      start_period: 30s

  pegboard-1: *replica

  pegboard-2: *replica

  proxy:
    image: caddy:2.11
    restart: unless-stopped
    logging: *logging
    command:
      - sh
      - -c
      - PEGBOARD_PUBLIC_URL=$${PEGBOARD_PUBLIC_URL%/} exec caddy run --config /etc/caddy/Caddyfile
    depends_on:
      pegboard-1:
        condition: service_healthy
      pegboard-2:
        condition: service_healthy
    environment:
      PEGBOARD_PUBLIC_URL: ${PEGBOARD_PUBLIC_URL:?set PEGBOARD_PUBLIC_URL in .env}
      REPLICAS: pegboard-1:8080 pegboard-2:8080
    ports: ["${HTTP_PORT:-80}:80", "${HTTPS_PORT:-443}:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 10s

volumes:
  database:
  certificates:
