FROM python:3.11-slim

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system bloodink \
    && install --directory --owner bloodink --mode 700 /data

USER bloodink
WORKDIR /data
ENV BLOODINK_DATA=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["bloodink"]
CMD ["serve", "--bind", "0.0.0.0"]
