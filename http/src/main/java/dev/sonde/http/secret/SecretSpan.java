package dev.sonde.http.secret;

import dev.sonde.http.text.Escaping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Where a secret is written in a text.
 *
 * @param name the field that it belongs to
 * @param escaping the outermost way in which it is escaped there
 */
public record SecretSpan(int start, int end, String name, Escaping escaping) {
    /** In order, with those that overlap joined under the name of the first. */
    static List<SecretSpan> merged(List<SecretSpan> spans) {
        List<SecretSpan> sorted = new ArrayList<>(spans);
        sorted.sort(Comparator.comparingInt(SecretSpan::start).thenComparingInt(span -> -span.end));
        List<SecretSpan> merged = new ArrayList<>();
        for (SecretSpan span : sorted) {
            int last = merged.size() - 1;
            if (last >= 0 && span.start < merged.get(last).end) {
                SecretSpan first = merged.get(last);
                merged.set(
                        last, new SecretSpan(first.start, Math.max(first.end, span.end), first.name, first.escaping));
            } else if (span.start < span.end) {
                merged.add(span);
            }
        }
        return merged;
    }
}
