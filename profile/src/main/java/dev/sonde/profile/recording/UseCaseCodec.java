package dev.sonde.profile.recording;

import dev.sonde.profile.Event;
import dev.sonde.profile.Execution;
import dev.sonde.profile.Outcall;
import dev.sonde.profile.Outcomes;
import dev.sonde.profile.Repeats;
import dev.sonde.profile.Spending;
import dev.sonde.profile.Stack;
import dev.sonde.profile.Statuses;
import dev.sonde.profile.Unowned;
import dev.sonde.wire.Stored;
import java.util.LinkedHashMap;
import java.util.Map;

/** Outcomes, unowned work, spendings, repeats and single executions as they are stored. */
final class UseCaseCodec {
    private UseCaseCodec() {}

    static Stored.Outcomes.Builder encode(Outcomes outcomes, TableWriter tables) {
        return Stored.Outcomes.newBuilder()
                .setUseCase(tables.string(outcomes.useCase()))
                .setStart(outcomes.startNanos())
                .setEnd(outcomes.endNanos())
                .setBegun(outcomes.begun())
                .setUnanswered(outcomes.unanswered())
                .setEnded(outcomes.ended().count())
                .setLatency(outcomes.ended().latencyNanos())
                .setLongest(outcomes.ended().longestNanos())
                .addAllStatusClasses(outcomes.ended().statuses().counts())
                .setWork(outcomes.workNanos())
                .putAllAnsweredOutside(outcomes.answeredOutside());
    }

    static Outcomes decode(Stored.Outcomes stored, TableReader tables) {
        return new Outcomes(
                tables.string(stored.getUseCase()),
                stored.getStart(),
                stored.getEnd(),
                stored.getBegun(),
                stored.getUnanswered(),
                new Outcomes.Ended(
                        stored.getEnded(),
                        stored.getLatency(),
                        stored.getLongest(),
                        new Statuses(stored.getStatusClassesList())),
                stored.getWork(),
                stored.getAnsweredOutsideMap());
    }

    static Stored.Unowned.Builder encode(Unowned unowned) {
        return Stored.Unowned.newBuilder()
                .setStart(unowned.startNanos())
                .setEnd(unowned.endNanos())
                .setCpu(unowned.cpuNanos().all())
                .setUnownedCpu(unowned.cpuNanos().unowned())
                .setStatements(unowned.statements().all())
                .setUnownedStatements(unowned.statements().unowned())
                .putAllPools(unowned.nanosByPool());
    }

    static Unowned decode(Stored.Unowned stored) {
        return new Unowned(
                stored.getStart(),
                stored.getEnd(),
                new Unowned.Part(stored.getCpu(), stored.getUnownedCpu()),
                new Unowned.Part(stored.getStatements(), stored.getUnownedStatements()),
                stored.getPoolsMap());
    }

    static Stored.Spending.Builder encode(Spending spending, TableWriter tables) {
        return Stored.Spending.newBuilder()
                .setUseCase(tables.string(spending.useCase()))
                .setStart(spending.startNanos())
                .setEnd(spending.endNanos())
                .putAllOwn(spending.own())
                .putAllHanded(spending.handed())
                .setOwnHeld(spending.held().ownNanos())
                .setHandedHeld(spending.held().handedNanos())
                .setAttended(spending.held().attendedNanos());
    }

    static Spending decode(Stored.Spending stored, TableReader tables) {
        return new Spending(
                tables.string(stored.getUseCase()),
                stored.getStart(),
                stored.getEnd(),
                stored.getOwnMap(),
                stored.getHandedMap(),
                new Spending.Held(stored.getOwnHeld(), stored.getHandedHeld(), stored.getAttended()));
    }

    static Stored.Repeats.Builder encode(Repeats repeats, TableWriter tables) {
        Repeats.Counts counts = repeats.counts();
        return Stored.Repeats.newBuilder()
                .setUseCase(tables.string(repeats.useCase()))
                .setHttp(repeats.callee().event().equals(Event.HTTP))
                .setText(tables.string(repeats.callee().text()))
                .setStart(repeats.startNanos())
                .setEnd(repeats.endNanos())
                .setCalls(counts.calls())
                .setLoops(counts.loops())
                .setCallsInLoops(counts.callsInLoops())
                .setCompared(counts.compared())
                .setDuplicates(counts.duplicates());
    }

    static Repeats decode(Stored.Repeats stored, TableReader tables) {
        return new Repeats(
                tables.string(stored.getUseCase()),
                new Outcall(stored.getHttp() ? Event.HTTP : Event.SQL, tables.string(stored.getText()), null),
                stored.getStart(),
                stored.getEnd(),
                new Repeats.Counts(
                        stored.getCalls(),
                        stored.getLoops(),
                        stored.getCallsInLoops(),
                        stored.getCompared(),
                        stored.getDuplicates()));
    }

    static Stored.Execution.Builder encode(Execution execution, TableWriter tables) {
        Stored.Execution.Builder stored = Stored.Execution.newBuilder()
                .setUseCase(tables.string(execution.useCase()))
                .setStart(execution.startNanos())
                .setLatency(execution.latencyNanos())
                .setTypical(execution.typical())
                .setTraceId(execution.traceId());
        execution
                .stacks()
                .forEach((stack, nanos) -> stored.addNodes(tables.stack(stack)).addNanos(nanos));
        Spending spending = execution.spending();
        return spending == null ? stored : stored.setSpending(encode(spending, tables));
    }

    static Execution decode(Stored.Execution stored, TableReader tables) {
        Map<Stack, Long> stacks = new LinkedHashMap<>();
        for (int i = 0; i < stored.getNodesCount(); i++) {
            stacks.put(tables.stack(stored.getNodes(i)), stored.getNanos(i));
        }
        return new Execution(
                tables.string(stored.getUseCase()),
                stored.getStart(),
                stored.getLatency(),
                stored.getTypical(),
                stacks,
                stored.getTraceId(),
                stored.hasSpending() ? decode(stored.getSpending(), tables) : null);
    }
}
