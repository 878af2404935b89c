package dev.sonde.agent.fleet;

import dev.sonde.agent.budget.HeapBudget;
import dev.sonde.wire.FleetWire;

/** Finds the nodes in an upload's tree of frames, with one number a node beside the upload's own lists. */
final class UploadFrames {
    /** Its three numbers in lists that grow by half, and its places in the table. */
    private static final int NODE_BYTES = 28;

    private final FleetWire.Upload.Builder upload;

    /** Nodes by open addressing, at most half full. */
    private int[] table = new int[256];

    UploadFrames(FleetWire.Upload.Builder upload) {
        this.upload = upload;
    }

    /** The node for a call from the parent's stack; -1 if it is new and the budget has no room for it. */
    int child(int parent, int method, int line, HeapBudget budget) {
        int slot = slot(table, parent, method, line);
        if (table[slot] != 0) {
            return table[slot];
        }
        if (!budget.reserve(NODE_BYTES)) {
            return -1;
        }
        int node = upload.addFrameParents(parent)
                .addFrameMethods(method)
                .addFrameLines(line)
                .getFrameLinesCount();
        table[slot] = node;
        if (2 * node > table.length) {
            int[] larger = new int[2 * table.length];
            for (int i = 0; i < node; i++) {
                larger[slot(larger, upload.getFrameParents(i), upload.getFrameMethods(i), upload.getFrameLines(i))] =
                        i + 1;
            }
            table = larger;
        }
        return node;
    }

    private int slot(int[] slots, int parent, int method, int line) {
        int mask = slots.length - 1;
        int slot = (int) ((((parent * 1_000_003L + method) * 1_000_003L + line) * 0x9E3779B97F4A7C15L) >>> Integer.SIZE)
                & mask;
        for (int node = slots[slot]; node != 0; node = slots[slot]) {
            if (upload.getFrameParents(node - 1) == parent
                    && upload.getFrameMethods(node - 1) == method
                    && upload.getFrameLines(node - 1) == line) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
