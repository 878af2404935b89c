package dev.sonde.http.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The bytes of a request's body.
 *
 * @param octets one character for each byte, so that ASCII syntax can be found and edited amid binary data
 */
public record Body(String octets) {
    public static final Body EMPTY = new Body("");

    public static Body of(byte[] bytes) {
        return new Body(new String(bytes, ISO_8859_1));
    }

    public static Body of(String text) {
        return of(text.getBytes(UTF_8));
    }

    public byte[] bytes() {
        return octets.getBytes(ISO_8859_1);
    }

    public int size() {
        return octets.length();
    }

    /** The body as text, or nothing where it is not UTF-8. */
    public Optional<String> text() {
        String text = new String(bytes(), UTF_8);
        return equals(of(text)) ? Optional.of(text) : Optional.empty();
    }

    public Body editOctets(UnaryOperator<String> edit) {
        return of(edit.apply(octets).getBytes(ISO_8859_1));
    }

    /** Edits the text, or the octets where the body is no text. */
    public Body edit(UnaryOperator<String> edit) {
        return text().map(edit).map(Body::of).orElseGet(() -> editOctets(edit));
    }

    @Override
    public String toString() {
        return size() + " bytes";
    }
}
