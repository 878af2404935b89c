package dev.sonde.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps what a JVM's flags say about performance. A value stays only if it is known to be harmless. */
public final class JvmFlags {
    public static final String MASK = "***";

    private static final String AMOUNT = "-?\\d+(\\.\\d+)?(?i:[kmgt]b?|ms|s|%)?";

    /** Properties of the JDK and of common libraries that set sizes, locales and modes. */
    private static final String HARMLESS_PROPERTY = "(file|stdout|stderr|sun\\.jnu)\\.encoding"
            + "|user\\.(language|country|variant|timezone)|java\\.locale\\.providers"
            + "|java\\.util\\.concurrent\\.ForkJoinPool\\.common\\.(parallelism|maximumSpares)"
            + "|jdk\\.virtualThreadScheduler\\.(parallelism|maxPoolSize|minRunnable)|jdk\\.tracePinnedThreads"
            + "|jdk\\.nio\\.maxCachedBufferSize|java\\.lang\\.Integer\\.IntegerCache\\.high|java\\.security\\.egd"
            + "|jdk\\.httpclient\\.(connectionPoolSize|keepalive\\.timeout)|http\\.maxConnections"
            + "|sun\\.net\\.inetaddr\\.(negative\\.)?ttl|sun\\.rmi\\.dgc\\.(client|server)\\.gcInterval"
            + "|io\\.netty\\.(eventLoopThreads|maxDirectMemory|leakDetection\\.level|allocator\\.\\w+)"
            + "|reactor\\.netty\\.ioWorkerCount|spring\\.profiles\\.active|quarkus\\.profile"
            + "|server\\.tomcat\\.threads\\.max|spring\\.datasource\\.hikari\\.maximum-pool-size";

    /** The flags that stay whole. */
    private static final Pattern HARMLESS = Pattern.compile(String.join(
            "|",
            "-D[^=]*(=(?i:true|false)?)?",
            "-D(" + HARMLESS_PROPERTY + ")=[\\w.,:/+-]*",
            "-XX:([+-]\\w+|\\w+=" + AMOUNT + ")",
            "-XX:(NativeMemoryTracking|ShenandoahGC(Mode|Heuristics)|CompilationMode)=[a-z-]+",
            "-X((m[snx]|ss)" + AMOUNT + "|[a-zA-Z]+|(share|verify|check|gcpolicy):[a-z]+|log:[\\w*+,=:./%-]*)",
            "-(javaagent|agentlib|agentpath):[^=]*",
            "--(add-(opens|exports|reads|modules)|enable-[a-z-]+|illegal-[a-z-]+|sun-misc-[a-z-]+)(=[\\w.,/=-]*)?",
            "-(server|client|[ed]s?a|(en|dis)able(system)?assertions|verbose)(:[\\w.$]*)?",
            "--[a-z-]+"));

    /** What is left of any other flag: up to the sign after which its value begins. */
    private static final Pattern NAME = Pattern.compile(
            "(-D[^=]*=|-XX:\\w+[=:]|-X(?!X)[\\w/]+[:=]|-(javaagent|agentlib|agentpath):[^=]*=|--?[a-zA-Z-]+[=:]).*",
            Pattern.DOTALL);

    private static final Pattern PLAIN_FLAG =
            Pattern.compile("-(D[^=]+=|XX:|X(m[snx]|ss|log|share)|javaagent:|agentlib:|agentpath:|-add-|-enable-)");

    private JvmFlags() {}

    /** One result for each flag, in order. */
    public static List<String> masked(List<String> flags) {
        return flags.stream().map(JvmFlags::masked).toList();
    }

    /**
     * Masks flags that were joined with spaces. Where a value may have held spaces itself, nothing tells its words from
     * flags, so only what is plainly a flag is kept after it. A line that is masked already stays as it is.
     */
    public static String maskedLine(String flags) {
        List<String> kept = new ArrayList<>();
        boolean inMaskedValue = false;
        for (String word : flags.strip().split("\\s+", -1)) {
            if (!word.isEmpty() && (!inMaskedValue || PLAIN_FLAG.matcher(word).lookingAt())) {
                String shown = masked(word);
                kept.add(shown);
                inMaskedValue = !shown.equals(word);
            }
        }
        return String.join(" ", kept);
    }

    private static String masked(String flag) {
        // The names of the JVM's own options, such as G1HeapRegionSize, can look random.
        boolean ownOption = flag.startsWith("-X") || flag.startsWith("--");
        if (HARMLESS.matcher(flag).matches() && (ownOption || !SecretShapes.looksSecret(flag))) {
            return flag;
        }
        String name = NAME.matcher(flag).matches() ? NAME.matcher(flag).replaceFirst("$1") : "";
        return (ownOption || !SecretShapes.looksSecret(name) ? name : "") + MASK;
    }
}
