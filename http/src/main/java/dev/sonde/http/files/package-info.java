/**
 * Opens request files of any format. {@link dev.sonde.http.files.RequestFiles} tells the format from the content and
 * calls that format's reader, so this is the one place where a new format is added.
 */
package dev.sonde.http.files;
