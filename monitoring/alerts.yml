# Every node reports the whole backlog, so gauges take the maximum. Counters are each node's own, and are summed.
groups:
  - name: outbox
    rules:
      - alert: OutboxDeadLetters
        expr: >-
          max by (job, destination) (outbox_dead_letters) > 0
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: '{{ $value }} dead letters wait at {{ $labels.destination }}'
          runbook: docs/runbook.md#dead-letters

      - alert: OutboxBacklogIsOld
        expr: >-
          max by (job, destination) (outbox_oldest_age_seconds{status!="dead_letter", destination!="unrouted:*"}) > 900
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'A delivery to {{ $labels.destination }} has been due for {{ $value | humanizeDuration }}'
          runbook: docs/runbook.md#an-event-has-not-arrived

      - alert: OutboxAttemptsFail
        expr: >-
          sum by (job, destination) (rate(outbox_attempts_total{outcome=~"failed|dead_letter"}[5m]))
          / sum by (job, destination) (rate(outbox_attempts_total[5m])) > 0.5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: 'Most attempts at {{ $labels.destination }} fail'
          runbook: docs/runbook.md#a-receiver-is-down

      - alert: OutboxEventsAreUnrouted
        expr: >-
          max by (job) (outbox_unrouted) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: '{{ $value }} events have no subscriber'
          runbook: docs/runbook.md#events-are-unrouted

      - alert: OutboxDeliveriesAreStuck
        expr: >-
          max by (job, destination) (outbox_stuck) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'No node takes back expired leases at {{ $labels.destination }}'
          runbook: docs/runbook.md#nothing-is-delivered

      - alert: OutboxDispatcherHasStopped
        expr: >-
          outbox_dispatcher_tick_age_seconds > 60
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: 'The dispatcher on {{ $labels.instance }} has not ticked for {{ $value | humanizeDuration }}'
          runbook: docs/runbook.md#nothing-is-delivered

      - alert: OutboxCountsAreStale
        expr: >-
          outbox_census_age_seconds > 300
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} cannot count its backlog, so the other alerts are blind'
          runbook: docs/runbook.md#nothing-is-delivered
