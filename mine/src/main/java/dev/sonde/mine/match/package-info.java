/**
 * Patterns, and where they occur. A pattern's instances in a graph are listed while they are few, so that a larger
 * pattern only has to extend them. Where alike arms make them many, only the nodes that each pattern node can map to
 * are kept, and a search proves each.
 */
package dev.sonde.mine.match;
