package dev.sonde.http.replay;

import dev.sonde.common.ShellWords;
import dev.sonde.http.redact.Secrets;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.request.Placeholders;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.PlaceholderSyntax;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes an input as shell commands, a line for each request. Secrets come from the environment, and all else is quoted. */
public final class CurlLines {

    /** A terminal would act on these when they are pasted; a line feed in quotes is safe. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n]]");

    /** Linux allows a program 128 KB in one argument. The shell's own echo has no such limit. */
    private static final int MAX_ARGUMENT_BYTES = 100_000;

    private CurlLines() {}

    public static String of(List<List<Request>> users) {
        Secrets secrets = new Secrets();
        List<String> lines = new ArrayList<>();
        for (int user = 1; user <= users.size(); user++) {
            List<Request> sequence = users.get(user - 1);
            if (users.size() > 1) {
                lines.add("# User " + user + ", at the same time as the others");
            }
            String jar = "cookies-" + user + ".txt";
            String cookies = sequence.size() > 1 ? " -b " + jar + " -c " + jar : "";
            sequence.forEach(request -> lines.add(line(request, secrets, cookies)));
        }
        return String.join("\n", lines);
    }

    private static String line(Request given, Secrets secrets, String cookies) {
        Request request = secrets.hide(given);
        StringBuilder line =
                new StringBuilder("curl -sS -g -o /dev/null -w '%{http_code} %{time_total}s\\n'" + cookies);
        if (request.http2()) {
            line.append(" --http2-prior-knowledge").append(request.isGrpc() ? " -H 'TE: trailers'" : "");
        }
        if (request.method().equals("HEAD")) {
            line.append(" --head");
        } else if (!request.method().equals("GET") || request.body().size() > 0) {
            line.append(" -X ").append(ShellWords.quote(request.method()));
        }
        line.append(" --url ").append(word(request.url(), request));
        for (Header header : request.headers()) {
            // curl takes "Name:" for an order to leave the header out, and "Name;" for an empty one.
            String field = header.name() + (header.value().isEmpty() ? ";" : ": " + header.value());
            line.append(" -H ").append(word(field, request));
        }
        if (request.body().size() == 0) {
            return line.toString();
        }
        Optional<String> text = request.body()
                .text()
                .filter(body -> request.placeholders().stream().noneMatch(Placeholders::namesFile))
                .filter(body -> (!CONTROL.matcher(body).find() && request.body().size() <= MAX_ARGUMENT_BYTES)
                        || !request.placeholders().isEmpty());
        if (text.isPresent() && text.get().indexOf('\0') < 0) {
            return line.append(" --data-raw ").append(word(text.get(), request)).toString();
        }
        return piped(request.body().octets(), request, line.toString());
    }

    /** No argument can hold any bytes, so they go to curl's input, with the request's placeholders between them. */
    private static String piped(String octets, Request request, String line) {
        List<String> commands = new ArrayList<>();
        int copied = 0;
        for (Matcher name = PlaceholderSyntax.PATTERN.matcher(octets); name.find(); ) {
            if (request.placeholders().contains(name.group(1))) {
                commands.add(printing(octets.substring(copied, name.start())));
                commands.add(
                        (Placeholders.namesFile(name.group(1)) ? "cat < \"" : "printf %s \"") + name.group() + "\"");
                copied = name.end();
            }
        }
        commands.add(printing(octets.substring(copied)));
        commands.removeIf(printing("")::equals);
        return (commands.size() == 1 ? commands.get(0) : "{ " + String.join("; ", commands) + "; }") + " | " + line
                + " --data-binary @-";
    }

    private static String printing(String octets) {
        return "echo " + Base64.getEncoder().encodeToString(new Body(octets).bytes()) + " | base64 -d";
    }

    /** One shell word, in which only the request's own placeholders are expanded. */
    private static String word(String text, Request request) {
        StringBuilder word = new StringBuilder();
        int copied = 0;
        for (Matcher name = PlaceholderSyntax.PATTERN.matcher(text); name.find(); ) {
            if (request.placeholders().contains(name.group(1))) {
                word.append(literal(text.substring(copied, name.start())));
                word.append('"').append(name.group()).append('"');
                copied = name.end();
            }
        }
        return word.append(literal(text.substring(copied))).toString();
    }

    private static String literal(String text) {
        StringBuilder word = new StringBuilder();
        int copied = 0;
        for (Matcher control = CONTROL.matcher(text); control.find(); copied = control.end()) {
            word.append(ShellWords.quote(text.substring(copied, control.start())))
                    .append("\"$(printf '");
            for (byte octet : control.group().getBytes(StandardCharsets.UTF_8)) {
                word.append(String.format("\\%03o", octet & 0xff));
            }
            word.append("')\"");
        }
        return copied == text.length() ? word.toString() : word + ShellWords.quote(text.substring(copied));
    }
}
