package dev.sonde.agent.weave;

/** A method as users name it, {@code com.example.Outer$Inner.name}, which covers all its overloads. */
record MethodName(String className, String method) {
    static MethodName of(String written) {
        int dot = written.lastIndexOf('.');
        return new MethodName(written.substring(0, Math.max(0, dot)).replace('.', '/'), written.substring(dot + 1));
    }
}
