package dev.sonde.http.request;

import java.util.Map;

/**
 * What may change in a request, and within which bounds.
 *
 * @param segments the path segments that are parameters, by their index from 0; where the request was not described,
 *     there are none, and segments that look like values are taken for parameters
 * @param query an object whose properties are the query's parameters
 * @param body the JSON or text body, or an object whose properties are a form's fields
 * @param variables by the same index, the segments that are variables in the server's own template, such as {@code {name}}.
 *     They tell which requests are of one route, and allow no change.
 */
public record RequestSchema(
        Map<Integer, Parameter> segments, Schema query, Schema body, Map<Integer, String> variables) {
    /** For a request that was recorded or typed. */
    public static final RequestSchema NONE = new RequestSchema(Map.of(), Schema.ANY, Schema.ANY);

    /** A named path parameter. */
    public record Parameter(String name, Schema schema) {}

    public RequestSchema {
        segments = Map.copyOf(segments);
        variables = Map.copyOf(variables);
    }

    public RequestSchema(Map<Integer, Parameter> segments, Schema query, Schema body) {
        this(segments, query, body, Map.of());
    }

    public RequestSchema withVariables(Map<Integer, String> others) {
        return new RequestSchema(segments, query, body, others);
    }
}
