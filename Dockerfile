FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1
COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source
RUN useradd --uid 10001 --no-create-home belieflab
USER 10001

EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
CMD ["belieflab", "serve", "--host", "0.0.0.0", "--port", "8000"]
