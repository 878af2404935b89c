/**
 * What a user needs besides the requests: a login, tokens, and values from earlier answers. A
 * {@link dev.sonde.search.session.SessionPlan} says where they come from, {@link dev.sonde.search.session.Recordings}
 * work that out from HAR files, and a {@link dev.sonde.search.session.Wallet} holds them for one user. Nothing here
 * sends a request.
 */
package dev.sonde.search.session;
