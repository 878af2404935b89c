package dev.sonde.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps what a JVM's flags say about performance, and hides whatever could be a secret. */
public final class JvmFlags {
    public static final String MASK = "***";

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)pass|pwd|secret|token|key|credential|auth|salt|private|account|otp|(?<![a-z])pin|pin$");
    private static final Pattern PLAIN_VALUE = Pattern.compile("(?i)|true|false|-?\\d{1,12}(\\.\\d{1,6})?");
    private static final Pattern COMMAND = Pattern.compile("-XX:On\\w*Error=.*", Pattern.DOTALL);
    private static final Pattern AGENT = Pattern.compile("-(javaagent|agentlib|agentpath):.*", Pattern.DOTALL);
    private static final Pattern MODULE_OPTION = Pattern.compile(
            "--(add-(opens|exports|reads|modules)|enable-[a-z-]+|illegal-[a-z-]+|sun-misc-[a-z-]+)(=.*)?");
    private static final Pattern SWITCH =
            Pattern.compile("-(server|client|[ed]s?a|(en|dis)able(system)?assertions|verbose)(:.*)?");
    private static final Pattern PLAIN_FLAG =
            Pattern.compile("-(D[^=]+=|XX:|X(m[snx]|ss|log|share)|javaagent:|agentlib:|agentpath:|-add-|-enable-)");

    private JvmFlags() {}

    /** One result for each flag, in order. */
    public static List<String> masked(List<String> flags) {
        return flags.stream().map(JvmFlags::masked).toList();
    }

    /**
     * Masks flags that were joined with spaces. Where a value may have held spaces itself, nothing tells its words from
     * flags, so only what is plainly a flag is kept after it.
     */
    public static String maskedLine(String flags) {
        List<String> kept = new ArrayList<>();
        boolean inMaskedValue = false;
        for (String word : flags.strip().split("\\s+", -1)) {
            if (!word.isEmpty() && (!inMaskedValue || PLAIN_FLAG.matcher(word).lookingAt())) {
                String shown = masked(word);
                kept.add(shown);
                inMaskedValue = shown.endsWith(MASK);
            }
        }
        return String.join(" ", kept);
    }

    private static String masked(String flag) {
        int equals = flag.indexOf('=');
        String name = equals < 0 ? flag : flag.substring(0, equals);
        String hidden = equals < 0 ? flag : name + "=" + MASK;
        if (flag.startsWith("-D")) {
            boolean plain = PLAIN_VALUE.matcher(flag.substring(equals + 1)).matches();
            return plain && !SECRET_NAME.matcher(name).find() ? flag : hidden;
        }
        if (flag.startsWith("-Xrun") && flag.indexOf(':') > 0) {
            return flag.substring(0, flag.indexOf(':') + 1) + MASK;
        }
        if (COMMAND.matcher(flag).matches() || AGENT.matcher(flag).matches()) {
            return hidden;
        }
        if (flag.startsWith("-X")
                || MODULE_OPTION.matcher(flag).matches()
                || SWITCH.matcher(flag).matches()) {
            return flag;
        }
        return flag.startsWith("-") ? hidden : MASK;
    }
}
