/** What the operations that send requests share: their options, the reading of request files, logins, resets and secrets. */
package dev.sonde.app.traffic;
