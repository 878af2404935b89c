/** The diagnosis of files, or of a target that is recorded for it. */
package dev.sonde.app.diagnose;
