# One node on the embedded store, with automatic HTTPS. In this folder:
#   echo DOMAIN=race.example.org > .env && docker compose up -d --build
# Any BINRACE_NAME=value line in .env reaches the node too.
name: binrace

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      DOMAIN: ${DOMAIN:?put the name of the site in deploy/.env as DOMAIN=race.example.org}
      NODES: node:8080
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default:
        ipv4_address: 172.30.80.2

  node:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 131072
    env_file: [{ path: .env, required: false }]
    environment:
      BINRACE_PUBLIC_URL: https://${DOMAIN}
      BINRACE_TRUSTED_PROXY: 172.30.80.2
      BINRACE_METRICS_LISTEN: 0.0.0.0:9090
    volumes:
      - data:/data

networks:
  default:
    ipam:
      # The proxy's address lies outside the range that is handed out.
      config: [{ subnet: 172.30.80.0/24, ip_range: 172.30.80.128/25, gateway: 172.30.80.1 }]

volumes:
  certificates:
  data:
