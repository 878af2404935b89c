/** What all text for terminals shares: tables, quantities, and the escaping of foreign text. */
package dev.sonde.report.text;
