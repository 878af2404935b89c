package dev.sonde.diagnose;

import dev.sonde.common.InputException;
import dev.sonde.common.io.Texts;
import dev.sonde.profile.filter.NameMatcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The problems that are intended, from a file with one on each line: a kind, then perhaps a method, then perhaps "in" and
 * a use case. No line number is part of it, so an entry outlasts changes to the code.
 */
public final class AcceptedProblems {
    public static final AcceptedProblems NONE = new AcceptedProblems(List.of());

    private static final long MAX_BYTES = 1 << 20;
    private static final String GAP = "[\\h,;]";
    private static final Pattern LINE = Pattern.compile("(?i)([^\\h,;]+)(?:" + GAP + "++(?!in" + GAP
            + ")([^\\h,;]+))?(?:" + GAP + "++in" + GAP + "++(.*?))?" + GAP + "*");

    private record Entry(ProblemKind kind, NameMatcher method, NameMatcher useCase) {}

    private final List<Entry> entries;

    private AcceptedProblems(List<Entry> entries) {
        this.entries = entries;
    }

    public static AcceptedProblems read(Path file) {
        List<String> lines;
        try {
            lines = Texts.read(file, MAX_BYTES).lines().toList();
        } catch (IOException e) {
            throw new InputException(file + " cannot be read (" + e.getMessage() + "). Check the path.", e);
        }
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).replaceFirst("(^|\\h)#.*", "").replaceFirst("^" + GAP + "+", "");
            if (line.isBlank()) {
                continue;
            }
            String where = file + ", line " + (i + 1);
            Matcher parts = LINE.matcher(line);
            ProblemKind kind = ProblemKind.parse(line.split(GAP, 2)[0], where);
            if (!parts.matches()) {
                throw new InputException(
                        where + ": write a kind, then a method or 'in' and a use case or both, and a"
                                + " reason only after a #, as in: n-plus-one com.example.Orders.list in GET /orders  # few rows");
            }
            entries.add(new Entry(kind, matcher(parts.group(2)), matcher(parts.group(3))));
        }
        return new AcceptedProblems(entries);
    }

    private static NameMatcher matcher(@Nullable String typed) {
        return new NameMatcher(typed == null ? List.of() : List.of(typed));
    }

    /** The line that accepts a problem. */
    public static String lineFor(Problem problem) {
        return problem.kind().word()
                + (problem.at() != null
                        ? " " + problem.at().method()
                        : problem.useCase().isEmpty() ? "" : " in " + problem.useCase());
    }

    boolean accepts(Suspect suspect) {
        return entries.stream()
                .anyMatch(entry -> entry.kind == suspect.kind
                        && entry.method.accepts(suspect.at == null ? "" : suspect.at.method())
                        && entry.useCase.accepts(suspect.of.name));
    }
}
