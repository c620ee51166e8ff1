# A club's server: Caddy for HTTPS, Blood & Ink, and PostgreSQL. See docs/club.md.
name: bloodink

services:
  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    depends_on:
      app:
        condition: service_healthy
    environment:
      BLOODINK_HOST: &host ${BLOODINK_HOST:?give the server's name in deploy/.env, as in docs/club.md}
      BLOODINK_UPSTREAM: app:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    networks:
      front:
        ipv4_address: &proxy ${BLOODINK_SUBNET:-172.29.84}.2
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 10s

  app:
    build: ..
    command: [serve, --bind, 0.0.0.0, --workers, "${BLOODINK_WORKERS:-2}"]
    init: true
    restart: unless-stopped
    depends_on:
      db:
        condition: service_healthy
    environment:
      BLOODINK_HOSTS: *host
      BLOODINK_HTTPS: "true"
      BLOODINK_PROXIES: *proxy
      BLOODINK_INVITED_ONLY: ${BLOODINK_INVITED_ONLY:-true}
      # Empty, it is made at the first start and kept in the volume.
      BLOODINK_SECRET_KEY: ${BLOODINK_SECRET_KEY:-}
      DATABASE_URL: postgres://bloodink@db/bloodink
      # Apart from the URL, so that none of its characters needs escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?give a password in deploy/.env, as in docs/club.md}
    networks: [front, back]
    volumes:
      - data:/data
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/healthz", timeout=8)
      interval: 10s
      timeout: 10s
      # It migrates the database before it answers.
      start_period: 5m

  db:
    image: postgres:17
    # By default an error is logged with its statement and its row, which can hold sealed text.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    restart: unless-stopped
    environment:
      POSTGRES_USER: bloodink
      POSTGRES_PASSWORD: *password
    networks: [back]
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket file.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=bloodink]
      interval: 5s
      start_period: 1m

networks:
  front:
    ipam:
      config:
        - subnet: ${BLOODINK_SUBNET:-172.29.84}.0/24
          # Caddy's address is outside this range, so no other container can be given it.
          ip_range: ${BLOODINK_SUBNET:-172.29.84}.128/25
          gateway: ${BLOODINK_SUBNET:-172.29.84}.1
  back:
    internal: true

volumes:
  certificates:
  data:
  database:
