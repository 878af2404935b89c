/** The miner beside gBolt, and findings in generated programs and in javac. */
package dev.sonde.benchmarks.mine;
