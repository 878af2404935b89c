package dev.sonde.http.format.openapi;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.config.RgxGenOption;
import com.github.curiousoddman.rgxgen.config.RgxGenProperties;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A user's regular expression, safe to try on long text. RE2 matches in linear time. What it cannot express, such as a
 * look-ahead, goes to the JDK's matcher with a budget, past which the text counts as not matching.
 */
final class BoundedPattern {
    private static final int MAX_REPEATS = 10_000;
    private static final int ATTEMPTS = 60;
    private static final Pattern REPEAT = Pattern.compile("(\\))?(?:\\{(?:\\d*+,)?(\\d++),?}|(?<=\\))[*+])");

    /** The generator would write these out as text. Without them, some of its attempts satisfy them. */
    private static final Pattern LOOK_AROUND = Pattern.compile("\\(\\?<?[=!][^()]*+\\)");

    private final String regex;
    private final boolean small;
    private final Predicate<String> test;

    BoundedPattern(String regex) {
        this.regex = regex;
        small = expandedSize(regex) <= MAX_REPEATS;
        test = compile(regex, small);
    }

    /** JSON Schema's patterns are not anchored. One that no engine can parse demands nothing. */
    boolean isFoundIn(String text) {
        return test.test(text);
    }

    /** A matching text that is also {@code wanted}, the same each time; nothing if none turned up. */
    Optional<String> example(int leastLength, Predicate<String> wanted) {
        Random random = new Random(1);
        try {
            for (int attempt = 0; small && attempt < ATTEMPTS; attempt++) {
                RgxGenProperties properties = new RgxGenProperties();
                // Repeated groups multiply, so only a pattern without them may run long.
                int longest =
                        regex.contains(")*") || regex.contains(")+") ? 8 : 8 + 2 * Math.min(leastLength, MAX_REPEATS);
                RgxGenOption.INFINITE_PATTERN_REPETITION.setInProperties(properties, attempt % 2 == 0 ? longest : 3);
                String text = RgxGen.parse(
                                properties, LOOK_AROUND.matcher(regex).replaceAll(""))
                        .generate(random);
                if (wanted.test(text)) {
                    return Optional.of(text);
                }
            }
            return Optional.empty();
        } catch (RuntimeException | StackOverflowError e) {
            // The generator knows less syntax than the matchers do.
            return Optional.empty();
        }
    }

    /** At least what the pattern comes to when written out: groups may nest, so their counts are multiplied. */
    private static double expandedSize(String regex) {
        double groups = 1;
        double single = 1;
        for (Matcher repeat = REPEAT.matcher(regex); repeat.find(); ) {
            double count = repeat.group(2) == null ? 2 : Math.max(1, Double.parseDouble(repeat.group(2)));
            if (repeat.group(1) == null) {
                single = Math.max(single, count);
            } else {
                groups *= count;
            }
        }
        return Math.max(groups * single, regex.length() * 5.0);
    }

    private static Predicate<String> compile(String regex, boolean small) {
        try {
            if (small) {
                com.google.re2j.Pattern linear = com.google.re2j.Pattern.compile(
                        regex.replaceAll("(?<!\\\\)\\\\u(\\p{XDigit}{4})", "\\\\x{$1}"));
                return text -> linear.matcher(text).find();
            }
            return backtracking(regex);
        } catch (com.google.re2j.PatternSyntaxException e) {
            return backtracking(regex);
        }
    }

    private static Predicate<String> backtracking(String regex) {
        Pattern pattern;
        try {
            // Java's $ would also match before a last line break.
            pattern = Pattern.compile(regex.replaceFirst("(?<!\\\\)\\$$", "\\\\z"));
        } catch (PatternSyntaxException e) {
            return text -> true;
        }
        return text -> {
            try {
                return pattern.matcher(new Metered(text)).find();
            } catch (IllegalStateException | StackOverflowError e) {
                return false;
            }
        };
    }

    /** Text that can be read only so often, which is the one way to stop the JDK's matcher. */
    private static final class Metered implements CharSequence {
        private final String text;
        private long readsLeft;

        Metered(String text) {
            this.text = text;
            readsLeft = 100_000 + 50L * text.length();
        }

        @Override
        public char charAt(int index) {
            if (--readsLeft < 0) {
                throw new IllegalStateException("The pattern backtracks too much");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
