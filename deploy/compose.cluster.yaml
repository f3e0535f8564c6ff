# A proxy with automatic HTTPS, two nodes and a Redis that keeps everything. In this folder:
#   printf '%s\n' DOMAIN=race.example.org COMPOSE_FILE=compose.cluster.yaml > .env && docker compose up -d --build
name: binrace

x-node: &node
  extends: { file: compose.yaml, service: node }
  depends_on:
    redis: { condition: service_healthy }

services:
  proxy:
    extends: { file: compose.yaml, service: proxy }
    environment:
      NODES: node1:8080 node2:8080

  node1:
    <<: *node
    environment:
      BINRACE_REDIS: redis://redis
      BINRACE_ADVERTISE: node1:8080

  node2:
    <<: *node
    environment:
      BINRACE_REDIS: redis://redis
      BINRACE_ADVERTISE: node2:8080

  # It has no password, so publish no port of it.
  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, everysec, --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      start_period: 5m
    volumes:
      - redis:/data

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.80.0/24, ip_range: 172.30.80.128/25, gateway: 172.30.80.1 }]

volumes:
  certificates:
  # The nodes leave it empty. It is a place for backups.
  data:
  redis:
