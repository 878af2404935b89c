package dev.sonde.http.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sonde.http.request.Body;
import dev.sonde.http.request.Header;
import dev.sonde.http.session.HttpAnswer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Receives a body, and notes the time of its last byte. It only holds on to the first buffers, and copies nothing. */
final class BodyCapture implements Flow.Subscriber<List<ByteBuffer>> {
    /** A few bytes may pin a whole buffer of the client's. */
    private static final int MAX_BUFFERS = 1024;

    private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?([a-z0-9][\\w.:+-]*)");

    private final int status;
    private final HttpHeaders head;
    private final List<ByteBuffer> buffers = new ArrayList<>();
    private long kept;
    private long endNanos;

    BodyCapture(int status, HttpHeaders head) {
        this.status = status;
        this.head = head;
    }

    long endNanos() {
        return endNanos;
    }

    /** Values have one character for each byte. */
    HttpHeaders headers() {
        return head;
    }

    static String headerText(String octets) {
        return decoded(octets.getBytes(ISO_8859_1), ISO_8859_1);
    }

    boolean hasRoom() {
        return kept < HttpAnswer.MAX_BYTES && buffers.size() < MAX_BUFFERS;
    }

    HttpAnswer answer() {
        List<Header> headers = new ArrayList<>();
        head.map().forEach((name, values) -> values.forEach(value -> headers.add(new Header(name, headerText(value)))));
        return new HttpAnswer(status, headers, this::text);
    }

    /** The one that Content-Type names, if Java has it, or else UTF-8. */
    private Charset charset() {
        Matcher named = CHARSET.matcher(head.firstValue("Content-Type").orElse(""));
        return named.find() && Charset.isSupported(named.group(1)) ? Charset.forName(named.group(1)) : UTF_8;
    }

    /** What is valid UTF-8 is taken as that, since servers write it in headers too, and under a default of Latin-1. */
    private static String decoded(byte[] bytes, Charset otherwise) {
        return Body.of(bytes).text().orElseGet(() -> new String(bytes, otherwise));
    }

    private String text() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (ByteBuffer buffer : buffers) {
            byte[] part = new byte[buffer.remaining()];
            buffer.duplicate().get(part);
            bytes.writeBytes(part);
        }
        if (!head.firstValue("Content-Encoding").orElse("").equalsIgnoreCase("gzip")) {
            return decoded(bytes.toByteArray(), charset());
        }
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            return decoded(in.readNBytes(HttpAnswer.MAX_BYTES), charset());
        } catch (IOException damaged) {
            return "";
        }
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> items) {
        for (ByteBuffer item : items) {
            if (hasRoom()) {
                buffers.add(item);
                kept += item.remaining();
            }
        }
    }

    @Override
    public void onError(Throwable failure) {
        // The response's future fails with it.
    }

    @Override
    public void onComplete() {
        endNanos = System.nanoTime();
    }
}
