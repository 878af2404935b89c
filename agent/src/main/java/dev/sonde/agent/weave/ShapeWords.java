package dev.sonde.agent.weave;

import dev.sonde.agent.hook.Hook;
import dev.sonde.agent.hook.HookPoint;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The words that give away a hook which is found by shape: names of methods, and annotations. A class without any of them
 * among its constants has no such hook, so most classes need not be parsed.
 */
final class ShapeWords {
    private static final int CONSTANT_COUNT_OFFSET = 8;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;

    /** The bytes that follow each tag of a constant (JVMS 4.4), apart from a text's characters; 0 for no tag. */
    private static final byte[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private final List<HookPoint> points;
    private final Set<String> words = new HashSet<>();

    /** The same words by their length, as a class file has them. */
    private final byte[][][] byLength;

    /** Takes the points that are looked for in every class. */
    ShapeWords(List<HookPoint> points) {
        this.points = points;
        int longest = 0;
        for (HookPoint point : points) {
            for (String word : wordsOf(point)) {
                words.add(word);
                longest = Math.max(longest, word.length());
            }
        }
        byLength = new byte[longest + 1][0][];
        for (String word : words) {
            byte[][] known = byLength[word.length()];
            byLength[word.length()] = Arrays.copyOf(known, known.length + 1);
            byLength[word.length()][known.length] = word.getBytes(StandardCharsets.US_ASCII);
        }
    }

    private static Set<String> wordsOf(HookPoint point) {
        if (point.hook() == Hook.LISTENER) {
            return Listeners.words();
        }
        if (point.hook() == Hook.ENTRY_METHOD) {
            return EntryMethods.ANNOTATIONS;
        }
        if (RunCalls.isAmong(List.of(point))) {
            return Set.of("run");
        }
        // A sibling is asked for where the method's own name is a common one, such as "close".
        String sibling = point.sibling() == null ? "" : point.sibling();
        int end = 0;
        while (end < sibling.length() && Character.isLetterOrDigit(sibling.charAt(end))) {
            end++;
        }
        return Set.of(sibling.startsWith("\\(", end) ? sibling.substring(0, end) : point.method());
    }

    /** Whether the words stand for all of a class's points, so that its name has given it none. */
    @SuppressWarnings("ReferenceEquality") // A record's equals would link code inside the transformer.
    boolean standFor(List<HookPoint> ofClass) {
        if (ofClass == points) {
            return true;
        }
        boolean same = ofClass.size() == points.size();
        for (int i = 0; same && i < points.size(); i++) {
            same = ofClass.get(i) == points.get(i);
        }
        return same;
    }

    boolean contains(String constant) {
        return constant.length() < byLength.length
                && byLength[constant.length()].length > 0
                && words.contains(constant);
    }

    /** Also true for a constant of an unknown kind, behind which nothing can be read. It allocates nothing. */
    boolean mayBeIn(byte[] file) {
        int count = unsigned(file, CONSTANT_COUNT_OFFSET);
        int offset = CONSTANT_COUNT_OFFSET + 2;
        for (int index = 1; index < count; index++) {
            int tag = file[offset++];
            if (tag == UTF8) {
                int length = unsigned(file, offset);
                if (length < byLength.length && isWord(file, offset + 2, byLength[length])) {
                    return true;
                }
                offset += length;
            } else if (tag < 0 || tag >= SIZES.length || SIZES[tag] == 0) {
                return true;
            } else if (tag == LONG || tag == DOUBLE) {
                index++;
            }
            offset += SIZES[tag];
        }
        return false;
    }

    private static boolean isWord(byte[] file, int start, byte[][] candidates) {
        for (byte[] word : candidates) {
            // From the end, since descriptors begin alike.
            int at = word.length - 1;
            while (at >= 0 && word[at] == file[start + at]) {
                at--;
            }
            if (at < 0) {
                return true;
            }
        }
        return false;
    }

    private static int unsigned(byte[] file, int offset) {
        return (file[offset] & 0xFF) << 8 | (file[offset + 1] & 0xFF);
    }
}
