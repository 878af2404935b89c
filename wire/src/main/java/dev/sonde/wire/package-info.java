/** The messages between agent and tool, generated from one protobuf definition that both sides use. */
package dev.sonde.wire;
