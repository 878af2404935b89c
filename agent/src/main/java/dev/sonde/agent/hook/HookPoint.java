package dev.sonde.agent.hook;

import org.jspecify.annotations.Nullable;

/**
 * A place for a hook: the methods with this name whose descriptor matches. The hook gets two objects and a number, and
 * does not fire while its subject is null.
 *
 * @param descriptor a regular expression
 * @param sibling likewise, for the name and descriptor of a method that the class must have as well
 */
public record HookPoint(
        String method,
        String descriptor,
        Hook hook,
        When when,
        Operand subject,
        Operand detail,
        Operand number,
        @Nullable String sibling) {
    /** When in the method the hook fires. */
    public enum When {
        ENTRY,
        /** At each return, and not when the method throws. */
        RETURN,
        /** At entry, and again however the method ends. */
        AROUND,
        /** At each return, with the hook's token in place of the returned value. */
        TOKEN
    }

    public static final String ANY = ".*";

    public static HookPoint at(String method, String descriptor, Hook hook, When when, Operand subject) {
        return new HookPoint(method, descriptor, hook, when, subject, Operand.NONE, Operand.NONE, null);
    }

    public static HookPoint entry(String method, String descriptor, Hook hook, Operand subject) {
        return at(method, descriptor, hook, When.ENTRY, subject);
    }

    public static HookPoint exit(String method, String descriptor, Hook hook, Operand subject) {
        return at(method, descriptor, hook, When.RETURN, subject);
    }

    public static HookPoint around(String method, String descriptor, Hook hook, Operand subject) {
        return at(method, descriptor, hook, When.AROUND, subject);
    }

    public HookPoint with(Operand given) {
        return new HookPoint(method, descriptor, hook, when, subject, given, number, sibling);
    }

    public HookPoint numbered(Operand given) {
        return new HookPoint(method, descriptor, hook, when, subject, detail, given, sibling);
    }

    public HookPoint beside(String nameAndDescriptor) {
        return new HookPoint(method, descriptor, hook, when, subject, detail, number, nameAndDescriptor);
    }
}
