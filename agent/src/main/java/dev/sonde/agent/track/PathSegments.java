package dev.sonde.agent.track;

/** Walks the segments of a path without allocating. Empty segments, and parameters after a semicolon, do not count. */
final class PathSegments {
    private PathSegments() {}

    /** Where the first segment from this index on starts, or the path's length. */
    static int start(String path, int from) {
        while (from < path.length() && path.charAt(from) == '/') {
            from++;
        }
        return from;
    }

    /** Where the segment after the one at {@code start} starts. */
    static int next(String path, int start) {
        int end = path.indexOf('/', start);
        return end < 0 ? path.length() : start(path, end);
    }

    /** Where the segment after so many others starts. */
    static int skip(String path, int segments) {
        int start = start(path, 0);
        for (int i = 0; i < segments; i++) {
            start = next(path, start);
        }
        return start;
    }

    static int count(String path) {
        int count = 0;
        for (int start = start(path, 0); start < path.length(); start = next(path, start)) {
            count++;
        }
        return count;
    }

    static int textEnd(String path, int start) {
        int end = start;
        while (end < path.length() && path.charAt(end) != '/' && path.charAt(end) != ';') {
            end++;
        }
        return end;
    }

    static boolean is(String path, int start, String text) {
        return path.startsWith(text, start) && textEnd(path, start) == start + text.length();
    }
}
