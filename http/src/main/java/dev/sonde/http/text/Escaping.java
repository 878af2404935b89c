package dev.sonde.http.text;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/** The ways in which one text is written inside another. */
public enum Escaping {
    NONE("(?!)"),
    URL("%[0-7]\\p{XDigit}|(?:%[89a-fA-F]\\p{XDigit})++"),
    JSON("\\\\(?:[\"\\\\/bfnrt]|u\\p{XDigit}{4})"),
    XML("&(?:amp|lt|gt|quot|apos);");

    /** A text without its escapes, which knows where each of its characters was written. */
    public static final class Plain {
        public final String text;
        private final int[] offsets;

        private Plain(String text, int[] offsets) {
            this.text = text;
            this.offsets = offsets;
        }

        /** The text's length is an index too, and stands for the written end. */
        public int writtenAt(int index) {
            return offsets.length == 0 ? index : offsets[index];
        }
    }

    // A Pattern is immutable.
    @SuppressWarnings("ImmutableEnumChecker")
    private final Pattern escape;

    Escaping(String escape) {
        this.escape = Pattern.compile(escape);
    }

    public boolean occursIn(String written) {
        return this != NONE && escape.matcher(written).find();
    }

    public Plain undo(String written) {
        if (!occursIn(written)) {
            return new Plain(written, new int[0]);
        }
        StringBuilder text = new StringBuilder();
        int[] offsets = new int[written.length() + 1];
        Matcher found = escape.matcher(written);
        for (int at = 0; at < written.length(); ) {
            boolean more = found.find();
            for (int end = more ? found.start() : written.length(); at < end; at++) {
                offsets[text.length()] = at;
                text.append(written.charAt(at));
            }
            if (more) {
                int from = text.length();
                text.append(meaning(found.group()));
                Arrays.fill(offsets, from, text.length(), at);
                at = found.end();
            }
        }
        offsets[text.length()] = written.length();
        return new Plain(text.toString(), offsets);
    }

    private String meaning(String written) {
        return switch (this) {
            case NONE -> written;
            case URL -> Url.decode(written);
            case JSON -> StringEscapeUtils.unescapeJson(written);
            case XML -> StringEscapeUtils.unescapeXml(written);
        };
    }

    /** For an element's text, or an attribute in double quotes. */
    public static String escapeXml(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
