/**
 * The command line: one class for each command, which parses flags, wires the modules together and prints. Commands
 * share the mixins {@code Output} and {@code TargetOptions}, and fail by throwing; {@code Main} picks the exit code.
 */
package dev.sonde.cli;
