/** The operations on a recording's metrics and on specifications. */
package dev.sonde.app.vertical;
