FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
# uv keeps to the tested versions that pyproject.toml pins.
RUN UV_PROJECT_ENVIRONMENT=/opt/ladderkeep uv sync --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data ladderkeep && install -d -o ladderkeep -m 700 /data
COPY --from=build /opt/ladderkeep /opt/ladderkeep
ENV PATH=/opt/ladderkeep/bin:$PATH LADDERKEEP_DATABASE=/data/ladderkeep.db
USER ladderkeep
WORKDIR /data
VOLUME /data
ENTRYPOINT ["ladderkeep"]
CMD ["run"]
