# From the repository's root: docker build -f docker/Dockerfile -t plagindex .
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/plagindex \
    && /opt/plagindex/bin/pip install --no-cache-dir "/source[elasticsearch,opensearch,server,text]"

FROM python:3.13-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends git openssh-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home plagindex \
    && install -d -m 700 -o plagindex -g plagindex /reports
COPY --from=build /opt/plagindex /opt/plagindex
COPY docker/nightly /usr/local/bin/nightly
ENV PATH=/opt/plagindex/bin:$PATH
USER 1000:1000
WORKDIR /home/plagindex
ENTRYPOINT ["plagindex"]
CMD ["--help"]
