/** Runs other operations on real programs that it fetches or generates, and shows the commands that do the same. */
package dev.sonde.app.demo;
