# Replicas behind nginx. docs/hosting.md lists the settings.
name: priorlab

services:
  app:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      STREAMLIT_SERVER_BASE_URL_PATH: ${BASE_PATH:-}
    deploy:
      replicas: ${REPLICAS:-2}
    restart: unless-stopped

  nginx:
    image: nginx:stable-alpine
    depends_on:
      app:
        condition: service_healthy
        restart: true # nginx looks up the replicas' addresses only when it starts.
    environment:
      BASE_PATH: ${BASE_PATH:-}
      CACHE_DIR: /var/cache/nginx/priorlab
      LISTEN: "80"
      SERVERS: server app:8501;
    ports:
      - ${PUBLISH:-8080}:80
    volumes:
      - ./nginx.conf.template:/etc/nginx/templates/default.conf.template:ro
    restart: unless-stopped
