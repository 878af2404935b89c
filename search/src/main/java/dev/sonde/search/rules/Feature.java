package dev.sonde.search.rules;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.Request;
import java.math.BigDecimal;
import java.util.List;

/** A number that describes an input. Adding a request to an input never lowers it, which steering relies on. */
sealed interface Feature {
    /** The value for an input without requests. */
    default double absent() {
        return 0;
    }

    /** The value once a request with this mark is added. */
    default double with(double value, double mark) {
        return value + mark;
    }

    default double of(List<List<RequestFeatures>> users) {
        double value = absent();
        for (List<RequestFeatures> user : users) {
            for (RequestFeatures request : user) {
                value = with(value, request.mark(this));
            }
        }
        return value;
    }

    /** Whether the request brings an input nearer to this value. */
    default boolean isRaisedBy(RequestFeatures request, double bound) {
        return request.mark(this) > 0;
    }

    String text(boolean atLeast, double bound);

    /** How often a route occurs. */
    record Route(String name) implements Feature {
        @Override
        public String text(boolean atLeast, double bound) {
            return often(name, atLeast, bound);
        }
    }

    /** How often one request occurs, whatever its secrets are. Its opaque bytes are hidden too, but tell it from others. */
    record Single(Request withoutSecrets, List<Body> opaque, String name) implements Feature {
        @Override
        public String text(boolean atLeast, double bound) {
            return often(name, atLeast, bound);
        }
    }

    /** The greatest value or size of one part of a route's requests. */
    record Greatest(Route route, String part, String unit) implements Feature {
        @Override
        public double absent() {
            return Double.NEGATIVE_INFINITY;
        }

        @Override
        public double with(double value, double mark) {
            return Math.max(value, mark);
        }

        @Override
        public boolean isRaisedBy(RequestFeatures request, double bound) {
            return request.mark(this) >= bound;
        }

        @Override
        public String text(boolean atLeast, double bound) {
            String subject = route.name() + " with " + part;
            if (bound == absent()) {
                return "no " + subject;
            }
            String amount = BigDecimal.valueOf(bound).stripTrailingZeros().toPlainString() + unit;
            return atLeast ? subject + " at least " + amount : "no " + subject + " over " + amount;
        }
    }

    /** The most times that one user sends a route before sending another. */
    record Before(Route first, Route then) implements Feature {
        @Override
        public double of(List<List<RequestFeatures>> users) {
            int most = 0;
            for (List<RequestFeatures> user : users) {
                int seen = 0;
                for (RequestFeatures request : user) {
                    if (request.route().equals(first)) {
                        seen++;
                    } else if (request.route().equals(then)) {
                        most = Math.max(most, seen);
                    }
                }
            }
            return most;
        }

        @Override
        public boolean isRaisedBy(RequestFeatures request, double bound) {
            return request.route().equals(first);
        }

        @Override
        public String text(boolean atLeast, double bound) {
            return often(first.name(), atLeast, bound) + " before " + then.name();
        }
    }

    private static String often(String what, boolean atLeast, double bound) {
        if (bound == 0) {
            return "no " + what;
        }
        return what + (atLeast ? " at least " : " at most ") + (bound == 1 ? "once" : (long) bound + " times");
    }
}
