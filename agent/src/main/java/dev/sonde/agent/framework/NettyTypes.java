package dev.sonde.agent.framework;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Tells Netty's messages and handlers apart by the names of their types, once for each class. */
public final class NettyTypes {
    public static final int REQUEST = 1;
    public static final int RESPONSE = 1 << 1;
    public static final int CONTENT = 1 << 2;
    public static final int LAST_CONTENT = 1 << 3;

    /** A handler that makes requests from a connection's bytes, and not from other messages. */
    public static final int REQUEST_DECODER = 1 << 4;

    /** The same for a client's responses. */
    public static final int RESPONSE_DECODER = 1 << 5;

    private static final String PACKAGE = "netty.handler.codec.http.";

    private static final ClassValue<Integer> KINDS = new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
            int kinds = type.getSuperclass() == null ? 0 : get(type.getSuperclass());
            for (Class<?> implemented : type.getInterfaces()) {
                kinds |= get(implemented);
            }
            int start = type.getName().indexOf(PACKAGE);
            return kinds | (start < 0 ? 0 : kindOf(type.getName().substring(start + PACKAGE.length())));
        }
    };

    /** Netty's type of text, with the names of the headers that the agent reads. gRPC's headers accept no other type. */
    private static final ClassValue<Map<String, CharSequence>> NAMES = new ClassValue<>() {
        @Override
        protected Map<String, CharSequence> computeValue(Class<?> type) {
            return new ConcurrentSkipListMap<>();
        }
    };

    private NettyTypes() {}

    private static int kindOf(String name) {
        return switch (name) {
            case "HttpRequest" -> REQUEST;
            case "HttpResponse" -> RESPONSE;
            case "HttpContent" -> CONTENT;
            case "LastHttpContent" -> LAST_CONTENT;
            case "HttpRequestDecoder", "HttpServerCodec" -> REQUEST_DECODER;
            case "HttpResponseDecoder", "HttpClientCodec" -> RESPONSE_DECODER;
            default -> 0;
        };
    }

    /** Whether the object is of one of these kinds. */
    public static boolean is(@Nullable Object object, int kinds) {
        return object != null && (KINDS.get(object.getClass()) & kinds) != 0;
    }

    /** A header's name in lower case, as the same type of text as the example. */
    public static CharSequence headerName(String name, Object example) {
        Map<String, CharSequence> known = NAMES.get(example.getClass());
        CharSequence text = known.get(name);
        if (text == null) {
            text = name.toLowerCase(Locale.ROOT);
            try {
                text = (CharSequence)
                        example.getClass().getConstructor(CharSequence.class).newInstance(text);
            } catch (ReflectiveOperationException aString) {
                // Headers that hold strings take them as names too.
            }
            known.put(name, text);
        }
        return text;
    }
}
