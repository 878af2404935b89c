/**
 * The data folder. An upload is acknowledged from a log, and a log becomes immutable segments of Parquet files. Every
 * row names its upload and its segment, and a reader takes each upload from one segment only. So a repeat, a log that is
 * read again after a crash, and a compaction that was cut short are all harmless, and collectors can share a folder.
 */
package dev.sonde.fleet.store;
