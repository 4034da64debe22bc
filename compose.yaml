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
        - import pathlib, storage.lock; exit(not storage.lock.bot_is_running(pathlib.Path('/data/ladderkeep.db')))
      interval: 1m
    init: true
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
