package dev.sonde.profile;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A statement, or a route of another server, and the line that called it. As a stack, the text is a frame without a class beneath that line.
 * A sample of calls that could not be timed has the value 0.
 *
 * @param text without literals; empty where a fleet's key hides it
 * @param site null if no line of the application was seen
 */
public record Outcall(Event event, String text, @Nullable Frame site) {
    public static Outcall of(Event event, Stack stack) {
        String text = "";
        Frame site = null;
        for (Frame frame : stack.frames()) {
            if (frame.method().owner().isEmpty()) {
                text = text.isEmpty() ? frame.method().name() : text;
            } else if (site == null) {
                site = frame;
            }
        }
        return new Outcall(event, text, site);
    }

    public Stack stack() {
        Frame callee = new Frame(Method.ofNative(text), 0, 0, FrameType.NATIVE);
        return new Stack(site == null ? List.of(callee) : List.of(callee, site));
    }

    /** What stays the same when the calling line moves. */
    public String identity() {
        return event.name() + " " + (text.isEmpty() ? method() : text);
    }

    public String method() {
        return site == null ? "" : site.method().qualifiedName();
    }

    public String file(Map<String, String> sourceFiles) {
        return site == null ? "" : sourceFiles.getOrDefault(site.method().owner(), "");
    }

    public int line() {
        return site == null ? 0 : site.line();
    }
}
