package dev.sonde.fleet.store;

import com.google.protobuf.MessageLite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One collector's hold on a data folder. */
public final class Store implements AutoCloseable {
    /** A log of this size is turned into segments at once, and a smaller one after a while. */
    private static final long LOG_BYTES = 32 << 20;

    private static final long LOG_MILLIS = 10_000;

    private final StoreOptions options;
    private final Consumer<String> warnings;
    private final Folder folder;
    private final EmbeddedDuckDb duck;
    private final Engine engine;
    private final Compaction compaction;
    private final Object flushing = new Object();
    /** Logs that are no longer written to. They stay claimed, so that a query here need not wait for another collector. */
    private final Deque<Log> full = new ConcurrentLinkedDeque<>();

    /** Files with a log's name that do not begin as a log does. They are looked at once, and never touched. */
    private final Set<Path> unproven = ConcurrentHashMap.newKeySet();

    private @Nullable Log log;
    private volatile long flushedMillis;

    public Store(StoreOptions options, Consumer<String> warnings) throws IOException {
        this.options = options;
        this.warnings = warnings;
        StoreOptions.Cluster cluster = options.trino();
        // Trino reads the files as a user of its own.
        folder = new Folder(options.data(), cluster != null);
        Engine trino = cluster == null ? null : new Trino(cluster, folder);
        try {
            duck = new EmbeddedDuckDb(folder, options.memoryBytes());
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
        engine = trino == null ? duck : trino;
        compaction = new Compaction(folder, duck, options);
    }

    public StoreOptions options() {
        return options;
    }

    public Folder folder() {
        return folder;
    }

    public Engine engine() {
        return engine;
    }

    /** Returns once an upload or a code table is on disk. */
    public void append(MessageLite message) throws IOException {
        if (!canWrite()) {
            throw new IOException(folder.logs() + " cannot be written, or its disk is nearly full");
        }
        byte[] record = Log.record(message);
        Log to;
        long position;
        synchronized (this) {
            if (log != null && (log.isBroken() || log.bytes() >= LOG_BYTES)) {
                roll();
            }
            if (log == null) {
                log = new Log(Claim.create(
                        folder.logs().resolve(Segment.newId(options.clock().millis()) + Log.SUFFIX)));
            }
            to = log;
            position = to.append(record);
        }
        to.sync(position);
    }

    private synchronized void roll() throws IOException {
        Log last = log;
        log = null;
        // On a full disk every upload would otherwise leave an open file.
        if (last != null && last.bytes() == 0) {
            last.delete();
            last.close();
        } else if (last != null) {
            full.add(last);
        }
    }

    public boolean canWrite() {
        return Files.isWritable(folder.logs()) && !disk().isFull();
    }

    public DiskSpace disk() {
        return DiskSpace.of(folder.root());
    }

    /** The live segments, and the segments and logs that are set aside. */
    public Folder.Contents contents() throws IOException {
        Folder.Contents segments = folder.contents();
        List<SetAside> setAside = new ArrayList<>(segments.setAside());
        for (Path file : Files.isDirectory(folder.logs()) ? Folder.list(folder.logs()) : List.<Path>of()) {
            if (isNamedAfterId(file, Log.DAMAGED_SUFFIX)
                    || (unproven.contains(file) && isNamedAfterId(file, Log.SUFFIX))) {
                setAside.add(new SetAside(null, folder.root().relativize(file) + " has a damaged record"));
            }
        }
        return new Folder.Contents(segments.live(), setAside);
    }

    private static boolean isNamedAfterId(Path file, String suffix) {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(suffix) && Segment.looksLikeId(name.substring(0, name.length() - suffix.length()));
    }

    /** Looks for a query's failure in its segments. Returns whether one is set aside, so that it may be run again. */
    public boolean findDamage(List<Segment> segments, SQLException failure, long deadlineNanos) {
        return folder.damage().search(segments, failure, duck, deadlineNanos);
    }

    /** What has been acknowledged and is not yet in segments. */
    public synchronized long backlogBytes() {
        return full.stream().mapToLong(Log::bytes).sum() + (log == null ? 0 : log.bytes());
    }

    public void flushIfDue() throws IOException {
        boolean overdue = options.clock().millis() - flushedMillis >= LOG_MILLIS;
        if (overdue || !full.isEmpty()) {
            flush(overdue);
        }
    }

    /** Puts all that this collector has acknowledged into segments, and all that a dead one has. */
    public void flush() throws IOException {
        flush(true);
    }

    private void flush(boolean all) throws IOException {
        synchronized (flushing) {
            flushedMillis = options.clock().millis();
            if (all && full.isEmpty()) {
                roll();
            } else if (all) {
                // The present log is rolled only once the others are done, or a failing disk would breed logs.
                flush(false);
                roll();
            }
            for (int left = full.size(); left > 0; left--) {
                convert(full.element());
                full.remove().close();
            }
            for (Path file : Folder.list(folder.logs())) {
                if (String.valueOf(file.getFileName()).matches("\\d+\\.log") && !unproven.contains(file)) {
                    takeOver(file);
                }
            }
        }
    }

    /** Stores a dead collector's log. A user's file may have the same form of name, so the content decides. */
    private void takeOver(Path file) throws IOException {
        boolean named = isNamedAfterId(file, Log.SUFFIX);
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || (!named && !Files.isWritable(file))) {
            return;
        }
        try (Claim claim = Claim.attempt(file, false)) {
            if (claim != null) {
                Log left = new Log(claim);
                if (left.beginsWithRecord()) {
                    convert(left);
                } else if (named && left.isBlank()) {
                    left.delete();
                } else {
                    unproven.add(file);
                }
            }
        }
    }

    private void convert(Log from) throws IOException {
        try (LogConverter batch = new LogConverter(folder, duck, options.clock().millis())) {
            boolean sound = from.readInto(batch);
            batch.commit();
            if (sound) {
                from.delete();
            } else {
                warnings.accept(
                        from.setAside() + " has a damaged record. What could be read is stored; check the disk.");
            }
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Does one step of compaction and expiry, and returns whether there may be more to do. */
    public boolean compact() throws IOException {
        try {
            return compaction.step();
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        try (duck;
                engine) {
            flush();
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        } finally {
            roll();
            for (Log left = full.poll(); left != null; left = full.poll()) {
                left.close();
            }
        }
    }
}
