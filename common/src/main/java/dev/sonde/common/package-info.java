/** What every module needs and no analysis owns: the two failures that users see, and how people write values. */
package dev.sonde.common;
