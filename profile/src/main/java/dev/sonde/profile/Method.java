package dev.sonde.profile;

import java.util.Comparator;

/**
 * A method or native function.
 *
 * @param owner the class's binary name, such as {@code com.example.Outer$Inner}; empty for native code
 * @param signature the JVM's descriptor, or empty where the source does not give one
 */
public record Method(String owner, String name, String signature) implements Comparable<Method> {
    private static final Comparator<Method> ORDER =
            Comparator.comparing(Method::owner).thenComparing(Method::name).thenComparing(Method::signature);

    /** A Java method under the name that it has in every run. The class name may have dots or slashes. */
    public static Method ofJava(String className, String name, String signature) {
        return new Method(StableNames.ofClass(className), StableNames.ofMethod(name), signature);
    }

    public static Method ofNative(String symbol) {
        return new Method("", symbol, "");
    }

    /** The name that users see, which overloads share. */
    public String qualifiedName() {
        return owner.isEmpty() ? name : owner + "." + name;
    }

    /** The name without its package. */
    public String shortName() {
        return qualifiedName().substring(owner.lastIndexOf('.') + 1);
    }

    /** Written out, as is {@link #hashCode}: a record's own are method handles, which are slow until C2 has compiled them. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(Object other) {
        return other == this
                || (other instanceof Method method
                        && name.equals(method.name)
                        && owner.equals(method.owner)
                        && signature.equals(method.signature));
    }

    @Override
    public int hashCode() {
        return 31 * (31 * owner.hashCode() + name.hashCode()) + signature.hashCode();
    }

    @Override
    public int compareTo(Method other) {
        return ORDER.compare(this, other);
    }
}
