package dev.sonde.http.secret;

import dev.sonde.http.text.Escaping;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Walks JSON and XML, valid or not, and tells a scanner each value with whether a secret's name encloses it. */
final class EnclosedValues {
    private static final Pattern JSON_TOKEN = Pattern.compile(
            "(?s)\"(?<text>(?:[^\"\\\\]++|\\\\.)*+)\"?(?<colon>\\s*+:)?|(?<![\\w.])(?<number>-?\\d[\\d.]*+)|[\\[\\]{},]");
    private static final Pattern XML_TOKEN = Pattern.compile("(?s)<!\\[CDATA\\[(?<data>(?:[^\\]]++|](?!]>))*+)(?:]]>)?"
            + "|<(?<close>/)?(?<name>[\\w:.-]++)(?<rest>[^<>]*+)>|(?<text>[^<]++)");

    /** As in {"name": "password", "value": "..."} and <property name="password">. */
    private static final Set<String> LABELS = Set.of("name", "key", "type");

    private static final Pattern XML_LABEL = Pattern.compile("\\s(?:name|key)=[\"']([^\"']*+)");

    /** An object or an array that is open. */
    private static final class Level {
        final boolean array;
        final boolean enclosed;
        String key;
        boolean hasKey;
        String label = "";
        int valueStart;
        int valueEnd;

        Level(boolean array, boolean enclosed, String key) {
            this.array = array;
            this.enclosed = enclosed;
            this.key = key;
        }

        boolean namesValue() {
            return array || hasKey;
        }
    }

    private EnclosedValues() {}

    /** Also hands over what lies between the strings. */
    static void inJson(SecretScanner scanner, String name) {
        Deque<Level> outer = new ArrayDeque<>();
        Level level = new Level(false, false, name);
        int scanned = 0;
        for (Matcher token = JSON_TOKEN.matcher(scanner.text()); token.find(); ) {
            char first = scanner.text().charAt(token.start());
            if (first == '"') {
                scanner.unquoted(name, scanned, token.start());
                scanned = token.end();
                string(scanner, token, level, name);
            } else if (token.start("number") >= 0) {
                if (level.enclosed || (level.hasKey && !level.array)) {
                    scanner.field(level.key, token.start(), token.end(), Escaping.JSON, level.enclosed);
                }
            } else if (first == '{' || first == '[') {
                boolean named = level.hasKey && scanner.encloses(level.key);
                outer.push(level);
                level = new Level(first == '[', level.enclosed || named, level.namesValue() ? level.key : name);
            } else if (first == ',') {
                level.hasKey = false;
            } else if (!outer.isEmpty()) {
                if (level.valueEnd > 0 && scanner.encloses(level.label)) {
                    scanner.field(level.label, level.valueStart, level.valueEnd, Escaping.JSON, true);
                }
                level = outer.pop();
                level.hasKey = false;
            }
        }
        scanner.unquoted(name, scanned, scanner.text().length());
    }

    private static void string(SecretScanner scanner, Matcher token, Level level, String name) {
        int start = token.start("text");
        int end = token.end("text");
        if (token.start("colon") >= 0) {
            scanner.field("", start, end, Escaping.JSON, false);
            level.key = Escaping.JSON.undo(token.group("text")).text;
            level.hasKey = true;
            return;
        }
        if (level.hasKey && LABELS.contains(level.key) && !scanner.encloses(level.label)) {
            level.label = token.group("text");
        } else if (level.hasKey && level.key.equals("value")) {
            level.valueStart = start;
            level.valueEnd = end;
        }
        scanner.field(level.namesValue() ? level.key : name, start, end, Escaping.JSON, level.enclosed);
        level.hasKey = false;
    }

    static void inXml(SecretScanner scanner) {
        if (!scanner.text().contains("</")) {
            return;
        }
        Deque<Level> open = new ArrayDeque<>();
        for (Matcher token = XML_TOKEN.matcher(scanner.text()); token.find(); ) {
            Level level = open.peek();
            if (token.start("close") >= 0) {
                open.poll();
            } else if (token.start("name") >= 0) {
                if (!token.group("rest").endsWith("/")) {
                    Matcher label = XML_LABEL.matcher(token.group("rest"));
                    String name =
                            label.find() && scanner.encloses(label.group(1)) ? label.group(1) : token.group("name");
                    open.push(new Level(false, (level != null && level.enclosed) || scanner.encloses(name), name));
                }
            } else if (level != null && (level.enclosed || SecretNames.isAmbiguous(level.key))) {
                String group = token.start("data") >= 0 ? "data" : "text";
                scanner.field(level.key, token.start(group), token.end(group), Escaping.XML, level.enclosed);
            }
        }
    }
}
