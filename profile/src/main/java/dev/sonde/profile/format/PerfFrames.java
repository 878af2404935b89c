package dev.sonde.profile.format;

import dev.sonde.profile.Frame;
import dev.sonde.profile.FrameType;
import dev.sonde.profile.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a line of a call chain: {@code 7f3a12 read+0x1c (/lib/libc.so.6)}. */
final class PerfFrames {
    private static final String UNKNOWN = "[unknown]";
    private static final Pattern ADDRESS = Pattern.compile("\\s*+\\p{XDigit}{1,16}(?:\\s++|$)");
    private static final Pattern LIBRARY = Pattern.compile("(?:^| )\\((?=[/\\[]|inlined\\)|[^ ()]*+\\)$)");
    private static final Pattern OFFSET = Pattern.compile("\\+0x\\p{XDigit}++$");

    private PerfFrames() {}

    /** Innermost first; several where the symbol lists inlined methods, and none if the line is no frame. */
    static List<Frame> parse(String line) {
        Matcher address = ADDRESS.matcher(line);
        if (!address.lookingAt()) {
            return List.of();
        }
        String symbol = line.substring(address.end()).strip();
        String library = "";
        Matcher libraryStart = LIBRARY.matcher(symbol);
        if (symbol.endsWith(")") && libraryStart.find()) {
            library = symbol.substring(libraryStart.end(), symbol.length() - 1);
            symbol = symbol.substring(0, libraryStart.start());
        }
        symbol = OFFSET.matcher(symbol).replaceFirst("");
        if (symbol.isEmpty() || symbol.equals(UNKNOWN)) {
            return List.of(new Frame(Method.ofNative(unnamed(library)), 0, 0, nativeType(library)));
        }
        // perf-map-agent joins a method and those inlined into it with arrows.
        String[] names = symbol.contains(";::") ? symbol.split("->", -1) : new String[] {symbol};
        List<Frame> frames = new ArrayList<>();
        for (int i = names.length - 1; i >= 0; i--) {
            Method method = FrameNames.method(names[i], false);
            FrameType type = method.owner().isEmpty() ? nativeType(library) : FrameType.COMPILED;
            frames.add(new Frame(method, 0, 0, i > 0 || library.equals("inlined") ? FrameType.INLINED : type));
        }
        return frames;
    }

    /** A perf map's name has the process id in it, which would differ between runs. */
    private static String unnamed(String library) {
        if (library.isEmpty() || library.endsWith(".map")) {
            return UNKNOWN;
        }
        return library.startsWith("[") ? library : "[" + library.substring(library.lastIndexOf('/') + 1) + "]";
    }

    private static FrameType nativeType(String library) {
        boolean kernel = library.startsWith("[kernel") || library.contains("vmlinux") || library.contains("/modules/");
        return kernel ? FrameType.KERNEL : FrameType.NATIVE;
    }
}
