/** Tries inputs on the server within a budget, and keeps what each request cost. */
package dev.sonde.search.trial;
