/**
 * Names the problems of a recording. {@link dev.sonde.diagnose.UseCaseTime} holds where a use case's time went, stack by
 * stack. The detectors take their parts out of it in turn, the most specific first, so that no time is at stake twice and
 * one cause is one problem. Thresholds and remedies are the two tables beside the code.
 */
package dev.sonde.diagnose;
