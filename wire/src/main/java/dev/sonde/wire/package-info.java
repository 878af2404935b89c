/**
 * What the agent and the tool must agree on: their messages and files, generated from protobuf definitions, and the
 * rules that both apply, such as joining samples to spans, masking secrets, hashing code and drawing slices. It runs
 * inside the host, so it depends on protobuf alone.
 */
package dev.sonde.wire;
