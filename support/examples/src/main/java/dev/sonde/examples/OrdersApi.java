package dev.sonde.examples;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.util.List;

/**
 * A mocked shop: WireMock stubs, and the requests of its clients.
 *
 * <p>One stub matches a bill of materials in any order. Two clients send theirs with field names that the stub does not
 * have. WireMock 3.8.0 then compares every part with every other, to the last level, before it answers 404
 * (https://github.com/wiremock/wiremock/issues/2705).
 */
final class OrdersApi {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final String JSON_TYPE = "application/json";
    private static final List<String> STATUSES = List.of("open", "paid", "shipped", "returned");
    private static final List<String> PRODUCTS = List.of("desk", "lamp", "chair", "shelf", "cable", "monitor");

    private final List<Integer> partsPerLevel;

    OrdersApi(List<Integer> partsPerLevel) {
        this.partsPerLevel = List.copyOf(partsPerLevel);
    }

    /** The content of a WireMock mappings file. */
    JsonNode stubs() {
        ObjectNode file = JSON.objectNode();
        ArrayNode stubs = file.putArray("mappings");
        stub(stubs, "GET", "/orders", 200, JSON.arrayNode().add(order(1)).add(order(2)));
        stub(stubs, "GET", "/orders/[0-9]+", 200, order(1));
        stub(stubs, "GET", "/orders/[0-9]+/invoice", 200, JSON.objectNode().put("totalCents", 12_900));
        stub(stubs, "GET", "/customers/[0-9]+", 200, JSON.objectNode().put("tier", "standard"));
        stub(stubs, "GET", "/products", 200, JSON.arrayNode().add(line(0)).add(line(1)));
        stub(stubs, "POST", "/orders", 201, order(3))
                .putArray("bodyPatterns")
                .addObject()
                .put("matchesJsonPath", "$.lines[0].sku");
        stub(stubs, "POST", "/orders/[0-9]+/payments", 201, JSON.objectNode().put("status", "paid"))
                .putArray("bodyPatterns")
                .addObject()
                .put("ignoreExtraElements", true)
                .set("equalToJson", JSON.objectNode().put("currency", "EUR"));
        stub(stubs, "POST", "/orders/[0-9]+/assembly", 201, JSON.objectNode().put("status", "planned"))
                .putArray("bodyPatterns")
                .addObject()
                .put("ignoreArrayOrder", true)
                .set("equalToJson", assembly("sku", "P", 0));
        return file;
    }

    RequestList requests(URI origin) {
        RequestList list = new RequestList(origin);
        for (int i = 0; i < 18; i++) {
            String order = "/orders/" + (1001 + 7 * i);
            list.get(order);
            list.get("/orders?status=" + STATUSES.get(i % STATUSES.size()) + "&page=" + (1 + i / STATUSES.size()));
            list.get(i % 2 == 0 ? "/customers/" + (40 + i) : order + "/invoice");
            list.get("/products?q=" + PRODUCTS.get(i % PRODUCTS.size()) + "&limit=" + 10 * (1 + i / PRODUCTS.size()));
            list.post("/orders", JSON_TYPE, order(i).toString());
            if (i % 2 == 1) {
                list.post(order + "/payments", JSON_TYPE, payment("EUR", i));
            }
            if (i == 5 || i == 13) {
                String field = i == 5 ? "partNumber" : "article";
                list.post(
                        order + "/assembly", JSON_TYPE, assembly(field, "P", 0).toString());
            }
        }
        return list.get("/favicon.ico")
                .get("/orders/latest")
                .get("/customers/41/wishlist")
                .post("/orders", JSON_TYPE, "{\"lines\":[]}")
                .post("/orders/1008/payments", JSON_TYPE, payment("CHF", 1));
    }

    /** Adds a stub and returns its request pattern. */
    private static ObjectNode stub(ArrayNode stubs, String method, String path, int status, JsonNode answer) {
        ObjectNode stub = stubs.addObject();
        ObjectNode request = stub.putObject("request").put("method", method).put("urlPathPattern", path);
        ObjectNode response = stub.putObject("response").put("status", status);
        response.putObject("headers").put("Content-Type", JSON_TYPE);
        response.set("jsonBody", answer);
        return request;
    }

    private static ObjectNode order(int number) {
        ObjectNode order = JSON.objectNode().put("customer", 40 + number);
        ArrayNode lines = order.putArray("lines");
        for (int i = 0; i <= number % 4; i++) {
            lines.add(line(number + i));
        }
        return order;
    }

    private static ObjectNode line(int number) {
        return JSON.objectNode()
                .put("sku", PRODUCTS.get(number % PRODUCTS.size()))
                .put("quantity", 1 + number % 3);
    }

    private static String payment(String currency, int number) {
        return JSON.objectNode()
                .put("currency", currency)
                .put("amountCents", 1_250 * number)
                .toString();
    }

    private ObjectNode assembly(String idField, String id, int level) {
        ObjectNode part = JSON.objectNode();
        if (level > 0) {
            part.put(idField, id).put("quantity", level);
        }
        if (level < partsPerLevel.size()) {
            ArrayNode parts = part.putArray("parts");
            for (int i = 1; i <= partsPerLevel.get(level); i++) {
                parts.add(assembly(idField, id + i, level + 1));
            }
        }
        return part;
    }
}
