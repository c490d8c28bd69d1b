# Elasticsearch on this machine's loopback, and a nightly job. docs/cluster.md says how to use it.
name: plagindex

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
    build:
      context: ..
      dockerfile: docker/Dockerfile
    entrypoint: [nightly]
    init: true
    environment:
      PLAGINDEX_INDEX: http://elasticsearch:9200/courses
      PLAGINDEX_USER: elastic
      PLAGINDEX_PASSWORD: ${PLAGINDEX_PASSWORD:?set it to a password of at least six characters}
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

volumes:
  data:
  reports:
  home:
