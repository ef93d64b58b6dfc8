FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1

WORKDIR /src
COPY requirements.txt .
RUN pip install --requirement requirements.txt
COPY . .
RUN pip install --no-deps . && useradd --uid 10001 --create-home numbermatch && install -d -o numbermatch /data

USER 10001
WORKDIR /data
# No volume is declared, since some hosts refuse to build an image that has one. The bot stops if /data is not one.
ENV NUMBERMATCH_CONTAINER=1
ENV DATABASE_URL=sqlite:////data/numbermatch.db
ENTRYPOINT ["numbermatch"]
