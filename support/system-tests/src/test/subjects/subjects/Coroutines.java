package subjects;

/** Drives Kotlin's own code: coroutines that suspend and change threads, and a sequence that yields. */
public final class Coroutines {
    private Coroutines() {}

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 20; i++) {
            kotlinx.coroutines.BuildersKt.runBlocking(
                    kotlinx.coroutines.Dispatchers.getDefault(),
                    (scope, continuation) -> kotlinx.coroutines.DelayKt.delay(1L, continuation));
        }
        System.out.println(kotlin.sequences.SequencesKt.toList(kotlin.sequences.SequencesKt.windowed(
                kotlin.sequences.SequencesKt.sequenceOf(1, 2, 3, 4), 3, 1, false)));
    }
}
