package dev.sonde.http.request;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the verb in a name such as {@code deleteOrder.do}. A verb's plain form counts, and so does the name of its
 * act, such as "deletion" or "deleting". A state or a plural is something to read, so "deleted", "deletions" and
 * "updates" name no change.
 */
final class ChangeWords {
    /** These name a change wherever they stand in a short name. */
    private static final Set<String> DESTRUCTIVE = set("delete del remove destroy erase purge wipe truncate cancel"
            + " reset revoke unsubscribe deactivate terminate restart reboot flush evict invalidate unpublish unfollow"
            + " unlink uninstall unregister deregister unassign unban unblock unlock discard approve reject rollback");

    /** These also end the names of things, as in "chess-set" and "last-update", so they must come first. */
    private static final Set<String> LEADING = set("add create insert update upsert save set clear drop kill modify"
            + " change rename enable disable activate toggle publish subscribe assign grant refund restore revert"
            + " submit send resend mark move increment decrement rebuild reindex regenerate suspend ban expire rm"
            + " abort prune unset unsuspend unfavorite unstar withdraw detach");

    /** These are pages as well, as in /archive/2024 and /checkout, so they must follow what they act on. */
    private static final Set<String> AFTER_OBJECT =
            set("archive unarchive invite kick close reopen complete finish confirm accept decline"
                    + " deny dismiss lock block start stop pause resume retry run execute trigger pay buy ship checkout"
                    + " transfer follow like unlike vote upvote downvote join leave merge copy clone duplicate trash void"
                    + " empty sync refresh renew promote deploy rotate favorite star reload migrate cleanup seed done");

    /** These are options of a read as well, as in "?refresh=true", so without an id they must end a path. */
    private static final Set<String> ENDING_A_PATH = set("refresh reload migrate cleanup stop pause sync seed");

    /** After a verb, these make the name of a thing: "refund-policy", "updateTime", "add-ons". */
    private static final Set<String> THINGS =
            set("policy reasons history log logs time date at by since ons ins preview");

    private static final Set<String> QUESTIONS = set("get is can has");

    private static final Set<String> VERBS =
            Stream.of(DESTRUCTIVE, LEADING, AFTER_OBJECT).flatMap(Set::stream).collect(toSet());

    /** Before the name of an act, these make a state or an option: "pending-approval", "free_cancellation". */
    private static final Set<String> STATES = set("pending awaiting needs free include show with without for");

    /** After the name of an act, these ask for it: "deletion-request". */
    private static final Set<String> REQUESTS = set("request confirm confirmation submit of");

    /** Words that are written without a break, as in "deleteorder", but not "cancelled" or "updates". */
    private static final Pattern JOINED = Pattern.compile("(delete|remove|cancel|reset|destroy|purge|update|create)"
            + "(?!(l?ed|l?ing|ting|l?ations?|l?able|e?rs|d(at|by|on|items|date|time)|time|date)$)[a-z]{3,}"
            + "|[a-z]{2,}(delete|remove|cancel|destroy|deletion|removal|cancell?ation)");

    private static final Pattern BREAK = Pattern.compile("[^A-Za-z]++|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");
    private static final Pattern SCRIPT_ENDING =
            Pattern.compile("(?i)\\.(do|action|php|jspx?|jsf|aspx?|ashx|cgi|x?html?|json|xml)$");

    /** A longer name is a title, such as "how-to-delete-a-file". */
    private static final int MAX_WORDS_OF_A_COMMAND = 4;

    private ChangeWords() {}

    /** The destructive verb in a parameter's name. */
    static Optional<String> destructiveIn(String name) {
        return destructiveIn(name, withVerbs(name));
    }

    /** In a parameter's value only the plain form counts, since "?type=cancellation" picks what to show. */
    static Optional<String> destructiveInValue(String value) {
        return destructiveIn(value, words(value));
    }

    private static Optional<String> destructiveIn(String name, List<String> words) {
        boolean title = words.size() > MAX_WORDS_OF_A_COMMAND && name.contains("-");
        return namesAThing(words)
                ? Optional.empty()
                : words.stream()
                        .limit(title ? 1 : words.size())
                        .filter(word -> DESTRUCTIVE.contains(word)
                                || JOINED.matcher(word).matches())
                        .findFirst();
    }

    /** The verb in the name of a route or of a command. */
    static Optional<String> verbIn(String name) {
        List<String> words = withVerbs(name);
        if (words.isEmpty() || namesAThing(words)) {
            return Optional.empty();
        }
        // Code puts the verb later too, as in "orderUpdate" and "bulk_save_orders.php"; a slug has hyphens.
        String last = name.contains("-") || words.get(0).equals("last") ? "" : words.get(words.size() - 1);
        boolean code = !last.isEmpty() && !words.contains("time") && !words.contains("date");
        return destructiveIn(name, words)
                .or(() -> Optional.of(words.get(0)).filter(LEADING::contains))
                .or(() -> Optional.of(last).filter(word -> LEADING.contains(word) && !word.equals("set")))
                .or(() -> words.stream()
                        .filter(word -> code && word.matches("add|create|insert|update|save"))
                        .findFirst());
    }

    /** As {@link #verbIn}, where the name follows an id or is known to be a command. */
    static Optional<String> anyVerbIn(String name) {
        return verbIn(name)
                .or(() -> Optional.of(String.join(" ", withVerbs(name)).replaceFirst("^force ", ""))
                        .filter(AFTER_OBJECT::contains));
    }

    /** The verb that the last segment of a path is, as in "/cache/refresh". */
    static Optional<String> verbEnding(String segment) {
        return Optional.of(String.join(" ", withVerbs(segment))).filter(ENDING_A_PATH::contains);
    }

    /** In lower case, without an ending such as ".do". */
    static List<String> words(String name) {
        return BREAK.splitAsStream(SCRIPT_ENDING.matcher(name).replaceFirst(""))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    /**
     * The words, with its verb in place of an act that the name is about. That is the last word, as in
     * "account-deletion", and not one that describes another, as in "cancellation-fee".
     */
    private static List<String> withVerbs(String name) {
        List<String> words = new ArrayList<>(words(name));
        if (words.isEmpty() || STATES.contains(words.get(0))) {
            return words;
        }
        int last = words.size() - 1;
        for (int i = 0; i <= last; i++) {
            String word = words.get(i);
            String verb = DerivedVerbs.verbOf(word, VERBS);
            // "deletingOrder" is a command, and "deleting-a-file" a title.
            boolean takesObject = word.endsWith("ing") && (last == 1 || !name.contains("-"));
            if (i == last || (DESTRUCTIVE.contains(verb) && (takesObject || REQUESTS.contains(words.get(i + 1))))) {
                words.set(i, verb);
            }
        }
        return words;
    }

    /** "deleteLog" and "clear-history" are changes all the same, and "refund-policy" is none. */
    private static boolean namesAThing(List<String> words) {
        if (words.size() < 2 || words.contains("and") || words.contains("or")) {
            return false;
        }
        boolean removes = words.stream()
                .anyMatch(word ->
                        word.matches("clear|drop|set") || (DESTRUCTIVE.contains(word) && !word.equals("cancel")));
        return QUESTIONS.contains(words.get(0)) || (words.size() == 2 && !removes && THINGS.contains(words.get(1)));
    }

    static Set<String> set(String words) {
        return Set.of(words.split(" "));
    }
}
