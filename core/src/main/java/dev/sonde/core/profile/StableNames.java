package dev.sonde.core.profile;

import java.util.List;
import java.util.regex.Pattern;

/** Takes the addresses and counters out of generated names, so that two runs of one program agree. */
final class StableNames {
    private record Rule(Pattern pattern, String replacement) {
        Rule(String pattern, String replacement) {
            this(Pattern.compile(pattern), replacement);
        }
    }

    private static final List<Rule> CLASS_RULES = List.of(
            // Hidden classes: Name/0x..., Name+0x..., and JDK 8's identity hash after a slash.
            new Rule("[.+_]0x\\p{XDigit}+(\\.\\d+)?$|\\.\\d+$", ""),
            new Rule("\\$\\$Lambda\\$\\d+", "\\$\\$Lambda"),
            new Rule("^(jdk\\.proxy\\d+|com\\.sun\\.proxy(\\.jdk\\.proxy\\d+)?)\\.", "jdk.proxy."),
            new Rule("\\$Proxy\\d+$", "\\$Proxy"),
            new Rule("(Generated(?:Method|Constructor|SerializationConstructor)Accessor)\\d+$", "$1"),
            new Rule("(\\$\\$\\w*(?:CGLIB|ByGuice))\\$\\$\\w+", "$1"),
            new Rule("(\\$(?:HibernateProxy|HibernateInstantiator|ByteBuddy|MockitoMock|auxiliary))\\$\\w+", "$1"),
            new Rule("(_\\$\\$_jvst|_\\$\\$_javassist)\\w+$", "$1"));

    /** Serializable lambdas carry a hash; the ordinal of a plain one is the same in every run and tells it apart. */
    private static final Pattern LAMBDA_HASH = Pattern.compile("^(lambda\\$.+)\\$\\p{XDigit}{6,8}(\\$\\d+)$");

    private StableNames() {}

    static String ofClass(String className) {
        String name = className.replace('/', '.');
        if (name.indexOf('$') < 0 && name.chars().noneMatch(Character::isDigit)) {
            return name;
        }
        for (Rule rule : CLASS_RULES) {
            name = rule.pattern.matcher(name).replaceAll(rule.replacement);
        }
        return name;
    }

    static String ofMethod(String name) {
        return name.startsWith("lambda$") ? LAMBDA_HASH.matcher(name).replaceAll("$1$2") : name;
    }
}
