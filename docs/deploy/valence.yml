# yaml-language-server: $schema=config.schema.json
state: /var/lib/valence

inputs:
  follow:
    - /var/log/windows/*.jsonl
    - /opt/zeek/logs/current/*.log

outputs:
  elastic:
    url: https://localhost:9200

since: 7d
