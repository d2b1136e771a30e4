# Set outputs.elastic.url in valence.yml to an address that the container can reach.
services:
  valence:
    build: ../..
    command: [run, --config, /etc/valence/valence.yml, --state, /state, --listen, "0.0.0.0:9419"]
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 1200m
    environment:
      VALENCE_ELASTIC_API_KEY_FILE: /run/secrets/api-key
    secrets: [api-key]
    ports: ["127.0.0.1:9419:9419"]
    volumes:
      - ./valence.yml:/etc/valence/valence.yml:ro
      - /var/log/windows:/var/log/windows:ro
      # The parent of current/, since Zeek rotates into the folders beside it.
      - /opt/zeek/logs:/opt/zeek/logs:ro
      - state:/state

secrets:
  api-key:
    file: /etc/valence/api-key

volumes:
  state:
