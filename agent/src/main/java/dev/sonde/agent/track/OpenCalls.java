package dev.sonde.agent.track;

import dev.sonde.agent.budget.Allowance;
import dev.sonde.agent.budget.HeapBudget;
import org.jspecify.annotations.Nullable;

/**
 * The outcalls that wait for their answer, by an object of their client and a stream. One thread at a time works with a
 * key. A call whose end cannot be seen is still counted, without a time.
 */
final class OpenCalls {
    private final IdentityTable<OpenCall> oldest;
    private final Allowance room;

    OpenCalls(HeapBudget budget) {
        this.oldest = IdentityTable.rarelyUsed(budget);
        this.room = new Allowance(budget);
    }

    boolean isEmpty() {
        return room.usedBytes() == 0;
    }

    void add(Object key, int stream, Outcalls.Call call) {
        if (!room.reserve(OpenCall.BYTES)) {
            call.stopUntimed();
            return;
        }
        OpenCall added = new OpenCall(call, stream);
        OpenCall newest = oldest.find(key);
        while (newest != null && newest.next != null) {
            newest = newest.next;
        }
        if (newest != null) {
            newest.next = added;
        } else if (!oldest.putWeakly(key, added, false)) {
            lose(added);
        }
    }

    /** The oldest on that stream. */
    @Nullable
    OpenCall find(Object key, int stream) {
        OpenCall open = oldest.find(key);
        while (open != null && open.stream != stream) {
            open = open.next;
        }
        return open;
    }

    /** Ends the oldest on that stream, if there is one. */
    void end(Object key, int stream) {
        OpenCall before = null;
        OpenCall open = oldest.find(key);
        while (open != null && open.stream != stream) {
            before = open;
            open = open.next;
        }
        if (open == null) {
            return;
        }
        if (before == null) {
            oldest.replace(key, open.next);
        } else {
            before.next = open.next;
        }
        stop(open);
    }

    void endAll(Object key) {
        for (OpenCall open = oldest.take(key); open != null; open = open.next) {
            stop(open);
        }
    }

    private void stop(OpenCall open) {
        room.release(OpenCall.BYTES);
        open.call.stop();
    }

    private void lose(OpenCall first) {
        for (OpenCall open = first; open != null; open = open.next) {
            room.release(OpenCall.BYTES);
            open.call.stopUntimed();
        }
    }

    /** For the draining thread: counts the calls that their client has let go of. */
    void sweep() {
        oldest.removeIf(open -> false, this::lose);
        oldest.trim();
        room.trim();
    }
}
