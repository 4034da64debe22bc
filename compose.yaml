services:
  ladderkeep:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the database belongs on the volume.
      LADDERKEEP_DATABASE: /data/ladderkeep.db
      # Docker cannot tell a refused token from a crash, so the bot itself stays stopped after one.
      LADDERKEEP_SUPERVISED: "true"
    volumes:
      - data:/data
    # Not on-failure, which would leave the bot off after a reboot.
    restart: unless-stopped
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import pathlib, storage.engine.lock as lock; exit(not lock.bot_is_running(pathlib.Path('/data/ladderkeep.db')))
      interval: 1m
    init: true
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

  # Started only with `docker compose --profile web`, or with COMPOSE_PROFILES=web in .env.
  web:
    build: .
    command: [web]
    profiles: [web]
    depends_on: [ladderkeep]
    # Not the whole of .env: what faces the internet has no use for the bot's token.
    environment:
      LADDERKEEP_PUBLIC_URL: ${LADDERKEEP_PUBLIC_URL:-}
      LADDERKEEP_BACKUP_FOLDER: ${LADDERKEEP_BACKUP_FOLDER:-}
      LADDERKEEP_LOG_LEVEL: ${LADDERKEEP_LOG_LEVEL:-}
      LADDERKEEP_WEB_RATE: ${LADDERKEEP_WEB_RATE:-}
      LADDERKEEP_WEB_HOST: 0.0.0.0
      # A proxy on the host arrives from the gateway of one of Docker's networks.
      LADDERKEEP_WEB_PROXIES: ${LADDERKEEP_WEB_PROXIES:-172.16.0.0/12,192.168.0.0/16}
    ports:
      - "127.0.0.1:${LADDERKEEP_WEB_PORT:-8080}:8080"
    volumes:
      - data:/data
    restart: unless-stopped
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen('http://127.0.0.1:8080/api/v1/openapi.json')
      interval: 1m
    init: true
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
