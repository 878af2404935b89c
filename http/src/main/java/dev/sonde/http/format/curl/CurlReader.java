package dev.sonde.http.format.curl;

import dev.sonde.common.InputException;
import dev.sonde.http.format.Format;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.RequestSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads curl commands, as browsers copy them and as people type them. */
public final class CurlReader {
    /** With or without a shell's prompt. */
    public static final Pattern COMMAND = Pattern.compile("(?i)(?:[$>%]\\h++)?curl(?:\\.exe)?(?=\\s)");

    private static final Map<Character, String> LONG_NAMES = Map.ofEntries(
            Map.entry('X', "request"),
            Map.entry('H', "header"),
            Map.entry('d', "data"),
            Map.entry('F', "form"),
            Map.entry('b', "cookie"),
            Map.entry('u', "user"),
            Map.entry('A', "user-agent"),
            Map.entry('e', "referer"),
            Map.entry('T', "upload-file"),
            Map.entry('r', "range"),
            Map.entry('G', "get"),
            Map.entry('I', "head"));
    private static final String SHORT_WITH_VALUE = "XHdFbuAeTrocDmwxEKUCYyzQPt";

    /** Options that say how curl connects or prints, and not what it asks. */
    private static final Pattern IGNORED_WITH_VALUE = Pattern.compile(
            "output|output-dir|cookie-jar|dump-header|max-time"
                    + "|connect-timeout|write-out|proxy|proxy-user|noproxy|cert|cert-type|key|cacert|capath|resolve|connect-to|retry"
                    + "|retry-delay|retry-max-time|max-redirs|limit-rate|interface|trace|trace-ascii|stderr|ciphers|unix-socket");

    private static final Pattern IGNORED =
            Pattern.compile("compressed|insecure|silent|show-error|verbose|include|location"
                    + "(-trusted)?|globoff|fail(-with-body)?|http[\\d.]+|no-[\\w-]+|tlsv[\\d.]+|ipv[46]|basic"
                    + "|path-as-is|progress-bar|remote-name|raw|show-headers|ssl-no-revoke");

    private CurlReader() {}

    public static ReadRequests read(RequestSource source) {
        RequestCollector collector = new RequestCollector(source.file());
        ShellScript script = new ShellScript(source.text());
        for (Optional<ShellScript.Command> next = script.next(); next.isPresent(); next = script.next()) {
            ShellScript.Command command = next.get();
            String position = ":" + command.line();
            try {
                CurlCall call = call(command, collector);
                call.urls().forEach(url -> collector.add(position, () -> call.request(url)));
            } catch (InputException e) {
                collector.skip(position, String.valueOf(e.getMessage()));
            }
        }
        return collector.as(Format.CURL);
    }

    private static CurlCall call(ShellScript.Command command, RequestCollector collector) {
        if (!command.fault().isEmpty()) {
            throw new InputException(command.fault());
        }
        CurlCall call = new CurlCall(collector);
        Deque<String> words = new ArrayDeque<>(command.words());
        while (!words.isEmpty()) {
            String word = words.pop();
            if (word.startsWith("--")) {
                String name = word.substring(2);
                if (IGNORED_WITH_VALUE.matcher(name).matches()) {
                    value(word, words);
                } else if (!IGNORED.matcher(name).matches() && !call.option(name, () -> value(word, words))) {
                    throw new InputException("Sonde does not know the option " + word.split("=", 2)[0] + "; remove it");
                }
            } else if (word.startsWith("-")) {
                shortOptions(word, words, call);
            } else {
                call.option("url", () -> word);
            }
        }
        if (call.urls().isEmpty()) {
            throw new InputException("it has no URL");
        }
        return call;
    }

    /** Letters may be joined, and a value may follow its letter directly: -sXPOST. */
    private static void shortOptions(String word, Deque<String> words, CurlCall call) {
        for (int i = 1; i < word.length(); i++) {
            char letter = word.charAt(i);
            String name = LONG_NAMES.getOrDefault(letter, "");
            if (SHORT_WITH_VALUE.indexOf(letter) >= 0) {
                String value = i + 1 < word.length() ? word.substring(i + 1) : value("-" + letter, words);
                call.option(name, () -> value);
                return;
            }
            call.option(name, () -> "");
        }
    }

    private static String value(String option, Deque<String> words) {
        if (words.isEmpty()) {
            throw new InputException("the option " + option + " has no value");
        }
        return words.pop();
    }
}
