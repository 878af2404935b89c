/** How fast Sonde turns a large JFR recording into collapsed stacks, beside async-profiler's jfr-converter. */
package dev.sonde.benchmarks.jfr;
