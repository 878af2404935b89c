/** The results of the operations that read requests or send them again, with their text. */
package dev.sonde.report.traffic;
