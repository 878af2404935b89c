package dev.sonde.http.traffic;

import dev.sonde.common.Setting;
import dev.sonde.common.TargetException;
import dev.sonde.http.request.Request;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Refuses to measure a server that turns most requests away. */
public final class ErrorPages {
    private ErrorPages() {}

    /** Takes the first requests that were sent, each with what came of it. */
    public static void refuse(List<Map.Entry<Request, Exchange>> sent) {
        List<Map.Entry<Request, Exchange>> errors =
                sent.stream().filter(one -> isError(one.getValue())).toList();
        if (2 * errors.size() > sent.size()) {
            String statuses = errors.stream()
                    .collect(Collectors.groupingBy(one -> outcome(one.getValue()), Collectors.counting()))
                    .entrySet()
                    .stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                    .map(status -> status.getValue() + " with " + status.getKey())
                    .collect(Collectors.joining(", "));
            throw new TargetException(errors.size() + " of " + sent.size() + " requests failed (" + statuses
                    + "), such as " + errors.get(0).getKey().label() + ", so Sonde would measure error pages."
                    + " Check the paths, log in with " + Setting.LOGIN + ", or pass " + Setting.ALLOW_ERRORS
                    + " if this is intended.");
        }
    }

    private static boolean isError(Exchange exchange) {
        return exchange.outcome() == Exchange.Outcome.FAILED || (exchange.status() >= 400 && exchange.status() != 429);
    }

    private static String outcome(Exchange exchange) {
        return exchange.answered() ? "status " + exchange.statusText() : "no answer";
    }
}
