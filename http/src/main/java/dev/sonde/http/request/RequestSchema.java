package dev.sonde.http.request;

import java.util.Map;

/**
 * What may change in a request, and within which bounds.
 *
 * @param segments the path segments that are parameters, by their index from 0; where the request was not described,
 *     there are none, and segments that look like values are taken for parameters
 * @param query an object whose properties are the query's parameters
 * @param body the JSON or text body, or an object whose properties are a form's fields
 */
public record RequestSchema(Map<Integer, Parameter> segments, Schema query, Schema body) {
    /** For a request that was recorded or typed. */
    public static final RequestSchema NONE = new RequestSchema(Map.of(), Schema.ANY, Schema.ANY);

    /** A named path parameter. */
    public record Parameter(String name, Schema schema) {}

    public RequestSchema {
        segments = Map.copyOf(segments);
    }
}
