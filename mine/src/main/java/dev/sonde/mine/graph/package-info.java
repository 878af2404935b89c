/** Execution flow graphs, their file format, and their basic blocks. */
package dev.sonde.mine.graph;
