/**
 * What a user needs besides the requests: a login, tokens, and values from earlier answers. A
 * {@link dev.sonde.http.session.SessionPlan} says where they come from, {@link dev.sonde.http.session.RecordedSessions}
 * work that out from HAR files, and a {@link dev.sonde.http.session.SessionValues} holds them for one user. Nothing here
 * sends a request.
 */
package dev.sonde.http.session;
