/** FlowGSpan: lists every frequent pattern, by growing frequent attribute sets edge by edge. */
package dev.sonde.mine.span;
