# One replica. From the top of the repository: docker build -f deploy/Dockerfile .
FROM python:3.11-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt && useradd --create-home --uid 10001 priorlab
COPY . .
USER 10001

# A replica is one core's worth of work, so numpy needs no threads of its own.
ENV STREAMLIT_SERVER_HEADLESS=true \
    OPENBLAS_NUM_THREADS=1

EXPOSE 8501
HEALTHCHECK --interval=10s --timeout=10s --start-period=30s CMD ["python", "-c", "import http.client, os; server = http.client.HTTPConnection('127.0.0.1', 8501); server.request('GET', os.getenv('STREAMLIT_SERVER_BASE_URL_PATH', '') + '/_stcore/health'); assert server.getresponse().status == 200"]
CMD ["python", "launcher.py", "--host", "0.0.0.0", "--port", "8501"]
