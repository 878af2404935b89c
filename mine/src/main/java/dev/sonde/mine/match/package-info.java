/**
 * Patterns, and where they occur. An instance maps each pattern node to a node of one graph, the <em>host</em>; that
 * node is its <em>image</em>. A pattern's instances in a graph are listed while they are few, so that a larger pattern
 * only has to extend them. Where similar branches make them many, only the images of each pattern node are kept, and a
 * search confirms each image. An <em>orbit</em> is a set of pattern nodes that the pattern's symmetries map onto one
 * another.
 */
package dev.sonde.mine.match;
