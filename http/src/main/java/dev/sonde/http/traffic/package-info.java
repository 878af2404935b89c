/**
 * What may be sent, and sending it. A {@link dev.sonde.http.traffic.Policy} holds the safety rules, a
 * {@link dev.sonde.http.traffic.Pool} the requests that pass them, and a {@link dev.sonde.http.traffic.TrafficClient}
 * sends requests to the policy's one origin as users with their own cookies, and times them.
 */
package dev.sonde.http.traffic;
