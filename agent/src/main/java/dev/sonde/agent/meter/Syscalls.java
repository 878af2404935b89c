package dev.sonde.agent.meter;

import com.sun.jna.LastErrorException;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.sonde.agent.resources.Descriptors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/** The system calls behind perf events, on 64-bit Linux. JNA is loaded only by a plan that needs one. */
final class Syscalls {
    // The bits of perf_event_attr's flags.
    static final long INHERIT = 1L << 1;
    static final long USER_ONLY = 1L << 5 | 1L << 6;
    static final long SAMPLE_ID_ALL = 1L << 18;
    static final long USE_CLOCK_ID = 1L << 25;
    static final long CONTEXT_SWITCH = 1L << 26;

    private static final String ARCH = System.getProperty("os.arch");
    private static final boolean X64 = ARCH.equals("amd64");
    private static final int ATTR_LONGS = 12;
    private static final long CLOCK_MONOTONIC = 1;
    private static final long CLOSE_ON_EXEC = 8;
    private static final int READ_AND_WRITE = 3;
    private static final int SHARED = 1;
    private static final int NO_SUCH_THREAD = 3;

    /** The host keeps at least three quarters of the descriptors that were free. */
    private static final Semaphore DESCRIPTORS = new Semaphore((int) (Descriptors.free() / 4));

    private static final class C {
        static {
            // JNA sets these system properties, which would mislead a copy of JNA that the host loads later.
            List<String> unset = Stream.of("jna.loaded", "jnidispatch.path", "jna.platform.library.path")
                    .filter(name -> System.getProperty(name) == null)
                    .toList();
            try {
                Native.register(C.class, NativeLibrary.getProcess());
            } finally {
                unset.forEach(System::clearProperty);
            }
        }

        static native long syscall(long number, long[] attr, long pid, long cpu, long group, long flags)
                throws LastErrorException;

        static native long read(int descriptor, long[] into, long bytes);

        static native int close(int descriptor);

        static native long mmap(long address, long bytes, int protection, int flags, int descriptor, long offset);

        static native int munmap(long address, long bytes);

        static native int getpagesize();
    }

    private Syscalls() {}

    /** Returns a descriptor, or -1 if the thread has ended. */
    static int open(int type, long config, long flags, long sampleType, long readFormat, int tid) throws IOException {
        if (!X64 && !ARCH.equals("aarch64")) {
            throw new IOException("perf events are read only on x86-64 and aarch64");
        }
        long[] attr = new long[ATTR_LONGS];
        attr[0] = type | (((long) ATTR_LONGS * Long.BYTES) << Integer.SIZE);
        attr[1] = config;
        attr[3] = sampleType;
        attr[4] = readFormat;
        attr[5] = flags;
        attr[11] = (flags & USE_CLOCK_ID) == 0 ? 0 : CLOCK_MONOTONIC << Integer.SIZE;
        if (!DESCRIPTORS.tryAcquire()) {
            throw new IOException("it would take over a quarter of the JVM's free file descriptors; raise ulimit -n");
        }
        try {
            return (int) C.syscall(X64 ? 298 : 241, attr, tid, -1, -1, CLOSE_ON_EXEC);
        } catch (LastErrorException e) {
            DESCRIPTORS.release();
            if (e.getErrorCode() == NO_SUCH_THREAD) {
                return -1;
            }
            throw new IOException(cause(e.getErrorCode(), type), e);
        } catch (LinkageError e) {
            DESCRIPTORS.release();
            throw new IOException("JNA's native library did not load (" + e + ")", e);
        }
    }

    /** By the errors of perf_event_open(2). */
    private static String cause(int errno, int type) {
        return switch (errno) {
            case 2, 19, 95 ->
                type == PerfEvent.HARDWARE
                        ? "this processor or its hypervisor offers no such hardware counter"
                        : "this kernel does not offer the event";
            case 1, 13 ->
                "perf_event_open is not permitted; see kernel.perf_event_paranoid, and a container's seccomp profile";
            case 24 -> "the JVM may open no more files";
            case 38 -> "this kernel has no perf_event_open";
            default -> "perf_event_open failed with errno " + errno;
        };
    }

    static int threadId() {
        return (int) C.syscall(X64 ? 186 : 178, new long[1], 0, 0, 0, 0);
    }

    static boolean read(int descriptor, long[] into) {
        long bytes = (long) Long.BYTES * into.length;
        return C.read(descriptor, into, bytes) == bytes;
    }

    static void close(int descriptor) {
        C.close(descriptor);
        DESCRIPTORS.release();
    }

    static int pageBytes() {
        return C.getpagesize();
    }

    /** Returns the address, or -1. */
    static long map(int descriptor, int bytes) {
        return C.mmap(0, bytes, READ_AND_WRITE, SHARED, descriptor, 0);
    }

    static ByteBuffer view(long address, int bytes) {
        return new Pointer(address).getByteBuffer(0, bytes).order(ByteOrder.nativeOrder());
    }

    static void unmap(long address, int bytes) {
        C.munmap(address, bytes);
    }
}
