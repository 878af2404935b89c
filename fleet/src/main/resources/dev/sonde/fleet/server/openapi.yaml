openapi: 3.0.3
info:
  title: Sonde collector
  version: "1"
  description: >-
    An error is a sentence in plain text. JSON answers have "format": 1, leave out fields without a value, and only ever
    gain fields. Their list "warnings" names any stored data that are damaged and left out; for pprof, Sonde-Warning
    headers do. Tokens are needed where the collector was started with them.
security: [{bearer: []}, {basic: []}]
paths:
  /ready:
    get:
      summary: Whether uploads can be stored.
      security: []
      responses:
        "200": {description: They can.}
        "503": {$ref: "#/components/responses/Later"}
  /ingest:
    post:
      summary: Store an upload, with the ingest token. It is on disk when the answer comes, and a repeat counts once.
      description: >-
        Without the parameter name, the body is the message sonde.fleet.Upload and the answer is sonde.fleet.Answer. With
        it, the body is a profile as Pyroscope's clients send it. Either may be gzipped.
      parameters:
        - {name: name, in: query, schema: {type: string}, example: "shop{release=1.4}"}
        - {name: format, in: query, schema: {type: string, enum: [jfr, pprof, folded]}}
        - {name: from, in: query, description: Seconds since 1970., schema: {type: integer}}
        - {name: until, in: query, description: Seconds since 1970., schema: {type: integer}}
        - {name: sampleRate, in: query, description: Samples a second., schema: {type: number, default: 100}}
        - {name: units, in: query, schema: {type: string, default: samples}}
      requestBody:
        content:
          application/x-sonde: {schema: {type: string, format: binary}}
          application/octet-stream: {schema: {type: string, format: binary}}
          multipart/form-data:
            schema:
              type: object
              properties: {jfr: {type: string, format: binary}, profile: {type: string, format: binary}}
      responses:
        "200": {description: Stored.}
        "400": {$ref: "#/components/responses/Refused"}
        "401": {$ref: "#/components/responses/Refused"}
        "413": {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/Later"}
        "503": {$ref: "#/components/responses/Later"}
  /symbols:
    post:
      summary: Store a part of a code table, the message sonde.fleet.CodeTable.
      requestBody:
        content:
          application/x-sonde: {schema: {type: string, format: binary}}
      responses:
        "200": {description: Stored.}
        default: {$ref: "#/components/responses/Refused"}
  /api/releases:
    get:
      summary: The releases of all applications, and the automatic comparisons, as from sonde fleet list.
      responses: &json
        "200":
          description: The answer.
          content:
            application/json: {schema: {type: object, required: [format], properties: {format: {type: integer}}}}
        "400": {$ref: "#/components/responses/Refused"}
        "401": {$ref: "#/components/responses/Refused"}
        "429": {$ref: "#/components/responses/Later"}
        "503": {$ref: "#/components/responses/Later"}
        "504": {$ref: "#/components/responses/Refused"}
  /api/top:
    parameters: &scope
      - &app {name: app, in: query, required: true, schema: {type: string}}
      - {name: release, in: query, schema: {type: string}}
      - {name: cohort, in: query, schema: {type: string}}
      - {name: useCase, in: query, schema: {type: string}}
      - {name: from, in: query, description: "An ISO 8601 time (UTC unless it says otherwise), or how long ago, such as 2h.", schema: {type: string}}
      - {name: until, in: query, schema: {type: string}}
    get:
      summary: Methods and use cases, as from sonde fleet top.
      parameters:
        - &event {name: event, in: query, schema: {type: string, enum: [cpu, wall, alloc, lock]}}
        - {name: sort, in: query, schema: {type: string, enum: [own, self, inclusive, calls]}}
        - {name: limit, in: query, description: 0 is all., schema: {type: integer, default: 0}}
      responses: *json
  /api/use-cases:
    parameters: *scope
    get:
      summary: Only the use cases.
      parameters: [*event]
      responses: *json
  /api/paths:
    parameters: *scope
    get:
      summary: The steps and paths of a use case, as from sonde fleet paths.
      responses: *json
  /api/coverage:
    parameters: *scope
    get:
      summary: Which code the slices have held, as from sonde fleet coverage.
      responses: *json
  /api/diff:
    parameters: *scope
    get:
      summary: A comparison, as from sonde fleet diff.
      parameters:
        - *event
        - {name: before, in: query, description: A release., schema: {type: string}}
        - {name: after, in: query, description: A release., schema: {type: string}}
        - {name: beforeCohort, in: query, schema: {type: string}}
        - {name: afterCohort, in: query, schema: {type: string}}
        - {name: beforeFrom, in: query, schema: {type: string}}
        - {name: beforeUntil, in: query, schema: {type: string}}
        - {name: afterFrom, in: query, schema: {type: string}}
        - {name: afterUntil, in: query, schema: {type: string}}
        - {name: include, in: query, schema: {type: array, items: {type: string}}}
        - {name: fdr, in: query, schema: {type: number, default: 0.01}}
        - {name: minEffect, in: query, schema: {type: number, default: 0.02}}
        - {name: detect, in: query, schema: {type: number}}
      responses: *json
  /api/pprof:
    parameters: *scope
    get:
      summary: The profile as gzipped pprof, with the label useCase.
      parameters: [*event]
      responses:
        "200": {description: The profile., content: {application/octet-stream: {schema: {type: string, format: binary}}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/detail:
    parameters: [*app]
    get:
      summary: The level of detail, as from sonde fleet detail.
      responses: *json
    put:
      summary: Replace the setting for a cohort and hardware. One without values is removed.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                cohort: {type: string}
                hardware: {type: string}
                slice: {type: number, minimum: 0.0001, maximum: 1}
                budget: {type: number, minimum: 0.0001, maximum: 1}
                intervalMillis: {type: number, minimum: 1, maximum: 60000}
                full: {type: boolean}
      responses: *json
  /metrics:
    get:
      summary: The collector's own figures, in Prometheus's text format.
      responses:
        "200": {description: The figures.}
  /openapi.yaml:
    get:
      summary: This description.
      responses:
        "200": {description: The description.}
  /:
    get:
      summary: The explorer. Its parameters may change between releases.
      responses:
        "200": {description: A page.}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    basic: {type: http, scheme: basic, description: "Any user name, with the token as the password."}
  responses:
    Refused:
      description: The cause and the remedy.
      content: {text/plain: {schema: {type: string}}}
    Later:
      description: Overload, a full disk or an engine that is away.
      headers: {Retry-After: {description: Seconds., schema: {type: integer}}}
      content: {text/plain: {schema: {type: string}}}
