package dev.sonde.wire;

import java.util.BitSet;

/**
 * Tells a generated token from words, numbers and ordinary ids by its characters alone. It takes time in proportion to
 * the text's length and uses no regular expression, so the agent may call it for every request.
 *
 * <p>UUIDs, ULIDs, MongoDB's ObjectIds and decimal numbers count as ids. A secret of one of those forms, or a password
 * that a person chose, can only be known by its name or by a declaration.
 */
public final class SecretShapes {
    /** Sixteen letters and digits hold up to 95 bits. Shorter random strings are mostly public ids. */
    private static final int MIN_LENGTH = 16;

    /** A text with fewer different characters is a repeated pattern; 16 random hex digits have 10 on average. */
    private static final int MIN_DISTINCT = 7;

    /** How JSON Web Tokens, and the keys of AWS, Google, GitHub, GitLab, Slack, Stripe and npm, begin. */
    private static final String[] PREFIXES = {
        "eyJ",
        "AKIA",
        "ASIA",
        "AIza",
        "ghp_",
        "gho_",
        "ghs_",
        "ghu_",
        "github_pat_",
        "glpat-",
        "xoxb-",
        "xoxp-",
        "sk_live_",
        "sk_test_",
        "rk_live_",
        "whsec_",
        "npm_"
    };

    private SecretShapes() {}

    /** Whether the value is a token or holds one, as {@code Bearer eyJ...} and {@code /reset/Zk3Qp9xW2mLr8TvB} do. */
    public static boolean looksSecret(String value) {
        if (value.length() < MIN_LENGTH) {
            return false;
        }
        int start = 0;
        for (int end = 0; end <= value.length(); end++) {
            if (end == value.length() || !(isLetterOrDigit(value.charAt(end)) || isJoiner(value.charAt(end)))) {
                if (end - start >= MIN_LENGTH && holdsToken(value, start, end)) {
                    return true;
                }
                start = end + 1;
            }
        }
        return value.contains("PRIVATE KEY-----");
    }

    /** The range holds only letters, digits and the characters that Base64 puts between them. */
    private static boolean holdsToken(String text, int from, int to) {
        int runs = 0;
        int longestRun = 0;
        int odd = 0;
        int start = from;
        for (int end = from; end <= to; end++) {
            if (end == to || isJoiner(text.charAt(end))) {
                if ((to - start >= MIN_LENGTH && hasKnownPrefix(text, start, end)) || isRandomRun(text, start, end)) {
                    return true;
                }
                if (!isHex(text, start, end) && !isUlid(text, start, end)) {
                    odd += oddPairs(text, start, end);
                    longestRun = Math.max(longestRun, end - start);
                }
                runs++;
                start = end + 1;
            }
        }
        // Base64 has a joiner in 32 characters, and a slug or a path one in 6.
        return runs > 1
                && to - from >= 20
                && longestRun >= 8
                && 7 * (runs - 1) <= to - from
                && hasBothCases(text, from, to)
                && 6 * odd >= 24 + to - from;
    }

    private static boolean hasKnownPrefix(String text, int from, int runEnd) {
        for (String prefix : PREFIXES) {
            // A prefix of letters alone could be a word, as in ASIA-PACIFIC-SALES.
            boolean marked = isJoiner(prefix.charAt(prefix.length() - 1));
            if (text.startsWith(prefix, from) && (marked || runEnd - from >= MIN_LENGTH)) {
                return true;
            }
        }
        return false;
    }

    /** The range holds only letters and digits. */
    private static boolean isRandomRun(String text, int from, int to) {
        if (to - from < MIN_LENGTH || isUlid(text, from, to) || distinct(text, from, to) < MIN_DISTINCT) {
            return false;
        }
        if (isHex(text, from, to)) {
            // An ObjectId begins with the seconds since 1970, whose first digit is 4 to 7 from 2004 to 2038.
            boolean objectId = to - from == 24 && text.charAt(from) >= '4' && text.charAt(from) <= '7';
            return !objectId && !isDecimal(text, from, to);
        }
        // About half the pairs of a random text are odd. The bound lets 99 in 100 of the JDK's class names pass.
        return 6 * oddPairs(text, from, to) >= 18 + to - from;
    }

    /**
     * Counts the neighbours that words seldom have: a letter beside a digit, a capital after a small letter, a
     * third consonant in a row, and a j, q or z after a consonant. A capital that begins a syllable, as in {@code findAll}, does not count.
     */
    private static int oddPairs(String text, int from, int to) {
        int odd = 0;
        int consonants = isConsonant(text.charAt(from)) ? 1 : 0;
        for (int i = from + 1; i < to; i++) {
            char before = text.charAt(i - 1);
            char c = text.charAt(i);
            boolean hump = isLower(before) && isUpper(c);
            boolean word = hump && i + 2 < to && isLower(text.charAt(i + 1)) && isLower(text.charAt(i + 2));
            consonants = !isConsonant(c) ? 0 : word ? 1 : consonants + 1;
            boolean rare = "jqzJQZ".indexOf(c) >= 0;
            if (isDigit(before) != isDigit(c) || (hump && !word) || consonants >= (rare ? 2 : 3)) {
                odd++;
            }
        }
        return odd;
    }

    /** A ULID has 26 capitals and digits, and begins with 01 from 2004 to 2039. */
    private static boolean isUlid(String text, int from, int to) {
        return to - from == 26 && text.startsWith("01", from) && !hasBothCases(text, from, to);
    }

    private static int distinct(String text, int from, int to) {
        BitSet seen = new BitSet(128);
        for (int i = from; i < to; i++) {
            seen.set(text.charAt(i));
        }
        return seen.cardinality();
    }

    private static boolean hasBothCases(String text, int from, int to) {
        boolean lower = false;
        boolean upper = false;
        for (int i = from; i < to; i++) {
            lower |= isLower(text.charAt(i));
            upper |= isUpper(text.charAt(i));
        }
        return lower && upper;
    }

    private static boolean isHex(String text, int from, int to) {
        return consistsOf("0123456789abcdefABCDEF", text, from, to);
    }

    private static boolean isDecimal(String text, int from, int to) {
        return consistsOf("0123456789", text, from, to);
    }

    private static boolean consistsOf(String alphabet, String text, int from, int to) {
        for (int i = from; i < to; i++) {
            if (alphabet.indexOf(text.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }

    private static boolean isConsonant(char c) {
        return (isLower(c) || isUpper(c)) && "aeiouyAEIOUY".indexOf(c) < 0;
    }

    private static boolean isJoiner(char c) {
        return c == '-' || c == '_' || c == '+' || c == '/';
    }

    private static boolean isLetterOrDigit(char c) {
        return isLower(c) || isUpper(c) || isDigit(c);
    }

    private static boolean isLower(char c) {
        return c >= 'a' && c <= 'z';
    }

    private static boolean isUpper(char c) {
        return c >= 'A' && c <= 'Z';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
