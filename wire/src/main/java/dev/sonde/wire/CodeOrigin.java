package dev.sonde.wire;

/** Whose code a method is. */
public enum CodeOrigin {
    APPLICATION,
    /** A dependency that does work of its own, such as a parser. */
    LIBRARY,
    /** A dependency that runs the application or carries its calls, such as a server or a mapper; and generated proxies. */
    FRAMEWORK,
    /** The JDK's Java code, and Sonde's own inside the host. */
    JDK,
    /** The JVM, the kernel and other code without a class. */
    NATIVE
}
