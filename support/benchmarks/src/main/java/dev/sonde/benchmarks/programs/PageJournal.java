package dev.sonde.benchmarks.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Renders pages into a journal in the working folder. The fault forces each to the disk. */
final class PageJournal implements Program {
    private final FileChannel file;

    PageJournal() throws IOException {
        file = FileChannel.open(
                Files.createTempFile(Path.of("").toAbsolutePath(), "journal", ".bin"),
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    @Override
    public void operation(boolean faulty) throws IOException {
        file.write(
                ByteBuffer.wrap(MarkdownPages.render().getBytes(UTF_8)),
                4096L * ThreadLocalRandom.current().nextInt(16));
        if (faulty) {
            file.force(true);
        }
    }
}
