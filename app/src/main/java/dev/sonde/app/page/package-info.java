/** The operations that make a page of profiles and saved results, and write or serve it. */
package dev.sonde.app.page;
