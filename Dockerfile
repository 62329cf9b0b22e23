# See docs/hosting.md.
FROM python:3.13-slim
COPY pyproject.toml README.md /src/
COPY bot /src/bot
COPY engine /src/engine
COPY migrations /src/migrations
RUN pip install --no-cache-dir '/src[postgres]' && useradd --create-home warroom && install -d -o warroom -m 700 /data
USER warroom
WORKDIR /data
VOLUME /data
CMD ["warroom"]
