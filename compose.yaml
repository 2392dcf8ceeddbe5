# Two processes, a shard each, on one PostgreSQL. See docs/scaling.md.
# .env needs DISCORD_TOKEN, and a POSTGRES_PASSWORD of letters and digits.

x-bot: &bot
  build: .
  env_file: .env
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy

x-settings: &settings
  UTTT_DATABASE: postgresql://uttt:${POSTGRES_PASSWORD:?set it in .env}@database/uttt
  UTTT_SHARDS: "2"

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: uttt
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "uttt"]
      interval: 5s

  bot-0:
    <<: *bot
    environment:
      <<: *settings
      UTTT_SHARD_IDS: "0"
    volumes:
      - bot-0:/data

  bot-1:
    <<: *bot
    environment:
      <<: *settings
      UTTT_SHARD_IDS: "1"
    volumes:
      - bot-1:/data

volumes:
  database:
  bot-0:
  bot-1:
