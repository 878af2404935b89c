package dev.sonde.http.traffic;

/** The statuses of gRPC in the order of their codes, each with the HTTP status that google/rpc/code.proto gives for it. */
enum GrpcStatus {
    OK(200),
    CANCELLED(499),
    UNKNOWN(500),
    INVALID_ARGUMENT(400),
    DEADLINE_EXCEEDED(504),
    NOT_FOUND(404),
    ALREADY_EXISTS(409),
    PERMISSION_DENIED(403),
    RESOURCE_EXHAUSTED(429),
    FAILED_PRECONDITION(400),
    ABORTED(409),
    OUT_OF_RANGE(400),
    UNIMPLEMENTED(501),
    INTERNAL(500),
    UNAVAILABLE(503),
    DATA_LOSS(500),
    UNAUTHENTICATED(401);

    final int httpStatus;

    GrpcStatus(int httpStatus) {
        this.httpStatus = httpStatus;
    }

    /** An answer without a status, or with one that is not listed, is no success. */
    static GrpcStatus of(String code) {
        int index = code.matches("\\d{1,2}") ? Integer.parseInt(code) : Integer.MAX_VALUE;
        return index < values().length ? values()[index] : UNKNOWN;
    }
}
