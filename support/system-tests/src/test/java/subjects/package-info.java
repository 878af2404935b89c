/**
 * Small servers with planted costs, for Sonde to measure. Each takes a port, listens on 127.0.0.1, and serves
 * {@link subjects.Routes}. Those that need a third-party server are in {@code src/test/subjects}, because their APIs
 * cannot share a class path; the harness compiles each by itself.
 */
package subjects;
