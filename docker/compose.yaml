# Elasticsearch and the review server on this machine's loopback, and a nightly job.
# docs/cluster.md and docs/server.md say how to use them.
name: plagindex

x-index: &index
  PLAGINDEX_INDEX: http://elasticsearch:9200/courses
  PLAGINDEX_USER: elastic
  PLAGINDEX_PASSWORD: ${PLAGINDEX_PASSWORD:?set it to a password of at least six characters}

services:
  elasticsearch:
    image: elasticsearch:9.1.0
    environment:
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
      ELASTIC_PASSWORD: ${PLAGINDEX_PASSWORD:?set it to a password of at least six characters}
      ES_JAVA_OPTS: -Xms2g -Xmx2g
    ports:
      - 127.0.0.1:9200:9200
    volumes:
      - data:/usr/share/elasticsearch/data
    healthcheck:
      # The password reaches curl through a pipe, since any user can read a process's arguments.
      test:
        - CMD-SHELL
        - >-
          printf 'Authorization: Basic %s' "$$(printf 'elastic:%s' "$$ELASTIC_PASSWORD" | base64 -w0)"
          | curl -fsS -H @- 'http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=5s'
      interval: 10s
      timeout: 10s
      retries: 6
      start_period: 2m
    restart: unless-stopped

  nightly:
    build: &image
      context: ..
      dockerfile: docker/Dockerfile
    entrypoint: [nightly]
    init: true
    environment:
      <<: *index
      NIGHTLY_AT: ${NIGHTLY_AT:-02:30}
      TZ: ${TZ:-UTC}
    volumes:
      - ${COURSES:?set it to the folder that holds the submissions}:/courses:ro
      - reports:/reports
      - home:/home/plagindex
    working_dir: /courses
    depends_on:
      elasticsearch:
        condition: service_healthy
    restart: unless-stopped

  server:
    build: *image
    command: [serve, --host, 0.0.0.0, --port, "8000", --moss-port, "7690"]
    init: true
    environment:
      <<: *index
      PLAGINDEX_URL: ${PLAGINDEX_URL:-http://127.0.0.1:8000}
    ports:
      - 127.0.0.1:8000:8000
      - 127.0.0.1:7690:7690
    volumes:
      # MOSS results are kept here, where a `remove` in either container erases them.
      - home:/home/plagindex
    cap_drop: [ALL]
    logging:
      driver: local  # It rotates the log of requests, which the default lets grow until the disk is full.
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/api/v1/health')"]
      interval: 30s
      timeout: 10s
      start_period: 1m
    depends_on:
      elasticsearch:
        condition: service_healthy
    restart: unless-stopped

volumes:
  data:
  reports:
  home:
