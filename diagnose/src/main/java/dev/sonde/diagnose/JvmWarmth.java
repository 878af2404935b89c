package dev.sonde.diagnose;

import dev.sonde.profile.Activity;
import dev.sonde.profile.Event;
import dev.sonde.profile.ProfileInfo;
import dev.sonde.profile.ProfileSink;
import dev.sonde.profile.Sample;
import dev.sonde.profile.format.Profiles;
import dev.sonde.profile.scope.JvmThread;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a JVM that is warming up from one whose compiled code an attach has thrown away. */
final class JvmWarmth {
    private static final long YOUNG_SECONDS = 600;

    /** Before the attach, warm code would have saved at least this share of a cold JVM's CPU time. */
    private static final double COLD = 0.4;

    private final Path file;
    private final ProfileInfo info;
    private @Nullable Boolean wasCold;

    JvmWarmth(Path file, ProfileInfo info) {
        this.file = file;
        this.info = info;
    }

    boolean isYoung() {
        String age = info.environment().getOrDefault(ProfileInfo.JVM_AGE, "0");
        return !age.matches("\\d{1,18}") || Long.parseLong(age) < YOUNG_SECONDS;
    }

    /** It may read the file again, so ask only once cold code has been found. */
    boolean wasColdByItself() {
        if (wasCold == null) {
            boolean attached = info.environment().containsKey(ProfileInfo.EARLY_MILLIS) && Files.isRegularFile(file);
            wasCold = isYoung() && (!attached || wasColdBeforeTheAttach());
        }
        return wasCold;
    }

    /** A JVM that did too little then to tell has not had the work that would warm it. */
    private boolean wasColdBeforeTheAttach() {
        List<StackTime> early = new ArrayList<>();
        Profiles.read(file, new ProfileSink() {
            @Override
            public boolean wantsEarly() {
                return true;
            }

            @Override
            public void sample(Sample sample) {
                if (sample.event().equals(Event.CPU)
                        && JvmThread.of(sample.stack()).isEmpty()) {
                    early.add(new StackTime(sample.stack(), Activity.CPU, true, sample.value(), sample.count()));
                }
            }
        });
        return StackTime.samplesOf(early) < Suspect.LEAST_SAMPLES || new ColdCode().saving(early) >= COLD;
    }
}
