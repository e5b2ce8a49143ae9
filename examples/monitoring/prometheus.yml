# prometheus --config.file=examples/monitoring/prometheus.yml --web.listen-address=127.0.0.1:9090
scrape_configs:
  - job_name: weft
    scrape_interval: 10s
    static_configs:
      - targets: ["127.0.0.1:9733"]
