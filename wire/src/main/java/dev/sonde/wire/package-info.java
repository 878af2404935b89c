/**
 * What agent and tool must agree on: their messages, generated from one protobuf definition, and a fleet's rules for
 * hashing code, drawing slices and governing probes.
 */
package dev.sonde.wire;
