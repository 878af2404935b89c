openapi: 3.0.3
info: {title: Ledger, version: "1"}
servers: [{url: "http://localhost:18977"}]
paths:
  /statement:
    get:
      parameters:
        - {name: accounts, in: query, required: true, schema: {type: integer, minimum: 1, maximum: 100}}
      responses: {"200": {description: The entries}}
  /entries/{id}:
    put:
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer}, example: 7}
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {note: {type: string, example: rent}}}
      responses: {"204": {description: Changed}}
