package dev.sonde.http.format.jmeter;

import dev.sonde.common.InputException;
import dev.sonde.http.format.Extraction;
import dev.sonde.http.format.Format;
import dev.sonde.http.format.ReadRequests;
import dev.sonde.http.format.RequestCollector;
import dev.sonde.http.format.RequestSource;
import dev.sonde.http.request.Request;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the HTTP samplers of a JMeter plan, each once, whatever its controllers say. */
public final class JmeterReader {
    private static final int MAX_DEPTH = 200;
    private static final Pattern SAMPLER = Pattern.compile("HTTPSampler(Proxy|2)?");
    private static final Pattern SETTINGS = Pattern.compile("ConfigTestElement|HeaderManager|CookieManager");
    private static final Pattern PRE_PROCESSOR = Pattern.compile(".*PreProcessor");
    private static final Pattern STRUCTURE =
            Pattern.compile("TestPlan|WorkBench|.*ThreadGroup|(?!Include).*Controller|RunTime|.*Control");

    /** These pace, judge or report a test, and change no request. */
    private static final Pattern IRRELEVANT =
            Pattern.compile(".*Timer|.*Assertion|.*ResultCollector|TestAction|CacheManager|Summariser|BackendListener");

    private final RequestSource source;
    private final RequestCollector collector;
    private final JmeterExtractions extractions = new JmeterExtractions();
    private final JmeterVariables variables;

    public JmeterReader(RequestSource source) {
        this.source = source;
        collector = new RequestCollector(source.file());
        variables = new JmeterVariables(new HashMap<>(), extractions, collector);
    }

    public ReadRequests read() {
        Element root = parse();
        if (!root.getTagName().equals("jmeterTestPlan")) {
            throw new InputException(source.file() + " is XML but not a JMeter plan: its root is " + root.getTagName()
                    + ". Give a .jmx file, or export the requests as HAR.");
        }
        visit(JmeterElement.in(root), List.of(), true);
        return collector.as(Format.JMETER, this::rules);
    }

    private List<Extraction> rules(List<Request> requests) {
        List<Extraction> rules = extractions.rules(requests);
        rules.forEach(rule -> collector.note("${" + rule.name() + "} is taken with " + rule.extractor() + " from "
                + rule.source().label() + "."));
        return rules;
    }

    /** Settings, extractors and variables hold for their siblings, earlier ones too, and for all below those. */
    private void visit(List<JmeterElement> elements, List<JmeterElement> outer, boolean enabled) {
        List<JmeterElement> settings = enter(elements, outer, enabled);
        for (JmeterElement element : elements) {
            boolean on = enabled && element.isEnabled();
            if (SAMPLER.matcher(element.kind()).matches()) {
                sample(element, enter(element.below(), settings, on), on);
            } else if (on && element.kind().endsWith("ThreadGroup")) {
                extractions.clear();
            } else if (on && !isUnderstood(element)) {
                collector.skip(element.position(), "Sonde does not know this element");
                // It may be a script, or a sampler of another protocol with extractors below it.
                forgetVariablesOf(element);
                element.below().stream().filter(JmeterElement::isEnabled).forEach(this::forgetVariablesOf);
            }
            visit(element.below(), settings, on);
        }
    }

    private void sample(JmeterElement sampler, List<JmeterElement> settings, boolean on) {
        settings.stream()
                .filter(setting -> on && PRE_PROCESSOR.matcher(setting.kind()).matches())
                .forEach(this::forgetVariablesOf);
        Optional<Request> request = collector.add(
                sampler.position(),
                !on,
                () -> new JmeterSampler(sampler, settings, on ? variables : variables.quiet(source.file()), collector)
                        .request());
        if (!on) {
            collector.skip(sampler.position(), "it is disabled in the plan, so it is never sent");
            return;
        }
        for (JmeterElement setting : settings) {
            if (JmeterExtractor.KINDS.matcher(setting.kind()).matches()) {
                extract(
                        new JmeterExtractor(setting, variables::fillConstant),
                        request,
                        sampler.below().contains(setting));
            }
        }
    }

    /** Nothing is taken from the answer to a request with a made-up id, which would be another record's. */
    private void extract(JmeterExtractor extractor, Optional<Request> request, boolean own) {
        // An extractor for many samplers is meant for the one that hands the value out, not for those that use it.
        if (!own
                && request.isPresent()
                && extractor.variables().stream().anyMatch(name -> extractions.isUsedBy(name, request.get()))) {
            return;
        }
        extractor.variables().forEach(extractions::forget);
        try {
            List<JmeterExtractor.Setting> settings = extractor.settings();
            request.ifPresent(one -> settings.forEach(setting -> extractions.define(setting, one)));
        } catch (InputException e) {
            collector.skipOnce(
                    extractor.element().position(), e.getMessage() + ", so nothing is taken from the response");
        }
    }

    private void forgetVariablesOf(JmeterElement element) {
        new JmeterExtractor(element, variables::fillConstant).variables().forEach(extractions::forget);
    }

    private List<JmeterElement> enter(List<JmeterElement> elements, List<JmeterElement> outer, boolean enabled) {
        List<JmeterElement> settings = new ArrayList<>(outer);
        for (JmeterElement element : elements) {
            if (element.isEnabled() && isOneOf(element, SETTINGS, PRE_PROCESSOR, JmeterExtractor.KINDS)) {
                settings.add(element);
            } else if (element.isEnabled() && enabled) {
                try {
                    variables.define(element);
                } catch (InputException e) {
                    collector.skip(element.position(), String.valueOf(e.getMessage()));
                }
            }
        }
        return settings;
    }

    private static boolean isUnderstood(JmeterElement element) {
        return isOneOf(element, SETTINGS, STRUCTURE, IRRELEVANT, JmeterVariables.DEFINERS, JmeterExtractor.KINDS);
    }

    private static boolean isOneOf(JmeterElement element, Pattern... groups) {
        return Stream.of(groups).anyMatch(kinds -> kinds.matcher(element.kind()).matches());
    }

    private Element parse() {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            // Without a DOCTYPE there are no entities, to read other files with or to fill memory.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", String.valueOf(MAX_DEPTH));
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler());
            return builder.parse(new InputSource(new StringReader(source.text().stripLeading())))
                    .getDocumentElement();
        } catch (SAXParseException e) {
            throw new InputException(
                    source.file() + " is not a valid JMeter plan at line " + e.getLineNumber() + " (" + e.getMessage()
                            + "). Save it again in JMeter.",
                    e);
        } catch (ParserConfigurationException | SAXException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
