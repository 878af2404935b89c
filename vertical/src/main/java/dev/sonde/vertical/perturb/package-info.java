/** Measures what measuring costs, and how it shifts what is measured. */
package dev.sonde.vertical.perturb;
