package dev.sonde.fleet.store;

import dev.sonde.profile.Statuses;
import dev.sonde.wire.FleetWire;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Turns the records of one log into segments. */
final class LogConverter implements AutoCloseable {
    private static final class PendingSegment {
        final long id;
        final Set<Long> uploads = new HashSet<>();
        final Set<Long> slices = new HashSet<>();
        final Set<Long> stacks = new HashSet<>();
        final Set<FleetWire.Method> methods = new HashSet<>();
        final long[] rows = new long[SegmentTable.values().length];
        final LongSummaryStatistics times = new LongSummaryStatistics();

        PendingSegment(long id) {
            this.id = id;
        }
    }

    private final DataFolder folder;
    private final DuckDBConnection database;
    private final long nowMillis;
    private final Map<SegmentTable, DuckDBAppender> appenders = new EnumMap<>(SegmentTable.class);
    private final Map<Partition, PendingSegment> pendingByPartition = new HashMap<>();

    LogConverter(DataFolder folder, EmbeddedDuckDb duckDb, long nowMillis) throws SQLException {
        this.folder = folder;
        this.database = duckDb.connect();
        this.nowMillis = nowMillis;
    }

    private PendingSegment pending(Partition partition) {
        return pendingByPartition.computeIfAbsent(
                partition, absent -> new PendingSegment(Segment.newId(nowMillis + pendingByPartition.size())));
    }

    @SuppressWarnings("EnumOrdinal") // For speed.
    private DuckDBAppender row(PendingSegment pending, SegmentTable table) throws SQLException {
        DuckDBAppender appender = appenders.get(table);
        if (appender == null) {
            EmbeddedDuckDb.run(
                    database, "CREATE TEMP TABLE " + table.sqlName() + " (segment bigint, " + table.columns() + ")");
            appender = database.createAppender("temp", "main", table.sqlName());
            appenders.put(table, appender);
        }
        pending.rows[table.ordinal()]++;
        return appender.beginRow().append(pending.id);
    }

    void add(FleetWire.CodeTable table) throws SQLException {
        PendingSegment pending = pending(Partition.ofSymbols(table.getApp(), table.getRelease()));
        pending.times.accept(nowMillis);
        for (FleetWire.Method method : table.getMethodsList()) {
            describe(row(pending, SegmentTable.SYMBOLS), method)
                    .append(method.getFile())
                    .append(method.getLine())
                    .endRow();
        }
    }

    private static DuckDBAppender describe(DuckDBAppender row, FleetWire.Method method) throws SQLException {
        return row.append(method.getId())
                .append(method.getOwner())
                .append(method.getName())
                .append(method.getSignature())
                .append(method.getProbed());
    }

    void add(FleetWire.Upload upload) throws SQLException {
        PendingSegment pending =
                pending(Partition.of(upload.getApp(), upload.getRelease(), upload.getStartEpochMillis()));
        long id = upload.getContentId() != 0
                ? upload.getContentId()
                : StoreIds.mix(StoreIds.mix(0, upload.getInstance()), upload.getSequence());
        if (!pending.uploads.add(id)) {
            return;
        }
        pending.times.accept(upload.getStartEpochMillis());
        long slice = slice(pending, BitSet.valueOf(upload.getSlice().asReadOnlyByteBuffer()));
        row(pending, SegmentTable.UPLOADS)
                .append(id)
                .append(upload.getInstance())
                .append(upload.getApp())
                .append(upload.getRelease())
                .append(upload.getJdk())
                .append(upload.getHardware())
                .append(upload.getProcessors())
                .append(upload.getStartEpochMillis())
                .append(upload.getDurationMillis())
                .append(upload.getAgeMillis())
                .append(upload.getInclusion())
                .append(slice)
                .endRow();
        for (Map.Entry<String, Long> loss : upload.getLossesMap().entrySet()) {
            row(pending, SegmentTable.LOSSES)
                    .append(id)
                    .append(loss.getKey())
                    .append(loss.getValue().longValue())
                    .endRow();
        }
        for (FleetWire.Method method : upload.getMethodsList()) {
            add(pending, method);
        }
        long[] stacks = new long[upload.getFrameParentsCount() + 1];
        for (int i = 0; i < upload.getFrameParentsCount(); i++) {
            long method = upload.getMethods(upload.getFrameMethods(i)).getId();
            stacks[i + 1] =
                    StoreIds.mix(StoreIds.mix(stacks[upload.getFrameParents(i)], method), upload.getFrameLines(i));
        }
        for (int part = 0; part < upload.getGroupsCount(); part++) {
            addGroup(pending, upload, id, part);
            for (FleetWire.Stack stack : upload.getGroups(part).getStacksList()) {
                row(pending, SegmentTable.SAMPLES)
                        .append(id)
                        .append(part)
                        .append(stack.getKind().name().toLowerCase(Locale.ROOT))
                        .append(stacks[stack.getNode()])
                        .append(stack.getCount())
                        .append(stack.getAmount())
                        .endRow();
                if (pending.stacks.add(stacks[stack.getNode()])) {
                    addStack(pending, upload, stacks[stack.getNode()], stack.getNode());
                }
            }
        }
    }

    private void add(PendingSegment pending, FleetWire.Method method) throws SQLException {
        if (pending.methods.add(method)) {
            describe(row(pending, SegmentTable.METHODS), method).endRow();
        }
    }

    private long slice(PendingSegment pending, BitSet buckets) throws SQLException {
        long id = Arrays.stream(buckets.toLongArray()).reduce(0, StoreIds::mix);
        if (pending.slices.add(id)) {
            for (int bucket : buckets.stream().toArray()) {
                row(pending, SegmentTable.SLICES).append(id).append(bucket).endRow();
            }
        }
        return id;
    }

    private void addGroup(PendingSegment pending, FleetWire.Upload upload, long id, int part) throws SQLException {
        FleetWire.Group group = upload.getGroups(part);
        long executions = 0;
        for (int i = 0; i < group.getExecutionsCount(); i++) {
            executions += group.getExecutions(i);
            // Outside use cases the latency is that of the agent's tick.
            if (!group.getUseCase().isEmpty() || group.getUseCaseMethod() != 0) {
                row(pending, SegmentTable.LATENCIES)
                        .append(id)
                        .append(part)
                        .append(group.getLatencyNanos(i))
                        .append(group.getExecutions(i))
                        .endRow();
            }
        }
        if (group.getUseCaseMethod() != 0) {
            add(
                    pending,
                    FleetWire.Method.newBuilder()
                            .setId(group.getUseCaseMethod())
                            .build());
        }
        row(pending, SegmentTable.USE_CASES)
                .append(id)
                .append(part)
                .append(group.getUseCaseMethod() == 0 ? group.getUseCase() : StoreIds.useCase(group.getUseCaseMethod()))
                .append(group.getCohort())
                .append(executions)
                .append(group.getMeasured())
                .append(group.getExposureNanos())
                .append(group.getWeight())
                .endRow();
        if (group.getStatusClassesCount() + group.getUnanswered() > 0) {
            DuckDBAppender outcomes =
                    row(pending, SegmentTable.OUTCOMES).append(id).append(part);
            for (int index = 0; index < Statuses.CLASSES; index++) {
                outcomes.append(index < group.getStatusClassesCount() ? group.getStatusClasses(index) : 0);
            }
            outcomes.append(group.getUnanswered()).endRow();
        }
        for (FleetWire.Step step : group.getStepsList()) {
            row(pending, SegmentTable.STEPS)
                    .append(id)
                    .append(part)
                    .append(upload.getMethods(step.getMethod()).getId())
                    .append(step.getCalls())
                    .append(step.getHits())
                    .append((double) step.getRank())
                    .append(step.getSeen())
                    .endRow();
        }
    }

    /** With the innermost frame first. */
    private void addStack(PendingSegment pending, FleetWire.Upload upload, long id, int leaf) throws SQLException {
        int[] nodes = IntStream.iterate(leaf, node -> node > 0, node -> upload.getFrameParents(node - 1))
                .toArray();
        long[] methods = Arrays.stream(nodes)
                .mapToLong(node ->
                        upload.getMethods(upload.getFrameMethods(node - 1)).getId())
                .toArray();
        int[] lines =
                Arrays.stream(nodes).map(node -> upload.getFrameLines(node - 1)).toArray();
        row(pending, SegmentTable.STACKS)
                .append(id)
                .append(leaf == 0 ? 0 : methods[0])
                .append(methods)
                .append(lines)
                .endRow();
    }

    @SuppressWarnings("EnumOrdinal")
    void commit() throws SQLException, IOException {
        for (DuckDBAppender appender : appenders.values()) {
            appender.flush();
        }
        for (Map.Entry<Partition, PendingSegment> entry : pendingByPartition.entrySet()) {
            PendingSegment pending = entry.getValue();
            Map<String, String> selects = new TreeMap<>();
            for (SegmentTable table : appenders.keySet()) {
                if (pending.rows[table.ordinal()] > 0) {
                    selects.put(table.sqlName(), "SELECT * FROM " + table.sqlName() + " WHERE segment = " + pending.id);
                }
            }
            Map<String, Long> rows = EmbeddedDuckDb.write(database, folder, pending.id, selects);
            folder.commit(new Segment(
                    pending.id,
                    entry.getKey().app(),
                    entry.getKey().release(),
                    pending.times.getMin(),
                    pending.times.getMax(),
                    rows,
                    List.of()));
        }
    }

    @Override
    public void close() throws SQLException {
        database.close();
    }
}
