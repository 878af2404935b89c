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

/** One collector's access to a data folder: it logs uploads, turns logs into segments, and compacts those. */
public final class Store implements AutoCloseable {
    /** A log of this size is turned into segments at once, and a smaller one after a while. */
    private static final long LOG_BYTES = 32 << 20;

    private static final long LOG_MILLIS = 10_000;

    private final StoreOptions options;
    private final Consumer<String> warnings;
    private final DataFolder folder;
    private final EmbeddedDuckDb duckDb;
    private final QueryEngine engine;
    private final Compaction compaction;
    private final Object flushing = new Object();
    /**
     * Logs that are no longer written to. They stay locked, so that a query here need not wait for another collector.
     */
    private final Deque<WriteAheadLog> full = new ConcurrentLinkedDeque<>();

    /** Files with a log's name that do not begin as a log does. They are looked at once, and never touched. */
    private final Set<Path> foreignFiles = ConcurrentHashMap.newKeySet();

    private @Nullable WriteAheadLog log;
    private volatile long flushedMillis;

    public Store(StoreOptions options, Consumer<String> warnings) throws IOException {
        this.options = options;
        this.warnings = warnings;
        StoreOptions.Cluster cluster = options.trino();
        // Trino reads the files as a user of its own.
        folder = new DataFolder(options.data(), cluster != null);
        QueryEngine trino = cluster == null ? null : new TrinoEngine(cluster, folder);
        try {
            duckDb = new EmbeddedDuckDb(folder, options.memoryBytes());
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
        engine = trino == null ? duckDb : trino;
        compaction = new Compaction(folder, duckDb, options);
    }

    public StoreOptions options() {
        return options;
    }

    public DataFolder folder() {
        return folder;
    }

    public QueryEngine engine() {
        return engine;
    }

    /** Returns once an upload or a code table is on disk. */
    public void append(MessageLite message) throws IOException {
        if (!canWrite()) {
            throw new IOException(folder.logs() + " cannot be written, or its disk is nearly full");
        }
        byte[] record = WriteAheadLog.record(message);
        WriteAheadLog to;
        long position;
        synchronized (this) {
            if (log != null && (log.isBroken() || log.bytes() >= LOG_BYTES)) {
                roll();
            }
            if (log == null) {
                log = new WriteAheadLog(LockedFile.create(
                        folder.logs().resolve(Segment.newId(options.clock().millis()) + WriteAheadLog.SUFFIX)));
            }
            to = log;
            position = to.append(record);
        }
        to.sync(position);
    }

    private synchronized void roll() throws IOException {
        WriteAheadLog last = log;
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
    public DataFolder.Contents contents() throws IOException {
        DataFolder.Contents segments = folder.contents();
        List<SetAside> setAside = new ArrayList<>(segments.setAside());
        for (Path file : Files.isDirectory(folder.logs()) ? DataFolder.list(folder.logs()) : List.<Path>of()) {
            if (isNamedAfterId(file, WriteAheadLog.DAMAGED_SUFFIX)
                    || (foreignFiles.contains(file) && isNamedAfterId(file, WriteAheadLog.SUFFIX))) {
                setAside.add(new SetAside(null, folder.root().relativize(file) + " has a damaged record"));
            }
        }
        return new DataFolder.Contents(segments.live(), setAside);
    }

    private static boolean isNamedAfterId(Path file, String suffix) {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(suffix) && Segment.looksLikeId(name.substring(0, name.length() - suffix.length()));
    }

    /** Looks for a query's failure in its segments. Returns whether one is set aside, so that it may be run again. */
    public boolean findDamage(List<Segment> segments, SQLException failure, long deadlineNanos) {
        return folder.damage().search(segments, failure, duckDb, deadlineNanos);
    }

    /** What has been acknowledged and is not yet in segments. */
    public synchronized long backlogBytes() {
        return full.stream().mapToLong(WriteAheadLog::bytes).sum() + (log == null ? 0 : log.bytes());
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
                // The present log is closed only once the others are converted, or a failing disk would collect more
                // and more logs.
                flush(false);
                roll();
            }
            for (int left = full.size(); left > 0; left--) {
                convert(full.element());
                full.remove().close();
            }
            for (Path file : DataFolder.list(folder.logs())) {
                if (String.valueOf(file.getFileName()).matches("\\d+\\.log") && !foreignFiles.contains(file)) {
                    takeOver(file);
                }
            }
        }
    }

    /** Stores a dead collector's log. A user's file may have the same form of name, so the content decides. */
    private void takeOver(Path file) throws IOException {
        boolean named = isNamedAfterId(file, WriteAheadLog.SUFFIX);
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || (!named && !Files.isWritable(file))) {
            return;
        }
        try (LockedFile lock = LockedFile.attempt(file, false)) {
            if (lock != null) {
                WriteAheadLog left = new WriteAheadLog(lock);
                if (left.beginsWithRecord()) {
                    convert(left);
                } else if (named && left.isBlank()) {
                    left.delete();
                } else {
                    foreignFiles.add(file);
                }
            }
        }
    }

    private void convert(WriteAheadLog from) throws IOException {
        try (LogConverter batch =
                new LogConverter(folder, duckDb, options.clock().millis())) {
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
        try (duckDb;
                engine) {
            flush();
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        } finally {
            roll();
            for (WriteAheadLog left = full.poll(); left != null; left = full.poll()) {
                left.close();
            }
        }
    }
}
