package dev.sonde.benchmarks.programs;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Renders pages through a buffer outside the heap. The fault maps a fresh buffer for each. */
final class ScratchBuffers implements Program {
    private static final int BYTES = 256 << 10;

    private final FileChannel file;
    private final ByteBuffer kept = ByteBuffer.allocateDirect(BYTES);
    private final Object unsafe;
    private final java.lang.reflect.Method unmap;

    ScratchBuffers() throws IOException, ReflectiveOperationException {
        file = FileChannel.open(
                Files.write(Files.createTempFile("scratch", ".bin"), new byte[BYTES]),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe = field.get(null);
        unmap = unsafe.getClass().getMethod("invokeCleaner", ByteBuffer.class);
    }

    @Override
    public void operation(boolean faulty) throws IOException, ReflectiveOperationException {
        ByteBuffer buffer = faulty ? file.map(FileChannel.MapMode.PRIVATE, 0, BYTES) : kept;
        int length = MarkdownPages.render().length();
        for (int at = 0; at < BYTES; at += 4096) {
            buffer.putInt(at, length);
        }
        if (faulty) {
            unmap.invoke(unsafe, buffer);
        }
    }
}
