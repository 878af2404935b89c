package dev.sonde.wire;

import java.util.List;

/** The packages and classes that {@code --include}, {@code --package} or the agent's {@code include} name. */
public final class Packages {
    private final String[] names;

    /** Each may have dots or slashes, and may end in a separator or in stars. */
    public Packages(List<String> typed) {
        names = typed.stream().map(Packages::normalised).toArray(String[]::new);
    }

    /** With dots, however it was typed: {@code com/example/} and {@code com.example.*} are {@code com.example}. */
    public static String normalised(String typed) {
        String name = typed.strip().replace('/', '.');
        int end = name.length();
        while (end > 0 && ".*".indexOf(name.charAt(end - 1)) >= 0) {
            end--;
        }
        return name.substring(0, end);
    }

    public boolean isEmpty() {
        return names.length == 0;
    }

    /**
     * Whether a class or method, written with dots or slashes, is one of them or beneath one. Only whole words match, so
     * {@code com.shop} does not contain {@code com.shopify}.
     */
    public boolean contains(String qualifiedName) {
        String name = qualifiedName.replace('/', '.');
        for (String prefix : names) {
            // A colon follows the namespace of a native function.
            if (name.startsWith(prefix)
                    && (name.length() == prefix.length() || ".$:".indexOf(name.charAt(prefix.length())) >= 0)) {
                return true;
            }
        }
        return false;
    }
}
