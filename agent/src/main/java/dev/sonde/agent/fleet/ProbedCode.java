package dev.sonde.agent.fleet;

import static java.util.Objects.requireNonNull;

import dev.sonde.agent.weave.Slicing;
import dev.sonde.wire.ClassNames;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.Slice;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The present slice, and the methods that have had a probe. */
final class ProbedCode implements Slicing {
    private static final int MAX_METHODS = 500_000;

    /** A method as the JVM names it. */
    record Name(String owner, String name, String signature) {}

    final CodeHash hash;
    final Vocabulary vocabulary = new Vocabulary();
    volatile Slice slice;

    private final Map<Long, Integer> numbers = new ConcurrentHashMap<>();
    private final Map<Integer, Name> names = new ConcurrentHashMap<>();
    private final AtomicInteger next = new AtomicInteger();

    ProbedCode(CodeHash hash, Slice slice) {
        this.hash = hash;
        this.slice = slice;
    }

    @Override
    public void notice(byte[] classFile) {
        vocabulary.learn(classFile);
    }

    @Override
    public boolean holds(String className) {
        return slice.holds(hash.bucketOfClass(className)) && !ClassNames.isPlatform(className);
    }

    @Override
    public int number(String className, String name, String descriptor) {
        long id = hash.ofMethod(className, name, descriptor);
        if (!numbers.containsKey(id) && next.get() < MAX_METHODS) {
            int number = next.getAndIncrement();
            names.put(number, new Name(className, name, descriptor));
            numbers.putIfAbsent(id, number);
        }
        return numbers.getOrDefault(id, -1);
    }

    Name name(int number) {
        return requireNonNull(names.get(number));
    }
}
