package dev.sonde.http.format.jmeter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sonde.common.InputException;
import dev.sonde.common.Setting;
import dev.sonde.http.format.Multipart;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.RequestDraft;
import dev.sonde.http.request.Body;
import dev.sonde.http.request.Request;
import dev.sonde.http.text.Url;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One HTTP sampler, with the defaults and managers that hold for it, outermost first. */
record JmeterSampler(
        JmeterElement sampler, List<JmeterElement> settings, JmeterVariables variables, RequestCollector collector) {
    private static final Set<String> WITH_BODY = Set.of("POST", "PUT", "PATCH");

    Request request() {
        String named =
                variables.fill(sampler.text("HTTPSampler.method")).strip().toUpperCase(Locale.ROOT);
        String method = named.isEmpty() ? "GET" : named;
        RequestDraft draft = new RequestDraft(method, url());
        for (JmeterElement manager : settings) {
            manager.items("HeaderManager.headers")
                    .forEach(header -> draft.setHeader(fill(header, "Header.name"), fill(header, "Header.value")));
        }
        draft.defaultHeader(
                "Cookie",
                settings.stream()
                        .flatMap(manager -> manager.items("CookieManager.cookies").stream())
                        .map(cookie ->
                                variables.fill(cookie.xml().getAttribute("name")) + "=" + fill(cookie, "Cookie.value"))
                        .collect(joining("; ")));
        List<JmeterElement> own = argumentsOf(sampler);
        List<JmeterElement> files = sampler.items("HTTPsampler.Files", "HTTPFileArgs.files");
        boolean unnamed = !own.isEmpty()
                && own.stream()
                        .allMatch(argument -> argument.text("Argument.name").isEmpty());
        if (unnamed && (sampler.is("HTTPSampler.postBodyRaw") || WITH_BODY.contains(method))) {
            draft.body(
                    Body.of(own.stream()
                            .map(argument -> fill(argument, "Argument.value"))
                            .collect(joining())),
                    "text/plain");
        } else if (!WITH_BODY.contains(method)) {
            draft.addQuery(form());
        } else if (files.size() == 1 && files.get(0).text("File.paramname").isEmpty()) {
            draft.body(
                    Body.of(collector.attachment(fill(files.get(0), "File.path"))),
                    fill(files.get(0), "File.mimetype"));
        } else if (!files.isEmpty() || sampler.is("HTTPSampler.DO_MULTIPART_POST")) {
            draft.body(multipart(files));
        } else {
            draft.body(Body.of(form()), RequestDraft.FORM);
        }
        return draft.build();
    }

    private String url() {
        String path = variables.fill(inherited("path")).strip();
        if (path.startsWith(RequestDraft.OPEN + "LIVE_")) {
            throw new InputException("its URL is taken from an answer, and a rule fills only values within a URL");
        }
        if (path.matches("(?is)https?://.*")) {
            return path;
        }
        String target = path.startsWith("/") ? path : "/" + path;
        if (variables.isUnknown(inherited("domain"))) {
            collector.note(
                    "The host " + inherited("domain") + " has no value, so its requests go to " + Setting.URL + ".");
            return target;
        }
        String domain = variables.fill(inherited("domain")).strip();
        if (domain.isEmpty()) {
            return target;
        }
        String protocol = variables.isUnknown(inherited("protocol"))
                ? ""
                : variables.fill(inherited("protocol")).strip();
        String port = variables.fill(inherited("port")).strip();
        return (protocol.isEmpty() ? "http" : protocol.toLowerCase(Locale.ROOT)) + "://" + domain
                + (port.isEmpty() || port.equals("0") ? "" : ":" + port) + target;
    }

    /** The sampler's own value, or that of the innermost defaults that have one. */
    private String inherited(String name) {
        return Stream.concat(settings.stream(), Stream.of(sampler))
                .map(element -> element.text("HTTPSampler." + name).strip())
                .reduce("", (outer, inner) -> inner.isEmpty() ? outer : inner);
    }

    private List<JmeterElement> arguments() {
        List<JmeterElement> arguments = new ArrayList<>(argumentsOf(sampler));
        for (int i = settings.size() - 1; i >= 0; i--) {
            Set<String> taken = new HashSet<>();
            arguments.forEach(argument -> taken.add(argument.text("Argument.name")));
            argumentsOf(settings.get(i)).stream()
                    .filter(argument -> !taken.contains(argument.text("Argument.name")))
                    .forEach(arguments::add);
        }
        arguments.removeIf(argument -> argument.text("Argument.name").isEmpty());
        return arguments;
    }

    private static List<JmeterElement> argumentsOf(JmeterElement element) {
        return element.items("HTTPsampler.Arguments", "Arguments.arguments");
    }

    private String form() {
        return arguments().stream()
                .map(argument -> {
                    UnaryOperator<String> encode =
                            argument.is("HTTPArgument.always_encode") ? Url::encode : text -> text;
                    return encode.apply(fill(argument, "Argument.name")) + "="
                            + encode.apply(fill(argument, "Argument.value"));
                })
                .collect(joining("&"));
    }

    private Multipart multipart(List<JmeterElement> files) {
        Multipart parts = new Multipart();
        for (JmeterElement field : arguments()) {
            parts.field(
                    fill(field, "Argument.name"),
                    field.text("HTTPArgument.content_type"),
                    fill(field, "Argument.value").getBytes(UTF_8));
        }
        for (JmeterElement file : files) {
            String path = fill(file, "File.path");
            parts.file(fill(file, "File.paramname"), path, fill(file, "File.mimetype"), collector.attachment(path));
        }
        return parts;
    }

    private String fill(JmeterElement element, String property) {
        return variables.fill(element.text(property));
    }
}
