package dev.sonde.mine.match;

/**
 * One more edge at a node of a pattern.
 *
 * @param direction as {@link Links} has it, seen from {@code node}
 * @param other the node at its other end; the pattern's size for a new one
 * @param label the other node's
 */
public record EdgeExtension(int node, int direction, int other, Label label) {}
