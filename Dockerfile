FROM python:3.15-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY migrations migrations
COPY rules rules
RUN python -m venv /opt/street-level \
    && /opt/street-level/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.15-slim
# FriBiDi lets the pictures set Arabic, Hebrew, Devanagari and Thai names.
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --home-dir /data --no-create-home street-level \
    && install -d -o street-level -g street-level -m 700 /data
COPY --from=build /opt/street-level /opt/street-level
ENV PATH=/opt/street-level/bin:$PATH STREET_LEVEL_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["street-level", "health"]
ENTRYPOINT ["street-level"]
CMD ["run"]
