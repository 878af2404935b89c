package dev.sonde.agent.fleet;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.agent.framework.Grpc;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The words in the application's string constants and annotations. A part of a path that is none of them came from a user
 * or a database, and stays out of a route's name.
 */
final class Vocabulary {
    private static final int FIRST_SLOTS = 1 << 11;
    private static final int CONSTANT_STRING = 8;
    private static final int MAX_TEXT_CHARS = 200;

    /** Hashes, by open addressing, at most three quarters full. */
    private volatile AtomicIntegerArray hashes = new AtomicIntegerArray(FIRST_SLOTS);

    private final HeapBudget budget;
    private int size;
    private volatile boolean full;

    Vocabulary(HeapBudget budget) {
        this.budget = budget;
    }

    /** Whether there was no room for some word, which routes then have {@code {id}} in place of. */
    boolean isFull() {
        return full;
    }

    void learn(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            if (offset > 0 && reader.readByte(offset - 1) == CONSTANT_STRING) {
                learn(reader.readUTF8(offset, buffer));
            }
        }
        reader.accept(new Annotations(), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    }

    /** Sentences are passed over, and so is the host in a URL. */
    void learn(String text) {
        if (text.length() > MAX_TEXT_CHARS || (text.indexOf(' ') >= 0 && text.indexOf('/') < 0)) {
            return;
        }
        int authority = text.indexOf("://");
        int start = authority < 0 ? 0 : text.indexOf('/', authority + 3);
        for (int from = start, to = start; to >= 0 && to <= text.length(); to++) {
            if (to == text.length() || "/?*{}() \u0001".indexOf(text.charAt(to)) >= 0) {
                if (!full && !knows(text, from, to)) {
                    add(hash(text, from, to));
                }
                from = to + 1;
            }
        }
    }

    private synchronized void add(int hash) {
        AtomicIntegerArray table = hashes;
        if (4 * size >= 3 * table.length()) {
            if (!budget.reserve((long) Integer.BYTES * table.length())) {
                full = true;
                return;
            }
            AtomicIntegerArray larger = new AtomicIntegerArray(2 * table.length());
            for (int i = 0; i < table.length(); i++) {
                if (table.get(i) != 0) {
                    larger.set(slot(larger, table.get(i)), table.get(i));
                }
            }
            table = larger;
            hashes = larger;
        }
        size += table.getAndSet(slot(table, hash), hash) == 0 ? 1 : 0;
    }

    /** Takes a route such as {@code GET /users/ada}, and gives {@code GET /users/{id}}. */
    String template(String route) {
        int path = route.indexOf(' ');
        String verb = route.substring(0, path);
        StringBuilder template = new StringBuilder(
                switch (verb) {
                    case "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", Grpc.METHOD -> verb;
                    default -> knows(verb, 0, verb.length()) ? verb : "OTHER";
                });
        template.append(' ');
        for (int from = path + 1, to; from <= route.length(); from = to + 1) {
            to = route.indexOf('/', from);
            to = to < 0 ? route.length() : to;
            // Only a router's template has braces: a path's segment with one has become {id} already.
            boolean literal = from == to
                    || knows(route, from, to)
                    || route.charAt(from) == '{'
                    || (to - from == 2 && route.startsWith("**", from));
            template.append(from == path + 1 ? "" : "/").append(literal ? route.substring(from, to) : "{id}");
        }
        return template.toString();
    }

    private boolean knows(String text, int from, int to) {
        AtomicIntegerArray table = hashes;
        int hash = hash(text, from, to);
        return table.get(slot(table, hash)) == hash;
    }

    private static int slot(AtomicIntegerArray table, int hash) {
        int mask = table.length() - 1;
        int slot = (hash >>> 1) & mask;
        for (int found = table.get(slot); found != 0 && found != hash; found = table.get(slot)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    /** Never 0. */
    private static int hash(String text, int from, int to) {
        long hash = 1;
        for (int i = from; i < to; i++) {
            hash = Long.rotateLeft((hash ^ text.charAt(i)) * 0x9E3779B97F4A7C15L, 29);
        }
        return (int) (hash ^ hash >>> Integer.SIZE) | 1;
    }

    private final class Annotations extends ClassVisitor {
        private final AnnotationVisitor values = new AnnotationVisitor(Opcodes.ASM9) {
            @Override
            public void visit(@Nullable String name, Object value) {
                if (value instanceof String text) {
                    learn(text);
                }
            }

            @Override
            public AnnotationVisitor visitArray(String name) {
                return this;
            }
        };

        private final MethodVisitor methods = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
                return values;
            }
        };

        Annotations() {
            super(Opcodes.ASM9);
        }

        @Override
        public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
            return values;
        }

        @Override
        public MethodVisitor visitMethod(
                int access,
                String name,
                String descriptor,
                @Nullable String signature,
                String @Nullable [] exceptions) {
            return methods;
        }
    }
}
