package dev.sonde.http.request;

import dev.sonde.http.text.Url;
import java.util.regex.Pattern;

/** Tells files that a server only copies out from requests that make an application work. */
public final class StaticAssets {
    private static final Pattern ENDING = Pattern.compile("(?i)\\.(css|m?js|map|png|jpe?g|gif|svg|ico|webp|avif|bmp"
            + "|woff2?|ttf|otf|eot|mp3|mp4|webm|ogg|wasm|webmanifest)\\z");

    /** A version, a hash or a time, by which a page defeats caches. */
    private static final Pattern CACHE_BUSTER =
            Pattern.compile("(?i)[\\w.-]*+|(?:v|ver|version|_|t|ts|h|hash|rev|cb|build)=[^&]*+");

    private StaticAssets() {}

    /** By the path's ending. An image with parameters, such as {@code /chart.png?days=90}, is computed and no asset. */
    public static boolean includes(Request request) {
        return includes(request.method(), request.parsedUrl());
    }

    public static boolean includes(String method, Url url) {
        String name = url.path().substring(url.path().lastIndexOf('/') + 1).split(";", 2)[0];

        return (method.equals("GET") || method.equals("HEAD"))
                && ENDING.matcher(name).find()
                && CACHE_BUSTER.matcher(url.query()).matches();
    }
}
