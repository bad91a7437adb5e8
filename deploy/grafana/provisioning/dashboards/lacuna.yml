apiVersion: 1
providers:
  - name: Lacuna
    type: file
    options:
      path: /var/lib/grafana/dashboards
