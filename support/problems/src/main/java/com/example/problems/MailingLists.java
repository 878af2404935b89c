package com.example.problems;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Drops the duplicates among 2,000 addresses by searching a list for each. The twin uses a set. */
public final class MailingLists {
    private static final int SIGN_UPS = 2000;

    record Mailing(int campaign, int recipients, List<String> first) {}

    private final List<String> signUps = IntStream.range(0, SIGN_UPS)
            .mapToObj(i -> "Reader" + i * 7 % 1800 + "@Example.com ")
            .toList();
    private final boolean mended;

    private MailingLists(Launch launch) {
        mended = launch.mended();
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.tomcat(launch, "/mailings", new MailingLists(launch)::mailing);
    }

    private Mailing mailing(int campaign) {
        List<String> addresses = signUps.stream()
                .map(address -> address.strip().toLowerCase(Locale.ROOT))
                .toList();
        Collection<String> recipients = distinct(addresses);
        return new Mailing(
                campaign, recipients.size(), recipients.stream().limit(200).toList());
    }

    private Collection<String> distinct(List<String> addresses) {
        Collection<String> seen = mended ? new LinkedHashSet<>() : new ArrayList<>();
        for (String address : addresses) {
            if (!seen.contains(address)) { // The problem.
                seen.add(address);
            }
        }
        return seen;
    }
}
