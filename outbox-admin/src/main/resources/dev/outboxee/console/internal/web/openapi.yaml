openapi: 3.0.3
info:
  title: Outbox EE
  version: '1'
  description: >
    Reading needs the role outbox-viewer or outbox-operator, and changing needs outbox-operator. Every change is safe to
    repeat, and is audited. A bulk action takes the count that the caller has seen as "expected", and answers 409 if more
    match. Sensitive values are masked. An unknown parameter or member is refused.
servers:
  - url: api
security:
  - container: []
paths:
  /me:
    get:
      operationId: me
      summary: Who is logged in
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Caller'}}}
        default: {$ref: '#/components/responses/Problem'}
  /overview:
    get:
      operationId: overview
      summary: Each destination's backlog and its last half hour
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Overview'}}}
        default: {$ref: '#/components/responses/Problem'}
  /deliveries:
    get:
      operationId: search
      summary: The deliveries that match, newest event first
      parameters:
        - $ref: '#/components/parameters/eventId'
        - $ref: '#/components/parameters/key'
        - $ref: '#/components/parameters/tenant'
        - $ref: '#/components/parameters/topic'
        - $ref: '#/components/parameters/destination'
        - $ref: '#/components/parameters/status'
        - $ref: '#/components/parameters/error'
        - $ref: '#/components/parameters/errorGroup'
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/DeliveryPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /deliveries/count:
    get:
      operationId: count
      summary: How many deliveries match
      parameters:
        - $ref: '#/components/parameters/eventId'
        - $ref: '#/components/parameters/key'
        - $ref: '#/components/parameters/tenant'
        - $ref: '#/components/parameters/topic'
        - $ref: '#/components/parameters/destination'
        - $ref: '#/components/parameters/status'
        - $ref: '#/components/parameters/error'
        - $ref: '#/components/parameters/errorGroup'
        - $ref: '#/components/parameters/since'
        - $ref: '#/components/parameters/until'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Count'}}}
        default: {$ref: '#/components/responses/Problem'}
  /events/{id}:
    get:
      operationId: event
      summary: An event, with why each delivery waits, what it holds up, and its failed attempts
      parameters:
        - $ref: '#/components/parameters/idPath'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/EventInfo'}}}
        default: {$ref: '#/components/responses/Problem'}
  /dead-letters:
    get:
      operationId: deadLetters
      summary: The 200 largest groups of dead letters that failed alike
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/ErrorGroups'}}}
        default: {$ref: '#/components/responses/Problem'}
  /endpoints:
    get:
      operationId: endpoints
      summary: The destinations that were registered at run time
      parameters:
        - $ref: '#/components/parameters/text'
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/DestinationPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /audit:
    get:
      operationId: audit
      summary: The audit log, newest first
      parameters:
        - $ref: '#/components/parameters/after'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/AuditPage'}}}
        default: {$ref: '#/components/responses/Problem'}
  /events/{id}/deliveries/{destination}/replay:
    post:
      operationId: replay
      summary: Replay a dead letter in its old place, or retry a failed delivery now
      parameters:
        - $ref: '#/components/parameters/idPath'
        - $ref: '#/components/parameters/destinationPath'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Changed'}}}
        default: {$ref: '#/components/responses/Problem'}
  /events/{id}/deliveries/{destination}/discard:
    post:
      operationId: discard
      summary: Give up on a delivery, and release what waits behind it
      parameters:
        - $ref: '#/components/parameters/idPath'
        - $ref: '#/components/parameters/destinationPath'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/RequiredReason'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Changed'}}}
        default: {$ref: '#/components/responses/Problem'}
  /events/{id}/deliveries/{destination}/edit:
    post:
      operationId: edit
      summary: Put a new event with another payload in a dead letter's place
      parameters:
        - $ref: '#/components/parameters/idPath'
        - $ref: '#/components/parameters/destinationPath'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Edit'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Changed'}}}
        default: {$ref: '#/components/responses/Problem'}
  /deliveries/replay:
    post:
      operationId: replayAll
      summary: Replay what matches, which is dead letters unless a status is given
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Bulk'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Changed'}}}
        default: {$ref: '#/components/responses/Problem'}
  /deliveries/discard:
    post:
      operationId: discardAll
      summary: Discard what matches, which is dead letters unless a status is given; needs a reason
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Bulk'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Changed'}}}
        default: {$ref: '#/components/responses/Problem'}
  /destinations/{destination}/pause:
    post:
      operationId: pause
      summary: Stop deliveries, and keep the backlog
      parameters:
        - $ref: '#/components/parameters/destinationPath'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Problem'}
  /destinations/{destination}/resume:
    post:
      operationId: resume
      summary: End a pause
      parameters:
        - $ref: '#/components/parameters/destinationPath'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Problem'}
  /destinations/{destination}/throttle:
    post:
      operationId: throttle
      summary: Limit the rate across the cluster, as in 100/s; none lifts the limit
      parameters:
        - $ref: '#/components/parameters/destinationPath'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Throttle'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Problem'}
  /destinations/{destination}/unsubscribe:
    post:
      operationId: unsubscribe
      summary: Stop routing a topic, and discard what waits because of it
      parameters:
        - $ref: '#/components/parameters/destinationPath'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Unsubscribe'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Problem'}
  /destinations/{destination}/retire:
    post:
      operationId: retire
      summary: Stop routing everything, and discard the backlog
      parameters:
        - $ref: '#/components/parameters/destinationPath'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/RequiredReason'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Problem'}
  /erasures/key:
    post:
      operationId: eraseKey
      summary: Erase a key's events; leave the tenant out only for events that have none
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/KeyErasure'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Changed'}}}
        default: {$ref: '#/components/responses/Problem'}
  /erasures/tenant:
    post:
      operationId: eraseTenant
      summary: Erase a tenant's events
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/TenantErasure'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Changed'}}}
        default: {$ref: '#/components/responses/Problem'}
  /modes:
    get:
      operationId: modes
      summary: The modes that operators have set, by topic
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Modes'}}}
        default: {$ref: '#/components/responses/Problem'}
  /topics/{topic}/mode:
    post:
      operationId: setMode
      summary: Set a mode, such as shadow, over the setting; configured goes back to that
      parameters:
        - $ref: '#/components/parameters/topicPath'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Mode'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Problem'}
  /topics/{topic}/parity:
    get:
      operationId: parity
      summary: Inline calls beside shadow deliveries
      parameters:
        - $ref: '#/components/parameters/topicPath'
        - $ref: '#/components/parameters/since'
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Parity'}}}
        default: {$ref: '#/components/responses/Problem'}
  /backfills:
    get:
      operationId: backfills
      summary: All backfills, newest first
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Backfills'}}}
        default: {$ref: '#/components/responses/Problem'}
  /backfills/{name}/start:
    post:
      operationId: backfill
      summary: Send the retained events of a period to a destination; a repeat gives the progress
      parameters:
        - $ref: '#/components/parameters/namePath'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/BackfillRequest'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Progress'}}}
        default: {$ref: '#/components/responses/Problem'}
  /backfills/{name}/cancel:
    post:
      operationId: cancelBackfill
      summary: End a backfill
      parameters:
        - $ref: '#/components/parameters/namePath'
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Reason'}}}
      responses:
        '200':
          description: OK
          content: {application/json: {schema: {$ref: '#/components/schemas/Done'}}}
        default: {$ref: '#/components/responses/Problem'}
components:
  securitySchemes:
    container: {type: http, scheme: basic, description: Or whichever login the application has}
  responses:
    Problem:
      description: A refusal, as in RFC 9457. A 4xx has changed nothing. A failed login is the server's own answer.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
  parameters:
    idPath: {name: id, in: path, required: true, schema: {type: string, format: uuid}}
    topicPath: {name: topic, in: path, required: true, schema: {type: string}}
    namePath: {name: name, in: path, required: true, schema: {type: string}}
    destinationPath: {name: destination, in: path, required: true, schema: {type: string}}
    eventId: {name: eventId, in: query, description: 'One event', schema: {type: string, format: uuid}}
    key: {name: key, in: query, description: 'Exactly this key, in any tenant', schema: {type: string}}
    tenant: {name: tenant, in: query, description: 'Exactly this tenant', schema: {type: string}}
    topic: {name: topic, in: query, description: 'A topic, or a pattern such as order.*', schema: {type: string}}
    destination: {name: destination, in: query, description: 'A destination, webhook:* or unrouted:*', schema: {type: string}}
    status: {name: status, in: query, description: 'One status', schema: {$ref: '#/components/schemas/Status'}}
    error: {name: error, in: query, description: 'Text in the last error, in any letter case', schema: {type: string}}
    errorGroup: {name: errorGroup, in: query, description: 'The id of a group from /dead-letters', schema: {type: string}}
    since: {name: since, in: query, description: 'Fired at or after this time', schema: {type: string, format: date-time}}
    until: {name: until, in: query, description: 'Fired before this time', schema: {type: string, format: date-time}}
    after: {name: after, in: query, description: 'The next of the page before', schema: {type: string}}
    limit: {name: limit, in: query, description: 'From 1 to 200; 50 by default', schema: {type: integer, format: int64}}
    text: {name: text, in: query, description: 'Text in the name or the tenant', schema: {type: string}}
  schemas:
    Status:
      type: string
      enum: [pending, blocked, delivering, failed, delivered, dead_letter, discarded]
    Payload:
      description: The new payload, or a string that holds it. A mask that is left as it was shown keeps its value.
      oneOf: [{type: object}, {type: string}]
    Caller:
      type: object
      required: [name, operator]
      properties:
        name: {type: string}
        operator: {type: boolean}
    Count:
      type: object
      required: [count]
      properties:
        count: {type: integer, format: int64}
    Changed:
      type: object
      required: [changed]
      properties:
        changed: {type: integer, format: int64}
        eventId: {type: string, format: uuid}
    Done:
      type: object
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer, format: int64}
        detail: {type: string}
    Reason:
      type: object
      properties:
        reason: {type: string}
    RequiredReason:
      type: object
      required: [reason]
      properties:
        reason: {type: string}
    Edit:
      type: object
      required: [payload]
      properties:
        payload: {$ref: '#/components/schemas/Payload'}
        reason: {type: string}
    Bulk:
      type: object
      required: [expected]
      properties:
        eventId: {type: string, format: uuid}
        key: {type: string}
        tenant: {type: string}
        topic: {type: string}
        destination: {type: string}
        status: {$ref: '#/components/schemas/Status'}
        error: {type: string}
        errorGroup: {type: string}
        since: {type: string, format: date-time}
        until: {type: string, format: date-time}
        expected: {type: integer, format: int64}
        reason: {type: string}
    Throttle:
      type: object
      required: [rate]
      properties:
        rate: {type: string}
        reason: {type: string}
    Unsubscribe:
      type: object
      required: [topic, reason]
      properties:
        topic: {type: string}
        reason: {type: string}
    KeyErasure:
      type: object
      required: [key, reason]
      properties:
        tenant: {type: string}
        key: {type: string}
        reason: {type: string}
    TenantErasure:
      type: object
      required: [tenant, reason]
      properties:
        tenant: {type: string}
        reason: {type: string}
    DeliveryPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/DeliveryInfo'}}
        next: {type: string}
    DestinationPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/DestinationInfo'}}
        next: {type: string}
    AuditPage:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/AuditEntry'}}
        next: {type: string}
    ErrorGroups:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/ErrorGroup'}}
    DeliveryInfo:
      type: object
      required: [eventId, topic, createdAt, destination, status, attempts, erased]
      properties:
        eventId: {type: string, format: uuid}
        topic: {type: string}
        key: {type: string}
        tenant: {type: string}
        createdAt: {type: string, format: date-time}
        destination: {type: string}
        status: {$ref: '#/components/schemas/Status'}
        attempts: {type: integer, format: int64}
        lastAttemptAt: {type: string, format: date-time}
        nextAttemptAt: {type: string, format: date-time}
        discardedAt: {type: string, format: date-time}
        lastError: {type: string}
        receipt: {type: string}
        erased: {type: boolean}
    EventInfo:
      type: object
      required: [id, topic, schemaVersion, createdAt, headers, payload, timelines, audit]
      properties:
        id: {type: string, format: uuid}
        topic: {type: string}
        key: {type: string}
        tenant: {type: string}
        schemaVersion: {type: integer, format: int64}
        createdAt: {type: string, format: date-time}
        headers: {type: object, additionalProperties: {type: string}}
        payload: {type: string}
        traceparent: {type: string}
        editOf: {type: string, format: uuid}
        erasedAt: {type: string, format: date-time}
        timelines: {type: array, items: {$ref: '#/components/schemas/Timeline'}}
        audit: {type: array, items: {$ref: '#/components/schemas/AuditEntry'}}
    Timeline:
      type: object
      required: [delivery, why, blocks, followers, failures]
      properties:
        delivery: {$ref: '#/components/schemas/DeliveryInfo'}
        why: {type: string}
        behind: {type: string, format: uuid}
        blocks: {type: integer, format: int64}
        followers: {type: array, items: {$ref: '#/components/schemas/Follower'}}
        failures: {type: array, items: {$ref: '#/components/schemas/Failure'}}
    Follower:
      type: object
      required: [eventId, topic]
      properties:
        eventId: {type: string, format: uuid}
        topic: {type: string}
    Failure:
      type: object
      required: [attempt, at, error]
      properties:
        attempt: {type: integer, format: int64}
        at: {type: string, format: date-time}
        error: {type: string}
    ErrorGroup:
      type: object
      required: [id, destination, error, count, newest]
      properties:
        id: {type: string}
        destination: {type: string}
        error: {type: string}
        count: {type: integer, format: int64}
        newest: {type: string, format: date-time}
    DestinationInfo:
      type: object
      required: [name, topics, paused, served, depth]
      properties:
        name: {type: string}
        kind: {type: string}
        address: {type: string}
        tenant: {type: string}
        topics: {type: array, items: {type: string}}
        paused: {type: boolean}
        pausedUntil: {type: string, format: date-time}
        throttle: {type: string}
        served: {type: boolean}
        depth: {$ref: '#/components/schemas/Depth'}
    Depth:
      type: object
      required: [pending, scheduled, delivering, stuck, failed, blocked, deadLetters]
      properties:
        pending: {type: integer, format: int64}
        scheduled: {type: integer, format: int64}
        delivering: {type: integer, format: int64}
        stuck: {type: integer, format: int64}
        failed: {type: integer, format: int64}
        blocked: {type: integer, format: int64}
        deadLetters: {type: integer, format: int64}
        oldest: {type: string, format: date-time}
    Overview:
      type: object
      required: [countedAt, nodes, destinations]
      properties:
        countedAt: {type: string, format: date-time}
        nodes: {type: integer, format: int64}
        destinations: {type: array, items: {$ref: '#/components/schemas/Trend'}}
    Trend:
      type: object
      required: [destination, perSecond, samples]
      properties:
        destination: {$ref: '#/components/schemas/DestinationInfo'}
        perSecond: {type: number}
        drainSeconds: {type: integer, format: int64}
        samples: {type: array, items: {$ref: '#/components/schemas/Sample'}}
    Sample:
      type: object
      required: [at, backlog, delivered, failed]
      properties:
        at: {type: string, format: date-time}
        backlog: {type: integer, format: int64}
        delivered: {type: integer, format: int64}
        failed: {type: integer, format: int64}
    AuditEntry:
      type: object
      required: [id, at, actor, action, detail, reason, affected, finished]
      properties:
        id: {type: string, format: uuid}
        at: {type: string, format: date-time}
        actor: {type: string}
        action: {type: string}
        destination: {type: string}
        eventId: {type: string, format: uuid}
        detail: {type: string}
        reason: {type: string}
        affected: {type: integer, format: int64}
        finished: {type: boolean}
    Modes:
      type: object
      additionalProperties: {type: string}
    Mode:
      type: object
      required: [mode]
      properties:
        mode: {type: string}
        reason: {type: string}
    Parity:
      type: object
      required: [matched, different, waiting, failed, inlineOnly, shadowOnly, examples]
      properties:
        matched: {type: integer, format: int64}
        different: {type: integer, format: int64}
        waiting: {type: integer, format: int64}
        failed: {type: integer, format: int64}
        inlineOnly: {type: integer, format: int64}
        shadowOnly: {type: integer, format: int64}
        examples: {type: array, items: {type: string, format: uuid}}
    BackfillRequest:
      type: object
      required: [destination, since, until, rate]
      properties:
        destination: {type: string}
        since: {type: string, format: date-time}
        until: {type: string, format: date-time}
        rate: {type: string}
        resend: {type: boolean}
        reason: {type: string}
    Backfill:
      type: object
      required: [name, destination, since, until, rate, resend]
      properties:
        name: {type: string}
        destination: {type: string}
        since: {type: string, format: date-time}
        until: {type: string, format: date-time}
        rate: {type: string}
        resend: {type: boolean}
    Progress:
      type: object
      required: [backfill, added, finished]
      properties:
        backfill: {$ref: '#/components/schemas/Backfill'}
        added: {type: integer, format: int64}
        finished: {type: boolean}
    Backfills:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Progress'}}
