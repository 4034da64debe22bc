services:
  ladderkeep:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the database belongs on the volume.
      LADDERKEEP_DATABASE: /data/ladderkeep.db
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
