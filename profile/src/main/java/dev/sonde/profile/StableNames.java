package dev.sonde.profile;

import java.util.List;
import java.util.regex.Pattern;

/** Takes the addresses and counters out of generated names, so that two runs of one program agree. */
final class StableNames {
    /** The pattern can match only a name that has the hint in it, which is far quicker to look for. */
    private record Rule(String hint, Pattern pattern, String replacement) {
        Rule(String hint, String pattern, String replacement) {
            this(hint, Pattern.compile(pattern), replacement);
        }
    }

    private static final List<Rule> CLASS_RULES = List.of(
            // Hidden classes: Name/0x... and Name+0x...
            new Rule("0x", "[.+_]0x\\p{XDigit}+$", ""),
            new Rule("$$Lambda$", "\\$\\$Lambda\\$\\d+", "\\$\\$Lambda"),
            new Rule(".proxy", "^(jdk\\.proxy\\d+|com\\.sun\\.proxy(\\.jdk\\.proxy\\d+)?)\\.", "jdk.proxy."),
            new Rule("$Proxy", "\\$Proxy\\d+$", "\\$Proxy"),
            new Rule("Accessor", "(Generated(?:Method|Constructor|SerializationConstructor)Accessor)\\d+$", "$1"),
            new Rule("$$", "(\\$\\$\\w*(?:CGLIB|ByGuice))\\$\\$\\w+", "$1"),
            new Rule("$Hibernate", "(\\$Hibernate(?:Proxy|Instantiator))\\$\\w+", "$1"),
            new Rule("$ByteBuddy$", "(\\$ByteBuddy)\\$\\w+", "$1"),
            new Rule("$MockitoMock$", "(\\$MockitoMock)\\$\\w+", "$1"),
            new Rule("$auxiliary$", "(\\$auxiliary)\\$\\w+", "$1"),
            new Rule("_$$_j", "(_\\$\\$_jvst|_\\$\\$_javassist)\\w+$", "$1"));

    /** Serializable lambdas carry a hash; the ordinal of a plain one is the same in every run and tells it apart. */
    private static final Pattern LAMBDA_HASH = Pattern.compile("^(lambda\\$.+)\\$\\p{XDigit}{6,8}(\\$\\d+)$");

    private StableNames() {}

    static String ofClass(String className) {
        String name = withoutIdentityHash(className.replace('/', '.'));
        for (Rule rule : CLASS_RULES) {
            if (name.contains(rule.hint)) {
                name = rule.pattern.matcher(name).replaceAll(rule.replacement);
            }
        }
        return name;
    }

    /** Some JDKs put one after a slash in the name of a hidden class. */
    private static String withoutIdentityHash(String name) {
        int end = name.length();
        while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
            end--;
        }
        return end < name.length() && name.startsWith(".", end - 1) ? name.substring(0, end - 1) : name;
    }

    static String ofMethod(String name) {
        return name.startsWith("lambda$") ? LAMBDA_HASH.matcher(name).replaceAll("$1$2") : name;
    }
}
