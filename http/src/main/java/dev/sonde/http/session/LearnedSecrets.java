package dev.sonde.http.session;

import dev.sonde.http.secret.KnownSecrets;
import dev.sonde.http.secret.SecretMasker;
import dev.sonde.http.secret.SecretNames;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The cookies and tokens that a client's users were handed, so that the server's log can be cleared of them. */
public final class LearnedSecrets {
    /** Each trial may start a new session. Past this, the values that have gone unused for longest are forgotten. */
    private static final int MAX_CHARS = 16 << 20;

    /** What an entry of the set costs beside its text. */
    private static final int CHARS_PER_ENTRY = 100;

    private final Set<String> values = new LinkedHashSet<>();
    private long chars;

    public void noticeCookies(HttpAnswer answer) {
        addAll(answer.cookies().values());
    }

    /** Takes every secret of the headers and the body. That is too slow for any answer but a login's or a setup's. */
    public void noticeAll(HttpAnswer answer) {
        SecretMasker finder = new SecretMasker(KnownSecrets.NONE, Set.of(), (span, written) -> {
            addAll(List.of(written, span.escaping().undo(written).text));
            return written;
        });
        finder.inText(answer.text(), "body");
        answer.headers().stream()
                .filter(header -> !header.is("Set-Cookie"))
                .forEach(header -> finder.inHeader(header.name(), header.value(), 0));
    }

    void addNamed(String name, String value) {
        if (SecretNames.isSecret(name)) {
            addAll(List.of(value));
        }
    }

    public synchronized void addAll(Collection<String> secrets) {
        for (String secret : secrets) {
            if (!values.remove(secret)) {
                chars += secret.length() + CHARS_PER_ENTRY;
            }
            values.add(secret);
        }
        for (Iterator<String> oldest = values.iterator(); chars > MAX_CHARS; oldest.remove()) {
            chars -= oldest.next().length() + CHARS_PER_ENTRY;
        }
    }

    public synchronized List<String> values() {
        return List.copyOf(values);
    }
}
