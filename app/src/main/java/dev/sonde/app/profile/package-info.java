/** The operations that read profiles and recordings from files. */
package dev.sonde.app.profile;
