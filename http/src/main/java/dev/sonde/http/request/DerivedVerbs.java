package dev.sonde.http.request;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Leads from the name of an act, such as "deletion" or "deleting", back to its verb. */
final class DerivedVerbs {
    /** Nouns that mostly name a record, such as "subscription" and "assignment", are left out. */
    private static final Map<String, String> VERB_OF_NOUN = Stream.of("""
                    deletion:delete removal:remove destruction:destroy erasure:erase truncation:truncate
                    cancellation:cancel cancelation:cancel revocation:revoke unsubscription:unsubscribe
                    deactivation:deactivate termination:terminate eviction:evict invalidation:invalidate
                    unpublication:unpublish uninstallation:uninstall unregistration:unregister
                    deregistration:deregister unassignment:unassign approval:approve rejection:reject
                    creation:create insertion:insert modification:modify enablement:enable disablement:disable
                    activation:activate restoration:restore reversion:revert reversal:revert regeneration:regenerate
                    suspension:suspend unsuspension:unsuspend abortion:abort withdrawal:withdraw detachment:detach
                    archival:archive closure:close completion:complete confirmation:confirm acceptance:accept
                    denial:deny dismissal:dismiss resumption:resume duplication:duplicate renewal:renew
                    rotation:rotate migration:migrate""".split("\\s+"))
            .collect(Collectors.toMap(pair -> pair.split(":", 2)[0], pair -> pair.split(":", 2)[1]));

    /** These name a page or a state, as in "/users/bob/following" and "/orders/7/shipping". */
    private static final Set<String> NO_ACTS = Set.of("setting", "saving", "following", "shipping", "running");

    private DerivedVerbs() {}

    /** The one of {@code verbs} whose act the word names, or else the word itself. */
    static String verbOf(String word, Set<String> verbs) {
        if (!word.endsWith("ing") || word.length() <= "xing".length() || NO_ACTS.contains(word)) {
            return VERB_OF_NOUN.getOrDefault(word, word);
        }
        // As in "flushing", "deleting" and "resetting".
        String stem = word.substring(0, word.length() - "ing".length());
        return Stream.of(stem, stem + "e", stem.replaceFirst("(.)\\1$", "$1"))
                .filter(verbs::contains)
                .findFirst()
                .orElse(word);
    }
}
