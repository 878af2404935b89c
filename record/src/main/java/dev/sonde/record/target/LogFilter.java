package dev.sonde.record.target;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Makes a launched command's output fit to be shared.
 *
 * @param hide takes the secrets out of whole lines, which have one character for each byte
 * @param warnings gets a sentence if the log cannot be written
 */
public record LogFilter(UnaryOperator<String> hide, Consumer<String> warnings) {}
