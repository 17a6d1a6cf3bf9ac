FROM node:20-bookworm-slim AS node

FROM rust:1.95-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --bin pegboard \
    && install -D target/release/pegboard /pegboard/pegboard \
    && /pegboard/pegboard precompile

FROM debian:bookworm-slim
# curl is for the health check, tzdata for due dates, and the certificates for integrations.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group pegboard \
    && install -d -o pegboard -g pegboard /data
COPY --from=build /pegboard/ /usr/local/bin/
USER 10001:10001
WORKDIR /data
# Without --database, the school is in /data/pegboard.db.
VOLUME /data
ENV PEGBOARD_LISTEN=0.0.0.0:8080 PEGBOARD_IN_CONTAINER=true
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=2m \
    CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["pegboard"]
CMD ["serve"]
