/**
 * The command line. Each command is one class that declares its flags, maps them to the options of an operation in
 * {@code app}, prints what {@code report} rendered, and gives the exit code. Flags that commands share are mixins named
 * {@code ...Flags}. A command fails by throwing, and {@code Failures} makes a sentence and an exit code of that.
 */
package dev.sonde.cli;
