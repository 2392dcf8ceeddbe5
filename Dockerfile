FROM python:3.11-slim

RUN useradd --uid 10001 --no-create-home --home-dir /data uttt \
    && install -d -o uttt -g uttt /data

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && rm -rf /src

# The AI is compiled for the host's processor at the first start, and kept in the volume.
ENV UTTT_DATABASE=/data/uttt.db \
    UTTT_CACHE_DIR=/data/cache \
    UTTT_HEALTH_PORT=8080
USER uttt
WORKDIR /data

# With the port set to nothing there is no endpoint to ask.
HEALTHCHECK --start-period=3m CMD ["python", "-c", \
    "import os, urllib.request as r; port = ''.join(filter(str.isdigit, os.environ['UTTT_HEALTH_PORT'])); port and r.build_opener(r.ProxyHandler({})).open(f'http://127.0.0.1:{port}/health', timeout=5)"]

ENTRYPOINT ["uttt"]
CMD ["run"]
