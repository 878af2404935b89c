/** Runs a saved input again, times it, and holds it to a budget or a baseline. */
package dev.sonde.app.replay;
