package dev.sonde.agent.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.agent.budget.BudgetShares;
import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.weave.Slicing;
import dev.sonde.wire.ClassNames;
import dev.sonde.wire.CodeHash;
import dev.sonde.wire.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The present slice, and the methods that have a probe. A bucket whose methods there is no room to name is given up as a
 * whole, and uploads say that the slice does not hold it, so that its calls are unknown and never read as none.
 */
final class ProbedCode implements Slicing {
    /** A method's number holds its bucket above so many bits. */
    private static final int SERIAL_BITS = 20;

    private static final int SERIAL_MASK = (1 << SERIAL_BITS) - 1;

    /** An array's header, and a place in each of two lists. */
    private static final int METHOD_BYTES = 32;

    private static final int BUCKET_BYTES = 200;

    /** A method as the JVM names it. A record's own equals and hashCode would generate dozens of classes in the host. */
    record Name(String owner, String name, String signature) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Name that
                    && owner.equals(that.owner)
                    && name.equals(that.name)
                    && signature.equals(that.signature);
        }

        @Override
        public int hashCode() {
            return (31 * owner.hashCode() + name.hashCode()) * 31 + signature.hashCode();
        }
    }

    /** Parallel lists: a method's class, and its name followed by its descriptor. */
    private record Bucket(List<String> owners, List<byte[]> members, HeapBudget budget) {}

    final CodeHash hash;
    private final HeapBudget budget;
    private final @Nullable Bucket[] buckets = new Bucket[CodeHash.BUCKETS];

    /** Numbers go on where a forgotten bucket's ended, so that a probe that could not be removed names no other method. */
    private final int[] firstSerials = new int[CodeHash.BUCKETS];

    private final BitSet givenUp = new BitSet(CodeHash.BUCKETS);
    private volatile Slice slice;

    ProbedCode(CodeHash hash, Slice slice, BudgetShares shares) {
        this.hash = hash;
        this.slice = slice;
        this.budget = shares.probedMethods;
    }

    Slice slice() {
        return slice;
    }

    /** Forgets the methods that the new slice does not hold, and returns the buckets whose classes must be woven again. */
    synchronized BitSet moveTo(Slice next) {
        Slice last = slice;
        slice = next;
        BitSet changed = new BitSet();
        for (int bucket = 0; bucket < buckets.length; bucket++) {
            changed.set(bucket, last.holds(bucket) != next.holds(bucket));
            if (!next.holds(bucket)) {
                forget(bucket);
                givenUp.clear(bucket);
            }
        }
        return changed;
    }

    private void forget(int bucket) {
        Bucket known = buckets[bucket];
        if (known != null) {
            firstSerials[bucket] = (firstSerials[bucket] + known.members.size()) & SERIAL_MASK;
            known.budget.close();
            buckets[bucket] = null;
        }
    }

    /** The buckets in which every method has its probe. */
    synchronized BitSet heldBuckets() {
        BitSet held = BitSet.valueOf(slice.bits().toByteArray());
        held.andNot(givenUp);
        return held;
    }

    synchronized boolean hasGivenUp() {
        return !givenUp.isEmpty();
    }

    static int bucketOf(int number) {
        return number >>> SERIAL_BITS;
    }

    @Override
    public boolean holds(String className) {
        return !ClassNames.isPlatform(className) && holds(hash.bucketOfClass(className));
    }

    private synchronized boolean holds(int bucket) {
        return slice.holds(bucket) && !givenUp.get(bucket);
    }

    @Override
    public int number(String className, String name, String descriptor) {
        // No method's name holds a dot.
        return number(hash.bucketOfClass(className), className, (name + '.' + descriptor).getBytes(UTF_8));
    }

    private synchronized int number(int bucket, String owner, byte[] member) {
        if (givenUp.get(bucket)) {
            return -1;
        }
        Bucket known = buckets[bucket];
        if (known == null) {
            known = new Bucket(new ArrayList<>(), new ArrayList<>(), budget.part(100));
            buckets[bucket] = known;
        }
        int size = known.members.size();
        int index = 0;
        while (index < size
                && !(Arrays.equals(known.members.get(index), member)
                        && known.owners.get(index).equals(owner))) {
            index++;
        }
        if (index == size) {
            boolean sameOwner = size > 0 && known.owners.get(size - 1).equals(owner);
            long bytes = METHOD_BYTES + member.length + (sameOwner ? 0 : HeapBudget.bytesOf(owner));
            if (!known.budget.reserve(bytes + (size == 0 ? BUCKET_BYTES : 0))) {
                forget(bucket);
                givenUp.set(bucket);
                return -1;
            }
            known.owners.add(size, sameOwner ? known.owners.get(size - 1) : owner);
            known.members.add(member);
        }
        return bucket << SERIAL_BITS | ((firstSerials[bucket] + index) & SERIAL_MASK);
    }

    /** Null if its bucket has been forgotten since. */
    synchronized @Nullable Name name(int number) {
        Bucket known = buckets[bucketOf(number)];
        int index = (number - firstSerials[bucketOf(number)]) & SERIAL_MASK;
        if (known == null || index >= known.members.size()) {
            return null;
        }
        String member = new String(known.members.get(index), UTF_8);
        int dot = member.indexOf('.');
        return new Name(known.owners.get(index), member.substring(0, dot), member.substring(dot + 1));
    }
}
