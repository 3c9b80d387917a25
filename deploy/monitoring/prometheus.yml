global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # Through the collector, since a worker has no listener and Prometheus then needs no key.
  - job_name: collector
    honor_labels: true # Keeps each process's own job and instance.
    static_configs:
      - targets: ["collector:8889"]
