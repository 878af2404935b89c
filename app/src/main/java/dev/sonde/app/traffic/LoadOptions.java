package dev.sonde.app.traffic;

import dev.sonde.app.Progress;
import dev.sonde.app.TargetSpec;
import dev.sonde.common.InputException;
import dev.sonde.http.request.Request;
import dev.sonde.http.traffic.Pool;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A steady load: the files' requests in their order, round and round.
 *
 * @param users how many send them at once
 * @param allowErrors whether to go on although most of the first requests fail
 */
public record LoadOptions(List<Path> files, TrafficOptions traffic, int users, boolean allowErrors) {
    private static final int MOST_USERS = 256;

    public LoadOptions {
        if (users < 1 || users > MOST_USERS) {
            throw new InputException("--users must be from 1 to " + MOST_USERS + ".");
        }
        if (!traffic.resets().equals(ResetOptions.NONE)) {
            throw new InputException(
                    "A steady load has no trials between which to reset. Leave out --reset, --reset-command,"
                            + " --restart and --reset-every, and prepare the state with --setup.");
        }
    }

    /** Reads and checks everything, and sends nothing. */
    public TrafficPlan plan(TargetSpec target, Progress progress, boolean dryRun) {
        RequestLoader loader = new RequestLoader(progress, dryRun);
        List<Request> requests = loader.read(files);
        PreparedSession session =
                traffic.sessions().prepare(files, requests, traffic, new FlagSecrets(Map.of()), loader);
        Pool pool = Pool.inOrder(session.live(requests), traffic.policy());
        return TrafficPlan.of(traffic, traffic.policy(), session, pool.requests(), pool.dropped(), target, loader);
    }
}
