package dev.sonde.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Gives methods the ids under which a fleet knows them. The low bits of an id are the bucket of its class, so the
 * collector can tell from an id alone which slices held that method, also where its class never loaded.
 */
public final class CodeHash {
    public static final int BUCKETS = 1024;

    /** A shorter key could be guessed from the hash of one known method. */
    public static final int MIN_KEY_CHARS = 16;

    private final SipHash hash;
    private final boolean keyed;

    /** An empty key is none. */
    public CodeHash(String key) {
        byte[] bytes = key.getBytes(UTF_8);
        this.hash = new SipHash(new SipHash(0, 1).of(bytes), new SipHash(0, 2).of(bytes));
        this.keyed = !key.isEmpty();
    }

    public boolean isKeyed() {
        return keyed;
    }

    /** The owner is a binary name, with dots. Where the signature is empty, the id stands for all overloads. */
    public long ofMethod(String owner, String name, String signature) {
        long whole = hash.of(String.join(";", owner, name, signature).getBytes(UTF_8));
        return (whole & Long.MAX_VALUE & -BUCKETS) | bucketOfClass(owner);
    }

    public int bucketOfClass(String owner) {
        return bucket(hash.of(owner.getBytes(UTF_8)));
    }

    public static int bucket(long id) {
        return (int) id & (BUCKETS - 1);
    }
}
