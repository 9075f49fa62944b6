# promtool test rules alerts-test.yml
rule_files: [alerts.yml]
tests:
  - name: Two nodes that see the same dead letters raise one alert, and their age raises none
    interval: 1m
    input_series:
      - {series: 'outbox_dead_letters{job="shop", instance="a", destination="mail"}', values: 3+0x20}
      - {series: 'outbox_dead_letters{job="shop", instance="b", destination="mail"}', values: 3+0x20}
      - {series: 'outbox_oldest_age_seconds{job="shop", instance="a", destination="mail", status="dead_letter"}', values: 9000+0x20}
    alert_rule_test:
      - eval_time: 10m
        alertname: OutboxDeadLetters
        exp_alerts:
          - exp_labels: {job: shop, destination: mail, severity: warning}
            exp_annotations: {summary: 3 dead letters wait at mail, runbook: 'docs/runbook.md#dead-letters'}
      - {eval_time: 10m, alertname: OutboxBacklogIsOld, exp_alerts: []}
