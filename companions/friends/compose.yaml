# All of friends in containers, published on 127.0.0.1 only. Start it with: docker compose up --build
# The data is in volumes, which outlast "docker compose down" unless that gets --volumes.
name: friends

x-friends: &friends
  build: .
  restart: unless-stopped

services:
  kafka:
    image: apache/kafka:4.3.2
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      # A broker tells each client where to come back, so the host and the containers need a listener each.
      KAFKA_LISTENERS: HOST://:9092,INSIDE://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INSIDE://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data

  cassandra:
    image: cassandra:5.0
    restart: unless-stopped
    stop_grace_period: 1m
    volumes: ["cassandra:/var/lib/cassandra"]
    environment:
      MAX_HEAP_SIZE: 1G

  redis:
    image: redis:8.8
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always]
    ports: ["127.0.0.1:6379:6379"]
    volumes: ["redis:/data"]

  # The processor and the servers wait for whatever is not up yet.
  process:
    <<: *friends
    depends_on: [kafka, cassandra, redis]
    command: >-
      process --kafka kafka:19092 --store cql://cassandra/friends --redis redis://redis --instance compose

  # A server without TLS and tokens listens only on loopback, so the two share that of nginx.
  serve-1:
    <<: *friends
    network_mode: service:nginx
    command: serve --store cql://cassandra/friends --redis redis://redis --listen 127.0.0.1:7071

  serve-2:
    <<: *friends
    network_mode: service:nginx
    command: serve --store cql://cassandra/friends --redis redis://redis --listen 127.0.0.1:7072

  nginx:
    image: nginx:1.31
    restart: unless-stopped
    ports: ["127.0.0.1:7070:7070"]
    volumes: ["./deploy/nginx.conf:/friends.conf:ro"]
    # A published port does not reach a container's loopback.
    command:
      - sh
      - -c
      - sed 's/listen 127.0.0.1:/listen /' /friends.conf >/tmp/nginx.conf && exec nginx -p /tmp -c /tmp/nginx.conf

volumes:
  kafka:
  cassandra:
  redis:
